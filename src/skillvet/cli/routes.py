"""`skillvet routes`."""

from argparse import ArgumentParser, Namespace

from skillvet.cli import console
from skillvet.core.errors import SkillvetError
from skillvet.model.files import POLICY_FILE
from skillvet.report import routes
from skillvet.workspace.project import existing_paths, open_project
from skillvet.workspace.skills import load_skill
from skillvet.workspace.targets import find_skills


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", default=".", metavar="PATH", help="a repository or a skill (default: here)")
    parser.add_argument("--format", choices=("table", "mermaid"), default="table")


def run(options: Namespace) -> int:
    paths = existing_paths([options.path])
    project = open_project(paths)
    locations, unreadable = find_skills(paths, project)
    console.note(*(f"error: {SkillvetError(why.reason, path)}" for path, why in unreadable.items()))
    skills = [load_skill(location, project) for location in locations]
    if not skills:
        raise SkillvetError("No skill was found here: there is no SKILL.md", options.path)
    console.emit(routes.table(skills) if options.format == "table" else routes.mermaid(skills))
    if options.format == "mermaid" and not any(skill.has_policy for skill in skills):
        console.note("note: No skill here has routes. `skillvet init SKILL` writes a starter policy.")
    faults = [skill.faults[POLICY_FILE].finding for skill in skills if POLICY_FILE in skill.faults]
    console.note(*(f"error: {SkillvetError.at(fault)}" for fault in faults))
    return int(bool(faults or unreadable))
