from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.errors import UnreadableError
from skillvet.model.skill import Skill
from skillvet.parse.frontmatter import MissingFrontmatterError
from skillvet.rules.definition import rule


@rule("SK003", "invalid-frontmatter", Severity.ERROR)
def invalid_frontmatter(skill: Skill) -> Iterator[Finding]:
    """The frontmatter is bad YAML, repeats a key, or is never closed."""
    fault = skill.faults.get(skill.files.entry)
    if fault and not isinstance(fault, UnreadableError | MissingFrontmatterError):
        yield fault.finding._replace(subject="")
