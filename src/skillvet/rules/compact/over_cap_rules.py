from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.model.skill import Skill
from skillvet.rules.definition import rule


@rule("CR001", "over-cap-rules", Severity.ERROR)
def over_cap_rules(skill: Skill) -> Iterator[Finding]:
    """A skill has more than 15 obligations."""
    obligations, most = skill.obligations, skill.config.caps.rules
    if len(obligations) > most:
        message = f"The skill has {len(obligations)} obligations, and the registry keeps {most}; this is the first lost"
        help = "Merge or drop rules, move detail into a reference, or split the skill."
        yield Finding(obligations[most].span, message, help, subject="")
