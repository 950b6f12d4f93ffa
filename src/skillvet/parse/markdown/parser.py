"""markdown-it-py, set up to keep the positions of links and to say so when it gives up."""

from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from skillvet.core import limits

_InlineRule = Callable[[StateInline, bool], bool]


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


def _refuse_deep_blocks(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    if state.level >= limits.MARKDOWN_NESTING:
        raise TooDeepError(line)
    return False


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
    parser.block.ruler.before("table", "depth", _refuse_deep_blocks)
    parser.inline.ruler.at("link", _keeping_position(rules_inline.link, "link_open", 0))
    parser.inline.ruler.at("image", _keeping_position(rules_inline.image, "image", 1))
    return parser


_PARSER = _build()
