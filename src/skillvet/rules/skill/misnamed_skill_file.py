from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.source import whole_file
from skillvet.model.files import SKILL_FILE
from skillvet.model.skill import Skill
from skillvet.rules.definition import rule


@rule("SK010", "misnamed-skill-file", Severity.ERROR)
def misnamed_skill_file(skill: Skill) -> Iterator[Finding]:
    """The entry file is not spelt `SKILL.md`."""
    entry = skill.files.entry
    if entry != SKILL_FILE:
        message = f"The file is named `{entry}`, so hosts that look for `{SKILL_FILE}` miss it"
        yield Finding(whole_file(skill.path(entry)), message, f"Rename it to `{SKILL_FILE}`, with `git mv`.")
