"""A registry file on disk: whether skillvet wrote it, whether it is fresh, and how to renew it."""

import json
import os
import re
from contextlib import suppress
from dataclasses import fields
from typing import Any

from skillvet.core import limits
from skillvet.core.diagnostic import Fix
from skillvet.core.edits import apply_fixes
from skillvet.core.errors import ParseError, SkillvetError
from skillvet.core.source import Source
from skillvet.registry.build import SOURCE_PREFIX
from skillvet.registry.format import Registry
from skillvet.registry.markers import BEGIN, END, marked_region
from skillvet.registry.render import CLOSING, HEADING
from skillvet.workspace.reading import read_bytes, require_source
from skillvet.workspace.writing import write_file

_HEADER = re.compile(r"^<source: skill-registry/(\S+), resolved at \S+, \d+ skills, hash \w+>$", re.MULTILINE)
# Enough to know the file after a merge conflict, when it no longer parses.
_JSON_OPENING = re.compile(r'\s*\{\s*"version":\s*1,\s*"source":\s*"skill-registry/([\w.@/+-]+)",')
_JSON_KEYS = {field.name for field in fields(Registry)}
_CONFLICT = re.compile(r"^(?:<{7}|={7}|>{7}|\|{7})(?: .*)?$", re.MULTILINE)


class OutputFile:
    """Raises `SkillvetError` if the file is somebody else's."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.exists = os.path.lexists(path)
        source = require_source(path, limits.RECORD_BYTES) if self.exists else Source(path)
        try:
            region = None if _json_object(source.text) else marked_region(source)
        except ParseError as error:
            raise SkillvetError.at(error.finding) from None
        self.has_markers = region is not None
        self._region = region or source.span(0, len(source.text))
        if not self.has_markers and source.text.strip() and not _is_registry(source.text):
            message = "skillvet did not write this file, so it will not replace it. Choose another, or add the lines"
            raise SkillvetError(f"{message} `{BEGIN}` and `{END}` where the registry belongs", path)

    @property
    def recorded_project(self) -> str | None:
        if data := _json_object(self._region.text):
            return str(data["source"]).removeprefix(SOURCE_PREFIX)
        found = _JSON_OPENING.match(self._region.text) or _HEADER.search(self._region.text)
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
    """Anything but rules that somebody has added would be lost, so it makes the file theirs."""
    if data := _json_object(text):
        return data.keys() == _JSON_KEYS and str(data["source"]).startswith(SOURCE_PREFIX)
    lines = [line for line in _CONFLICT.sub("", text).split("\n") if line.strip()]
    if len(lines) < 3 or (lines[0], lines[-1]) != (HEADING, CLOSING) or not _HEADER.match(lines[1]):
        return bool(_JSON_OPENING.match(text))
    # A formatter may have escaped the brackets, or wrapped a long rule.
    return all(line.startswith(("- [", "- \\[", "* [", "  ")) or _HEADER.match(line) for line in lines[2:-1])


def _json_object(text: str) -> dict[str, Any]:
    if text.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            return dict(json.loads(text))
    return {}


def _timeless(text: str) -> object:
    """Nor does it matter how a formatter has spaced it."""
    if data := _json_object(text):
        return data | {"resolved_at": ""}
    return [line for line in re.sub(r", resolved at \S+,", "", text, count=1).split("\n") if line.strip()]
