""".gitignore patterns. pathspec judges them; a cheap test first spares it the patterns that cannot match."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from skillvet.core.paths import ancestors, is_within
from skillvet.workspace.reading import read_bytes

_WILDCARD = re.compile(r"[*?]|\[.*\]|\\.?")


class Patterns:
    """The patterns of one file or setting, which apply below `folder`."""

    def __init__(self, folder: str, lines: list[str] | tuple[str, ...]) -> None:
        self._prefix = folder.rstrip(os.sep) + os.sep
        self._lines = [(_fixed_part(line), line) for line in lines if line.strip() and not line.startswith("#")]
        self._any_fixed_part = re.compile("|".join(re.escape(fixed) for fixed, _ in self._lines))

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """Whether the entry itself is ignored, or None if no pattern speaks of it."""
        name = path.rpartition(os.sep)[2]
        if not (self._lines and self._any_fixed_part.search(name) and path.startswith(self._prefix)):
            return None
        below = path[len(self._prefix) :].replace(os.sep, "/")
        for fixed, line in reversed(self._lines):
            if fixed in name and (is_folder or not line.rstrip().endswith("/")) and _matcher(line)(below):
                return not line.startswith("!")
        return None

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
def _matcher(line: str) -> Callable[[str], object]:
    """Matches the entry itself. pathspec's own test also matches all that is below it, which git's does not."""
    from pathspec import GitIgnoreSpec

    pattern = (line if line.endswith("\\ ") else line.rstrip()).removeprefix("!").removesuffix("/")
    if pattern in ("*", "**", "**/*", "/**", "/**/*"):
        return bool
    # git passes over a pattern that it cannot read.
    with suppress(ValueError, re.error):
        for compiled in GitIgnoreSpec.from_lines([pattern + "/*" * pattern.endswith("/**")]).patterns:
            if regex := getattr(compiled, "regex", None):
                return re.compile(regex).fullmatch
    return lambda path: False
