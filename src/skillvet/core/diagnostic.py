"""What a rule finds, and what the user is told."""

from enum import StrEnum
from typing import NamedTuple

from skillvet.core.source import Span

_EXCERPT_MARGIN = 200


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Fix(NamedTuple):
    """Replace `start:end` of a source's text. The byte order mark lies just before that text, at -1."""

    start: int
    end: int
    replacement: str
    safe: bool = True


class Finding(NamedTuple):
    span: Span
    message: str
    help: str = ""
    fix: Fix | None = None
    route: str = ""
    """The id of the route that it is about, for per-route ignores."""


class RuleInfo(NamedTuple):
    code: str
    name: str
    severity: Severity
    summary: str

    def is_named_by(self, selector: str) -> bool:
        """A selector is a rule's name, its code, a prefix of the code, or `ALL`."""
        return selector.lower() in (self.name, "all") or (bool(selector) and self.code.startswith(selector.upper()))


class Diagnostic(NamedTuple):
    """A finding with its rule and position. Sorts by path, line, column and code."""

    path: str
    line: int
    column: int
    code: str
    rule: str
    severity: Severity
    end_line: int
    end_column: int
    message: str
    help: str
    excerpt: str
    """The source line, or the part of a very long one around the column."""
    excerpt_column: int
    """The column at which the excerpt begins."""
    route: str = ""
    fix: Fix | None = None

    @classmethod
    def of(cls, rule: RuleInfo, finding: Finding) -> "Diagnostic":
        source, start, end = finding.span
        line, column = source.position(start)
        shown_from = max(start - column + 1, start - _EXCERPT_MARGIN)
        excerpt = source.text[shown_from : start + _EXCERPT_MARGIN].partition("\n")[0]
        return cls(
            source.path,
            line,
            column,
            rule.code,
            rule.name,
            rule.severity,
            *source.position(end),
            finding.message,
            finding.help,
            excerpt,
            column - (start - shown_from),
            finding.route,
            finding.fix,
        )

    @property
    def order(self) -> tuple[str, int, int, str, str]:
        return self.path, self.line, self.column, self.code, self.message
