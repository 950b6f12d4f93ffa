"""The ways in which input can be refused."""

from skillvet.core.diagnostic import Finding, Fix
from skillvet.core.source import Span


class SkillvetError(Exception):
    """The command cannot run. The message is written for the user, and the exit status is 2."""


class ParseError(Exception):
    """A file cannot be understood. It becomes one diagnostic, and the run goes on."""

    def __init__(self, span: Span, message: str, help: str = "", fix: Fix | None = None) -> None:
        super().__init__(message)
        self.finding = Finding(span, message, help, fix)


class UnreadableError(ParseError):
    """A file is not UTF-8, cannot be opened, or is past a limit."""
