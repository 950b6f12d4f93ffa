"""The words of one bullet, paragraph, heading or cell, without their Markdown."""

import re
from typing import Literal

from skillvet.core.source import Span
from skillvet.parse.markdown.inline import Inline

Mark = Literal["", "box", "tick", "cross"]

CROSSES = "❌✗✘✖❎🚫⛔👎🙅☒×"
TICKS = "✅✓✔👍"
_BOXES = ("[ ]", "[x]", "[X]", "☐", "☑", "□")
_SHORTCODES: dict[str, Mark] = {":x:": "cross", ":no_entry:": "cross", ":white_check_mark:": "tick"}
_TAGS = frozenset({"b", "i", "em", "strong", "u", "br", "kbd", "span", "sub", "sup", "mark", "a", "p", "img"})
# A link with one of these in its label means nothing without its target.
_POINTING_WORDS = frozenset({"this", "these", "here", "it", "them", "link"})
_BACKTICKS = re.compile(r"(`+)")
_NEEDS_PARSER = re.compile(r"[*\\<\[]|_(?<!\w_)")
_STRUCK = re.compile(r"~~[^~]+~~ ?|<(del|s|strike)>[^<]*</\1> ?")
_LONGEST_PARSED = 5_000


class Text:
    """`inline.content[start:end]`."""

    __slots__ = ("_end", "_inline", "_start", "is_bold", "mark", "typed", "words")

    def __init__(self, inline: Inline, start: int = 0, end: int | None = None) -> None:
        self._inline, self._start, self._end = inline, start, len(inline.content) if end is None else end
        lines = [line.strip() for line in inline.content[start:end].split("\n")]
        self.typed = " ".join(lines)
        if len(lines) > 1 and _is_bold(lines[0]) and lines[0][-3] not in ".:!?" and not lines[1][:1].islower():
            lines[0] += " —"  # Only the line end parted the label from its explanation.
        self.mark, self.words = _unmarked(_plain(" ".join(lines), inline))
        self.is_bold = _is_bold(without_comment(self.typed).rstrip(":"))
        """Whether all of it is bold, as a label is."""

    @property
    def span(self) -> Span:
        return self._inline.subspan(self._start, self._end)


def _is_bold(typed: str) -> bool:
    return typed.endswith("**") and typed.count("**") == 2 and not any(map(str.isalpha, typed.partition("**")[0]))


def without_comment(typed: str) -> str:
    return typed.rpartition("<!--")[0].rstrip() if typed.endswith("-->") else typed


def _plain(typed: str, inline: Inline) -> str:
    parts = _split_code(typed)
    prose = "`".join(parts[::2])
    is_simple = prose.count("**") % 2 == 0 and "**/" not in prose and not _NEEDS_PARSER.search(_unboxed(prose))
    if is_simple or len(typed) > _LONGEST_PARSED:
        parts[::2] = [_uncommented(part).replace("**", "") for part in parts[::2]]
    else:
        parts = _split_code(_rendered(Inline(typed, inline.span, ends_its_lines=False), parts[1::2]))
    if "  " in typed or "\t" in typed or not is_simple:
        parts[::2] = [re.sub(r"\s+", " ", part) for part in parts[::2]]
    words = "".join(parts).strip()
    return words[:-1] + ":" if words.endswith("：") else words


def _uncommented(prose: str) -> str:
    first, *others = prose.split("<!--")
    return first + "".join(part.partition("-->")[2] if "-->" in part else f"<!--{part}" for part in others)


def _unboxed(prose: str) -> str:
    return (prose[3:] if prose.startswith(_BOXES[:3]) else prose).replace("**", "")


