""".gitignore patterns. pathspec judges them; a cheap test first spares it the patterns that cannot match."""

import os
import re
from functools import cache
from typing import Any

from skillvet.core.paths import ancestors, is_within
from skillvet.workspace.reading import read_bytes

_WILDCARD = re.compile(r"[*?]|\[.*\]|\\.?")


class Patterns:
    """The patterns of one file or setting, which apply below `folder`."""

    def __init__(self, folder: str, lines: list[str] | tuple[str, ...]) -> None:
        self._prefix = folder.rstrip(os.sep) + os.sep
        # `a/**` means what is in `a`, but pathspec matches it with the folder itself.
        patterns = [line + "/*" if line.endswith("/**") else line for line in lines if line.strip()]
        self._lines = [(_fixed_part(line), line) for line in patterns if not line.startswith("#")]
        self._any_fixed_part = re.compile("|".join(re.escape(fixed) for fixed, _ in self._lines))

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """Whether the entry itself is ignored, or None if no pattern speaks of it."""
        name = path.rpartition(os.sep)[2]
        if not (self._lines and self._any_fixed_part.search(name) and path.startswith(self._prefix)):
            return None
        lines = tuple(line for fixed, line in self._lines if fixed in name)
        below = path[len(self._prefix) :].replace(os.sep, "/")
        verdict: bool | None = _compile(lines).check_file(below + "/" * is_folder).include
        return verdict

    def covers(self, path: str, is_folder: bool = False) -> bool:
        """Whether the entry, or a folder above it, is matched."""
        return any(self.verdict(step, is_folder or step != path) for step in ancestors(path))


Ignores = tuple[Patterns, ...]
"""Innermost first, which is the order of precedence."""


def is_ignored(ignores: Ignores, path: str, is_folder: bool) -> bool:
    for patterns in ignores:
        if (verdict := patterns.verdict(path, is_folder)) is not None:
            return verdict
    return False


def with_ignore_file(ignores: Ignores, folder: str, name: str = ".gitignore") -> Ignores:
    content = read_bytes(os.path.join(folder, name))
    if not isinstance(content, bytes) or not content.strip():
        return ignores
    return Patterns(folder, content.decode("utf-8-sig", "replace").splitlines()), *ignores


def inherited_ignores(folder: str, repository: str) -> Ignores:
    """What the folders above say. They say nothing about a folder that they ignore, since it was asked for by name."""
    if not is_within(folder, repository):
        return ()
    ignores = with_ignore_file((), repository, os.path.join(".git", "info", "exclude"))
    for step in reversed(list(ancestors(folder, repository))):
        if is_ignored(ignores, step, is_folder=True):
            return ()
        if step != folder:
            ignores = with_ignore_file(ignores, step)
    return ignores


def _fixed_part(line: str) -> str:
    """Text that the name of every entry matched by this pattern holds."""
    last = line.strip().removeprefix("!").rstrip("/").rpartition("/")[2]
    return "" if "]" in last and "[" not in last else max(_WILDCARD.split(last), key=len)


@cache
def _compile(lines: tuple[str, ...]) -> Any:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(filter(_is_valid, lines))


@cache
def _is_valid(line: str) -> bool:
    """git passes over a pattern that it cannot read."""
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True
