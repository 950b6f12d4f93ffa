from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.errors import UnreadableError
from skillvet.model.files import POLICY_FILE
from skillvet.model.skill import Skill
from skillvet.rules.definition import contract_rule


@contract_rule("PO001", "invalid-policy-json", Severity.ERROR)
def invalid_policy_json(skill: Skill) -> Iterator[Finding]:
    """The policy is not valid JSON, or repeats a key."""
    fault = skill.faults.get(POLICY_FILE)
    if fault and not isinstance(fault, UnreadableError):
        yield fault.finding._replace(subject="")
