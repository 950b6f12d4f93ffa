import re
from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.model.files import POLICY_FILE
from skillvet.model.skill import Skill
from skillvet.rules.definition import contract_rule


@contract_rule("SK017", "policy-not-linked", Severity.WARNING)
def policy_not_linked(skill: Skill) -> Iterator[Finding]:
    """SKILL.md never mentions its policy."""
    if (
        skill.has_policy
        and skill.body
        and not re.search(r"reference[-\s]policy", skill.body.source.text, re.IGNORECASE)
    ):
        message = f"The skill never mentions {POLICY_FILE}, so an agent will not find its routes"
        help = f"Add a line such as: Choose references by [the policy]({POLICY_FILE})."
        yield Finding(skill.body.title, message, help, subject="")
