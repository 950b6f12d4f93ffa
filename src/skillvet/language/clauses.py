"""Cut one line of inline Markdown into clauses of plain words.

Code, quotations and links are only mentioned, not said, so each becomes one placeholder word. Emphasis, emoji and
asides in brackets are dropped. A label is a clause of its own.
"""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

CODE, QUOTATION, LINK, NUMBER = "<code>", "<quotation>", "<link>", "<number>"
MENTIONS = frozenset((CODE, QUOTATION, LINK))
ARROW = "→"

# No rule is this long, and reading no further bounds the time that any line can take.
LONGEST_LINE = 1000

_TOKEN = re.compile(
    r"""(?P<tag></?(?:b|i|u|em|strong|br)\ ?/?>)
    |(?P<link>https?://\S+|!?\[[^][]*\]\([^)]*\))
    |(?P<word>[^\W_]+(?:(?:[-'’./]|_+)[^\W_]+)*)
    |(?P<code>(?P<ticks>`+).+?(?P=ticks)|<[A-Za-z/][^<>]*>|\[[^][]{2,}\]|\{[^{}]*\}|[$@.][A-Za-z][\w./-]*)
    |(?P<quotation>"[^"]*"|“[^”]*”|'\w[^']*'(?!\w))
    |(?P<aside>\((?:[^()]|\([^()]*\))*\)|\[[ xX]\])
    |(?P<stop>[.!?:;](?=[*_]*(?:\s|$))|[—→⇒|]|[-=]>|(?<=\s)(?:--?|–)(?=\s))
    |(?P<sign>[,=<>≤≥&+])
    |(?P<bold>\*\*(?=\s+[A-Z][a-z]))""",
    re.VERBOSE,
)
_PLACEHOLDERS = {"link": LINK, "code": CODE, "quotation": QUOTATION}
_ABBREVIATIONS = frozenset(("e.g", "i.e", "vs", "etc", "cf", "approx", "incl", "max", "min"))
_ARROWS = frozenset(("→", "⇒", "->", "=>"))


class Role(Enum):
    """What a clause is to its line."""

    SENTENCE = "sentence"
    LABEL = "label"
    VALUE = "value"
    """Follows a label in words: "Indent: 2 spaces"."""
    GLOSS = "gloss"
    """Follows a label in code or a link, which it explains: "`fix` - a bug fix"."""


class Clause(NamedTuple):
    words: list[str]
    """In lower case, with placeholders, commas and comparison signs."""
    tokens: list[re.Match[str]]
    """Where each word stands in the line."""
    end: str
    """The punctuation that closed the clause; empty at the end of the line."""
    asides: list[str]

    def typed(self, start: int, stop: int | None = None) -> str:
        """One word, or a run of words, as the author typed them, without the emphasis between them."""
        return " ".join(token[0] for token in self.tokens[start : start + 1 if stop is None else stop])

    def after(self, start: int) -> "Clause":
        return Clause(self.words[start:], self.tokens[start:], self.end, self.asides)


def split_clauses(line: str) -> Iterator[Clause]:
    """Lazily, since most lines are decided by their first clause."""
    words: list[str] = []
    tokens: list[re.Match[str]] = []
    asides: list[str] = []
    for token in _TOKEN.finditer(line, 0, LONGEST_LINE):
        kind, text = token.lastgroup, token[0]
        if kind == "word":
            words.append(NUMBER if text[0].isdigit() else text.lower().replace("’", "'"))
        elif kind == "aside":
            asides.append(text)
            continue
        elif kind == "tag":
            continue
        elif kind == "stop" or kind == "bold":
            if words and _closes_clause(token, words):
                yield Clause(words, tokens, ARROW if text in _ARROWS else text, asides)
                words, tokens, asides = [], [], []
            continue
        else:
            words.append(_PLACEHOLDERS.get(kind or "", text))
        tokens.append(token)
    if words:
        yield Clause(words, tokens, "", asides)


def _closes_clause(token: re.Match[str], words: list[str]) -> bool:
    if token[0] == "**":
        # In "**Naming** Use nouns" the bold is a label; in "**Never** Push" it is not.
        return words[-1] not in ("never", "always", "not", "don't", "do") and token.string.startswith("**")
    return token[0] != "." or words[-1] not in _ABBREVIATIONS
