"""From the paths that a user or a commit names to the skills that they mean."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from skillvet.core.paths import ancestors, is_within
from skillvet.model.files import Location, Unreadable
from skillvet.model.project import Project
from skillvet.workspace.discovery import (
    RESOURCE_FOLDERS,
    Discovery,
    entry_among,
    is_dependency,
    is_work_tree,
    list_names,
)
from skillvet.workspace.ignores import Patterns, inherited_ignores, is_ignored, with_ignore_file


class Targets(NamedTuple):
    skills: list[Location]
    unreadable: dict[str, Unreadable]
    """Folders and links that may hold skills, and cannot be entered."""


def find_skills(paths: Iterable[str], project: Project, are_changes: bool = False) -> Targets:
    """A folder means the skills in it, and a file its skill. Changed paths may be gone, or inside a dependency."""
    exclude = Patterns(project.root, project.config.exclude) if project.config.exclude else None
    discovery = Discovery(exclude)
    owners = _Owners(project.repository if is_work_tree(project.repository) else "")
    single: set[str] = set()
    for path in sorted(set(paths)):
        is_folder = os.path.isdir(path)
        # As in Ruff, a folder asked for by name is checked even if it is excluded.
        if exclude and (are_changes or not is_folder) and exclude.covers(path, is_folder):
            continue
        if are_changes and _is_in_dependency(path, project.repository):
            continue
        owner, in_resources = owners.of(path if is_folder else os.path.dirname(path))
        if is_folder and not in_resources and (owner in (None, path) or not _is_part_of_skill(path)):
            discovery.walk(path, inherited_ignores(path, project.repository))
        elif owner:
            single.add(owner)
    for folder in sorted(single):
        discovery.walk(folder, inherited_ignores(folder, project.repository), nested=False)
    return Targets(discovery.locations(), discovery.unreadable)


def enclosing_skill(folder: str) -> str:
    """The skill that a folder such as `references/` is part of, or else the folder itself."""
    owner, in_resources = _Owners().of(folder)
    return owner if owner and owner != folder and (in_resources or _is_part_of_skill(folder)) else folder


def siblings(folder: str, project: Project) -> list[Location]:
    """The skills directly inside a folder, with their entry alone."""
    exclude = Patterns(project.root, project.config.exclude)
    ignores = exclude, *with_ignore_file(inherited_ignores(folder, project.repository), folder)
    found = []
    for name in sorted(list_names(folder)):
        child = os.path.join(folder, name)
        if (entry := entry_among(child, list_names(child))) and not is_ignored(ignores, child, is_folder=True):
            found.append(Location(child, entry))
    return found


class _Owners:
    def __init__(self, top: str = "") -> None:
        self._top = top
        self._known: dict[str, tuple[str | None, bool]] = {}

    def of(self, folder: str) -> tuple[str | None, bool]:
        """The skill that a folder belongs to, and whether it lies among that skill's resources."""
        if folder not in self._known:
            owner, in_resources = None, False
            for step in reversed(list(ancestors(folder, self._top))):
                if step not in self._known:
                    in_resources = in_resources or (owner is not None and os.path.basename(step) in RESOURCE_FOLDERS)
                    is_skill = not in_resources and entry_among(step, list_names(step))
                    self._known[step] = step if is_skill else owner, in_resources
                owner, in_resources = self._known[step]
        return self._known[folder]


def _is_part_of_skill(folder: str) -> bool:
    """True of a skill's `scripts/`, and false of a folder of nested skills."""
    discovery = Discovery()
    discovery.walk(folder)
    return not discovery.locations()


def _is_in_dependency(path: str, repository: str) -> bool:
    steps = ancestors(path, repository) if is_within(path, repository) else ()
    return any(is_dependency(*os.path.split(step)) for step in steps if step != repository)
