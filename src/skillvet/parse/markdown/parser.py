"""markdown-it-py, set up to keep the positions of links and to say so when it gives up."""

from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from skillvet.core import limits

_InlineRule = Callable[[StateInline, bool], bool]
_BlockRule = Callable[[StateBlock, int, int, bool], bool]
_OPENERS: dict[_BlockRule, str] = {
    rules_block.fence: "`~",
    rules_block.blockquote: ">",
    rules_block.hr: "*-_",
    rules_block.list_block: "*-+0123456789",
    rules_block.reference: "[",
    rules_block.html_block: "<",
    rules_block.heading: "#",
}


class TooDeepError(Exception):
    def __init__(self, line: int = 0) -> None:
        self.line = line


def block_tokens(text: str) -> list[Token]:
    tokens: list[Token] = []
    _PARSER.block.parse(text, _PARSER, {}, tokens)
    return tokens


def inline_tokens(text: str) -> list[Token]:
    """Link definitions are left out, so that a paragraph reads the same whatever else was parsed."""
    return _PARSER.inline.parse(text, _PARSER, {}, [])


class _ByFirstCharacter(Ruler[_BlockRule]):
    """markdown-it-py's block rules, in its order, less those that a line's first character rules out."""

    def __init__(self, ruler: Ruler[_BlockRule]) -> None:
        super().__init__()
        self._active = ruler.get_active_rules()
        chains = ("", "paragraph", "reference", "blockquote", "list")
        self._chains = {chain: [_choosing_among(ruler.getRules(chain))] for chain in chains}

    def getRules(self, chainName: str = "") -> list[_BlockRule]:
        return self._chains[chainName]

    def get_active_rules(self) -> list[str]:
        return self._active


def _choosing_among(rules: list[_BlockRule]) -> _BlockRule:
    def for_character(first: str) -> list[_BlockRule]:
        return [rule for rule in rules if first in _OPENERS.get(rule, first)]

    by_first = {first: for_character(first) for first in "".join(_OPENERS.values())}
    others = for_character("a")

    def choose(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        if state.level >= limits.MARKDOWN_NESTING and not silent:
            raise TooDeepError(line)
        at = state.bMarks[line] + state.tShift[line]
        for rule in by_first.get(state.src[at : at + 1], others):  # noqa: SIM110 (a generator costs more than the rules)
            if rule(state, line, end, silent):
                return True
        return False

    return choose


def _keeping_position(rule: _InlineRule, kind: str, label_at: int) -> _InlineRule:
    def positioned(state: StateInline, silent: bool) -> bool:
        if state.level > limits.MARKDOWN_NESTING:
            raise TooDeepError
        start, known = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if not silent:
            token = next(token for token in state.tokens[known:] if token.type == kind)
            label_end = state.md.helpers.parseLinkLabel(state, start + label_at)
            token.meta = {"start": start, "label_end": label_end, "end": state.pos}
        return True

    return positioned


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


def _build() -> MarkdownIt:
    # At its own limit markdown-it-py silently drops the rest of the text, so ours must come first.
    options: dict[str, Any] = {"maxNesting": limits.MARKDOWN_NESTING + 10, "inline_definitions": True}
    parser = _Parser("commonmark", options).enable(["table", "strikethrough"])
    parser.block.ruler = _ByFirstCharacter(parser.block.ruler)
    parser.inline.ruler.at("link", _keeping_position(rules_inline.link, "link_open", 0))
    parser.inline.ruler.at("image", _keeping_position(rules_inline.image, "image", 1))
    return parser


_PARSER = _build()
