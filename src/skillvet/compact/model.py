"""What the extractor finds."""

from typing import Literal, NamedTuple

from skillvet.core.source import Span

SectionKind = Literal["rules", "gates", "anti-patterns", "checklist"]


class Obligation(NamedTuple):
    text: str
    """One line that means, alone, what it meant in place."""
    section: SectionKind
    span: Span
    """The author's words in the file."""
    typed: str
    """Those words as typed, on one line."""
    sets_own_mood: bool
    """Whether `typed` has to be a command or a norm by itself. A checklist item, a bad act under
    Anti-patterns, a table cell or the end of a lead-in's sentence does not."""
    item: Span | None = None
    """The whole lines of a bullet that holds this rule and nothing else, and so can be deleted."""


class LeftOut(NamedTuple):
    """Something in a section of rules that cannot be made to stand alone."""

    span: Span
    typed: str
    reason: str


class Extraction(NamedTuple):
    obligations: list[Obligation]
    left_out: list[LeftOut]


class DocumentBlock(NamedTuple):
    """One section of rules or conventions in an AGENTS.md, CLAUDE.md or CONTRIBUTING.md."""

    title: str
    line: int
    extraction: Extraction
