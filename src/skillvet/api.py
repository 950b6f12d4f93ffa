"""skillvet from Python. Each function raises `SkillvetError` where the command exits 2."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from skillvet.core.errors import SkillvetError
from skillvet.engine.check import require_skills, run_check
from skillvet.engine.scope import Scope
from skillvet.engine.selection import configure
from skillvet.model.config import HostName, Profile
from skillvet.registry import resolve as resolver
from skillvet.registry.build import Build
from skillvet.registry.publish import prepare
from skillvet.report.report import Report
from skillvet.workspace.batch import Batch
from skillvet.workspace.project import existing_folder, existing_paths, open_project

if TYPE_CHECKING:
    from skillvet.gate import Gate

__all__ = ["SkillvetError", "check", "open_question", "registry", "resolve"]

Path = str | os.PathLike[str]


def check(
    paths: Path | Sequence[Path] = ".",
    *,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    profile: Profile | None = None,
    hosts: Sequence[HostName] = (),
    baseline: Path | None = None,
    config: Path | None = None,
    cache: bool = True,
) -> Report:
    """Lint, as `skillvet check` does."""
    found = existing_paths([paths] if isinstance(paths, str | os.PathLike) else paths)
    scope = Scope(configure(open_project(found, config), select, ignore, profile, hosts), found)
    outcome = run_check(scope, Batch(scope.project, "use" if cache else "off"))
    require_skills(outcome)
    if known := baseline or scope.project.baseline:
        from skillvet.engine.baseline import read_baseline, subtract

        outcome, _ = subtract(outcome, read_baseline(os.path.abspath(known)), scope)
    return Report.of(outcome.diagnostics, len(outcome.skills), outcome.files, scope.project.repository)


def registry(
    root: Path = ".",
    *,
    skills: Sequence[str] = (),
    project: str | None = None,
    config: Path | None = None,
    cache: bool = True,
) -> Build:
    """Compile a repository's registry. Nothing is written."""
    folder = existing_folder(root)
    batch = Batch(open_project([folder], config), "use" if cache else "off")
    return prepare(folder, batch, project=project, skills=skills).build


def resolve(
    task: str | None = None,
    root: Path | None = None,
    *,
    limit: int | None = None,
    config: Path | None = None,
    refresh: bool = False,
    cache: bool = True,
) -> resolver.Resolution:
    """The rules for one task, personal skills included."""
    start = existing_folder(root)
    project = open_project([start], config)
    batch = Batch(project, "off" if not cache else "refresh" if refresh else "use")
    return resolver.resolve(
        start if root else project.root, batch, resolver.Request(project.config.resolve, task, limit)
    )


def open_question(skill: str, root: Path = ".") -> "Gate":
    """A gate on a skill's policy. Raises `skillvet.gate.Refusal` if the skill is unknown or its policy has errors."""
    from skillvet.gate import Gate
    from skillvet.gate.library import Library

    folder = existing_folder(root)
    return Gate(Library(folder, open_project([folder])).open(skill).contract)