def _split_code(typed: str) -> list[str]:
    """Prose and code spans in turn, prose first."""
    if "`" not in typed:
        return [typed]
    runs = _BACKTICKS.split(typed)
    closers: dict[int, int] = {}
    nearest: dict[str, int] = {}
    for index in range(len(runs) - 2, 0, -2):
        closers[index] = nearest.get(runs[index], 0)
        nearest[runs[index]] = index
    parts: list[str] = []
    start, index = 0, 1
    while index < len(runs):
        if closers[index] and not runs[index - 1].endswith("\\"):
            parts += "".join(runs[start:index]), "".join(runs[index : closers[index] + 1])
            index = closers[index]
            start = index + 1
        index += 2
    return [*parts, "".join(runs[start:])]


def _rendered(inline: Inline, code_spans: list[str]) -> str:
    tokens = inline.tokens
    as_typed = iter(code_spans if len(code_spans) == sum(token.type == "code_inline" for token in tokens) else ())
    parts: list[str] = []
    target, label_start = "", 0
    for token in tokens:
        if token.type == "link_open":
            target, label_start = str(token.attrs["href"]), len(parts)
        elif token.type == "link_close":
            label = "".join(parts[label_start:]).lower().split()
            if not _POINTING_WORDS.isdisjoint(label):
                parts.append(f" ({target})")
        elif token.type == "code_inline":
            parts.append(next(as_typed, f"{token.markup}{token.content}{token.markup}"))
        elif token.type == "html_inline":
            # Any other tag is a placeholder, as in feat/<issue>.
            name = token.content.strip("</>").partition(" ")[0].lower()
            parts.append(" " * (name == "br") if name in _TAGS or name.startswith("!--") else token.content)
        elif token.type in ("s_open", "s_close") or token.info == "entity" or _is_literal(token.markup, inline.content):
            parts.append(token.markup)
        else:
            parts.append(re.sub(r"(?<!\S)\[([^][]+)\]\[[^][]*\]", r"\1", token.content))
    return "".join(parts)


def _is_literal(markup: str, content: str) -> bool:
    """Stars in a glob and underscores in a file name are not emphasis."""
    return ("__." in content and markup == "__") or (markup in ("*", "**") and ("*/" in content or "/*" in content))


def _unmarked(words: str) -> tuple[Mark, str]:
    if words.isascii() and words[:1].isalpha():
        return "", words
    mark: Mark = ""
    start = 0
    while start < len(words):
        character = words[start]
        if words.startswith(_BOXES, start):
            mark = mark or "box"
            start += 2 * (character == "[")
        elif character == ":" and (code := next((c for c in _SHORTCODES if words.startswith(c, start)), "")):
            mark = _SHORTCODES[code]
            start += len(code) - 1
        elif character in CROSSES or character in TICKS:
            mark = "cross" if character in CROSSES else "tick"
        elif not _is_decoration(character):
            break
        start += 1
    words = words[start:].rstrip("\ufe0f ")
    if not mark and len(words) > 1 and words[-1] in CROSSES + TICKS and words[-2] == " ":
        before = words[:-2].rpartition(" ")[2]
        if before not in ("with", "a", "as", "or", "and", "use") and sum(map(words.count, CROSSES + TICKS)) == 1:
            return "cross" if words[-1] in CROSSES else "tick", words[:-2].rstrip(" —-")
    return mark, words


def _is_decoration(character: str) -> bool:
    return (
        character in " •\ufe0f\u200dℹ" or "\u2300" <= character <= "\u2bff" or "\U0001f000" <= character < "\U0001fb00"
    )


def unstruck(words: str) -> str:
    """Without what its author struck out."""
    if "~~" not in words and "</" not in words:
        return words
    parts = _split_code(words)
    # Only the marks outside code count, although what they strike may hold code.
    masked = "".join("`" * len(part) if index % 2 else part for index, part in enumerate(parts))
    edges = [0, *(edge for match in _STRUCK.finditer(masked) for edge in match.span()), len(words)]
    return "".join(words[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)).strip()


def without_stop(words: str) -> str:
    has_stop = len(words) > 1 and words.endswith((".", ";", ",")) and not words.endswith(("..", "etc.", " ."))
    return words[:-1] if has_stop else words
