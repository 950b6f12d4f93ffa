from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.errors import UnreadableError
from skillvet.model.skill import Skill
from skillvet.rules.definition import rule


@rule("SK001", "unreadable-file", Severity.ERROR)
def unreadable_file(skill: Skill) -> Iterator[Finding]:
    """A file is not UTF-8, cannot be read, or is past a limit."""
    for fault in skill.faults.values():
        if isinstance(fault, UnreadableError):
            yield fault.finding._replace(subject="")
