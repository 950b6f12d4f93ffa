"""A file's text, and places in it."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

BOM = "\ufeff"


class Source:
    """The text of one file, with no byte order mark and `\\n` line ends, so that neither changes a result."""

    def __init__(self, path: str, raw: str = "") -> None:
        self.path = path
        self.has_bom = raw.startswith(BOM)
        text = raw.lstrip(BOM)
        self.text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    @cached_property
    def line_starts(self) -> list[int]:
        return list(accumulate([len(line) + 1 for line in self.text.split("\n")[:-1]], initial=0))

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def span(self, start: int, end: int) -> "Span":
        if start <= end <= len(self.text):
            return Span(self, start, end)
        start = min(start, len(self.text))
        return Span(self, start, max(start, min(end, len(self.text))))

    def line_at(self, offset: int) -> "Span":
        """The whole line that holds an offset, without its line end."""
        end = self.text.find("\n", offset)
        return self.span(self.text.rfind("\n", 0, offset) + 1, len(self.text) if end < 0 else end)


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.position(self.start)[0]


def whole_file(path: str) -> Span:
    """The place of a finding about a file whose text is unknown or beside the point."""
    return Source(path).span(0, 0)
