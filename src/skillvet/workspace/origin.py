"""Telling the skills of a repository from those that it only links to."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from skillvet.model.files import Location
from skillvet.workspace.reading import stays_within


def split_by_origin(locations: Sequence[Location], repository: str) -> tuple[list[Location], list[Location]]:
    """Those inside the repository, and those that a symbolic link brings in from outside."""

    @cache
    def plain_children(parent: str) -> set[str]:
        """One listing costs less than following the path of every skill in it."""
        with suppress(OSError), os.scandir(parent) as listing:
            return (
                {item.name for item in listing if not item.is_symlink()} if stays_within(parent, repository) else set()
            )
        return set()

    def stays(location: Location) -> bool:
        parent, _, name = location.folder.rpartition(os.sep)
        path = location.folder + os.sep + location.entry
        is_plain = location.folder != repository and name in plain_children(parent) and not os.path.islink(path)
        return is_plain or stays_within(path, repository)

    verdicts = [(location, stays(location)) for location in locations]
    return [one for one, inside in verdicts if inside], [one for one, inside in verdicts if not inside]
