"""Reading skills and project documents for their rules, through the cache."""

import os
from collections.abc import Sequence
from typing import Any

from skillvet.core.errors import ParseError
from skillvet.model.files import PROJECT_DOCUMENTS, Location, SkillFiles, Surroundings
from skillvet.model.project import Project
from skillvet.registry.compiled import Compiled
from skillvet.workspace.batch import Batch
from skillvet.workspace.discovery import list_names
from skillvet.workspace.reading import stays_within

OUTSIDE = "skipped: a symbolic link leads out of the repository"


def read_sources(locations: Sequence[Location], batch: Batch) -> list[Compiled]:
    def job(files: SkillFiles, _: Surroundings) -> list[Any]:
        return [list(compiled) for compiled in compile_files(files, batch.project)]

    results = batch.run("compile", job, entries_only(locations))
    return [
        Compiled._make(row)._replace(path=at.path) for at, rows in zip(locations, results, strict=True) for row in rows
    ]


def entries_only(locations: Sequence[Location]) -> list[Location]:
    return [Location(location.folder, location.entry) for location in locations]


def compile_files(files: SkillFiles, project: Project) -> list[Compiled]:
    from skillvet.model.skill import Skill
    from skillvet.registry.compile import compile_document, compile_skill, unusable
    from skillvet.workspace.surroundings import Disk

    try:
        skill = Skill(files, project, Disk(project.repository))
        if files.entry not in PROJECT_DOCUMENTS:
            return [compile_skill(skill)]
        if skill.source is None:
            raise skill.faults[files.entry]
        return compile_document(skill.source, files.entry.removesuffix(".md").lower(), project.config.sections)
    except ParseError as error:
        return [unusable(error.finding.span.line, error.finding.message)]
    except MemoryError:
        raise
    except Exception as error:
        return [unusable(1, f"A fault in skillvet ({type(error).__name__}); please report it")]


def project_documents(root: str) -> list[Location]:
    """CLAUDE.md is often a link to AGENTS.md, and is then read once."""
    names = list_names(root)
    found = [Location(root, name) for name in PROJECT_DOCUMENTS if name in names]
    by_real_path = {os.path.realpath(location.path): location for location in reversed(found)}
    return [location for location in found if location in by_real_path.values()]


def split_by_origin(locations: Sequence[Location], repository: str) -> tuple[list[Location], list[Location]]:
    """Those inside the repository, and those that a symbolic link brings in from outside."""
    is_inside: dict[str, bool] = {}

    def stays(location: Location) -> bool:
        parent = os.path.dirname(location.folder)
        if location.folder == repository or os.path.islink(location.path) or os.path.islink(location.folder):
            return stays_within(location.path, repository)
        if parent not in is_inside:
            is_inside[parent] = stays_within(parent, repository)
        return is_inside[parent]

    verdicts = [(location, stays(location)) for location in locations]
    return [one for one, inside in verdicts if inside], [one for one, inside in verdicts if not inside]
