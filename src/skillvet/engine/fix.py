"""Applying fixes. They are tried in memory, and checked again there, until none is left."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skillvet.core.diagnostic import Fix
from skillvet.core.edits import apply_fixes, without_overlaps
from skillvet.core.errors import SkillvetError
from skillvet.core.paths import ancestors
from skillvet.engine.check import Outcome
from skillvet.engine.linter import Linter
from skillvet.model.files import SkillFiles, Surroundings
from skillvet.model.project import Project
from skillvet.workspace.reading import read_bytes, read_skill, stays_within
from skillvet.workspace.surroundings import Disk
from skillvet.workspace.writing import write_file

# A parser stops at its first fault, so a file may need a pass for each.
_MOST_PASSES = 100


class Change(NamedTuple):
    path: str
    before: bytes
    after: bytes
    fixes: int


def plan_fixes(outcome: Outcome, project: Project, unsafe: bool) -> list[Change]:
    fixable = (diagnostic.path for diagnostic in outcome.diagnostics if diagnostic.is_fixable(unsafe))
    folders = {folder for path in set(fixable) for folder in ancestors(path)}
    linter, disk = Linter(project), Disk(project.repository)
    changes = (
        change
        for location in outcome.skills
        if location.folder in folders
        for change in fix_skill(read_skill(location), linter, disk, unsafe)
        if stays_within(change.path, project.repository)
    )
    # Two skills may share a file through a link. It is changed once.
    return list({os.path.realpath(change.path): change for change in changes}.values())


def write_changes(changes: Iterable[Change]) -> None:
    for change in changes:
        if read_bytes(change.path) != change.before:
            raise SkillvetError("The file changed while it was being fixed; run again", change.path)
        write_file(change.path, change.after)


def fix_skill(files: SkillFiles, linter: Linter, surroundings: Surroundings, unsafe: bool) -> Iterator[Change]:
    names = {files.path_of(name): name for name in files.contents}
    contents, applied = dict(files.contents), dict.fromkeys(files.contents, 0)
    for _ in range(_MOST_PASSES):
        fixes: dict[str, list[Fix]] = {}
        for diagnostic in linter.lint(files._replace(contents=contents), surroundings)[1]:
            if diagnostic.fix and diagnostic.is_fixable(unsafe):
                fixes.setdefault(names[diagnostic.path], []).append(diagnostic.fix)
        if not fixes:
            break
        for name, some in fixes.items():
            if isinstance(content := contents[name], bytes):
                apart = without_overlaps(some)
                contents[name] = apply_fixes(content, apart)
                applied[name] += len(apart)
    for path, name in names.items():
        before, after = files.contents[name], contents[name]
        if isinstance(before, bytes) and isinstance(after, bytes) and before != after:
            yield Change(path, before, after, applied[name])
