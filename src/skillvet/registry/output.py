"""A registry file on disk: whether skillvet wrote it, whether it is fresh, and how to renew it."""

import json
import os
import re

from skillvet.core import limits
from skillvet.core.diagnostic import Fix
from skillvet.core.edits import apply_fixes
from skillvet.core.errors import ParseError, SkillvetError
from skillvet.core.source import Source
from skillvet.registry.markers import BEGIN, END, marked_region
from skillvet.registry.render import CLOSING, HEADING
from skillvet.workspace.reading import read_bytes, require_source
from skillvet.workspace.writing import write_file

_HEADER = re.compile(r"^<source: skill-registry/(\S+), resolved at \S+, \d+ skills, hash \w+>$", re.MULTILINE)
_JSON_SOURCE = re.compile(
    r'\A\s*\{\s*"version":\s*1,\s*"source":\s*"skill-registry/((?:[^"\\]|\\u\w{4})+)",\s*"resolved_at"'
)


class OutputFile:
    """Raises `SkillvetError` if the file is somebody else's."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.exists = os.path.lexists(path)
        source = require_source(path, limits.RECORD_BYTES) if self.exists else Source(path)
        try:
            region = None if _JSON_SOURCE.match(source.text) else marked_region(source)
        except ParseError as error:
            raise SkillvetError.at(error.finding) from None
        self.has_markers = region is not None
        self._region = region or source.span(0, len(source.text))
        if not self.has_markers and source.text.strip() and not _is_registry(source.text):
            message = "skillvet did not write this file, so it will not replace it. Choose another, or add the lines"
            raise SkillvetError(f"{message} `{BEGIN}` and `{END}` where the registry belongs", path)

    @property
    def recorded_project(self) -> str | None:
        if found := _JSON_SOURCE.match(self._region.text):
            return str(json.loads(f'"{found[1]}"'))
        found = _HEADER.search(self._region.text)
        return found[1] if found else None

    def holds(self, text: str) -> bool:
        return _timeless(self._region.text) == _timeless(text)

    def write(self, text: str) -> None:
        content = read_bytes(self.path, limits.RECORD_BYTES) if self.has_markers else None
        if isinstance(content, bytes):
            write_file(self.path, apply_fixes(content, [Fix(self._region.start, self._region.end, f"\n{text}\n")]))
        else:
            write_file(self.path, text.encode())


def _is_registry(text: str) -> bool:
    """A line that somebody has added around the rules would be lost, so it makes the file theirs."""
    lines = [line for line in text.split("\n") if line.strip()]
    is_framed = len(lines) > 2 and (lines[0], lines[-1]) == (HEADING, CLOSING) and _HEADER.match(lines[1])
    return bool(is_framed or _JSON_SOURCE.match(text))


def _timeless(text: str) -> object:
    """Nor does it matter how a formatter has spaced it."""
    if _JSON_SOURCE.match(text):
        try:
            return json.loads(text) | {"resolved_at": ""}
        except (ValueError, RecursionError):
            return text
    return [line for line in re.sub(r", resolved at \S+,", "", text, count=1).split("\n") if line.strip()]
