from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.model.skill import Skill
from skillvet.parse.frontmatter import MissingFrontmatterError
from skillvet.rules.definition import rule


@rule("SK002", "missing-frontmatter", Severity.ERROR)
def missing_frontmatter(skill: Skill) -> Iterator[Finding]:
    """SKILL.md does not open with `---`."""
    fault = skill.faults.get(skill.files.entry)
    if isinstance(fault, MissingFrontmatterError):
        yield fault.finding._replace(subject="")
