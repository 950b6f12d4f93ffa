"""One line for each diagnostic."""

from typing import NamedTuple

from skillvet.core.diagnostic import Diagnostic, Severity
from skillvet.core.escape import inert
from skillvet.report.report import Report


class Palette(NamedTuple):
    colour: bool

    def bold(self, text: str) -> str:
        return self._paint(text, "1")

    def dim(self, text: str) -> str:
        return self._paint(text, "2")

    def level(self, text: str, severity: Severity) -> str:
        return self._paint(text, "1;31" if severity is Severity.ERROR else "1;33")

    def _paint(self, text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour and text else text


def render(report: Report) -> str:
    paint = Palette(report.colour)
    return "".join(
        f"{paint.bold(place(one))}: {paint.level(f'{one.severity} {one.code}', one.severity)}"
        f"{inert(f' {one.rule}: {one.message}')}\n"
        for one in report.diagnostics
    )


def place(diagnostic: Diagnostic) -> str:
    return inert(f"{diagnostic.path}:{diagnostic.line}:{diagnostic.column}")
