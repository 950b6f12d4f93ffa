"""What a run is about: paths that were asked for, or the paths that a change touches."""

import os
from typing import NamedTuple

from skillvet.core.paths import ancestors, is_within, relative
from skillvet.model.files import PROJECT_DOCUMENTS, SKILL_FILE
from skillvet.model.project import Project
from skillvet.workspace.project import CONFIG_FILES
from skillvet.workspace.targets import Targets, find_skills


class Scope(NamedTuple):
    project: Project
    paths: list[str]
    is_change: bool = False

    @property
    def changes(self) -> list[str]:
        return self.paths if self.is_change else []

    @property
    def is_whole(self) -> bool:
        return self.covers(self.project.root)

    def covers(self, folder: str) -> bool:
        """Whether everything in a folder was asked for."""
        return not self.is_change and any(is_within(folder, path) for path in self.paths)

    def find(self) -> Targets:
        return find_skills(self.paths, self.project, self.is_change)

    def bears_on_registry(self, has_skills: bool) -> bool:
        """One skill can be checked on its own, but no change to it may leave the registry behind."""
        if not self.is_change:
            return self.is_whole
        output = os.path.basename(self.project.config.registry.output or "")
        inputs = (SKILL_FILE, *PROJECT_DOCUMENTS, output, *CONFIG_FILES, "pyproject.toml")
        return has_skills or any(os.path.basename(path) in inputs for path in self.paths)


def since(ref: str, paths: list[str], project: Project) -> Scope:
    from skillvet.workspace.git import changed_since

    changed = changed_since(ref, project.repository)
    asked = find_skills(paths, project)
    if not (asked.skills or asked.unreadable):
        return Scope(project, paths)  # A wrong path must not pass as an unchanged one.
    # A file means its whole skill, and git knows a linked folder by its real path.
    tops = {*paths, *(location.folder for location in asked.skills)}
    real = os.path.realpath(project.repository)
    tops |= {
        os.path.normpath(os.path.join(project.repository, relative(top, real)))
        for top in map(os.path.realpath, tops)
        if is_within(top, real)
    }
    return Scope(project, [path for path in changed if not tops.isdisjoint(ancestors(path))], is_change=True)


def of_commit(paths: list[str], project: Project) -> Scope:
    from skillvet.workspace.git import deleted_by_commit

    return Scope(project, [*paths, *deleted_by_commit(project.repository)], is_change=True)
