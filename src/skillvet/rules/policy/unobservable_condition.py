from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.model.policy import Policy
from skillvet.model.skill import Skill
from skillvet.rules.definition import policy_rule

_HELP = {
    "trigger": "Name what an agent can see in the task, the code or the evidence when this route is due.",
    "stop": "Name what exists, or has been shown, once this route is complete.",
}


@policy_rule("PO011", "unobservable-condition", Severity.WARNING)
def unobservable_condition(skill: Skill, policy: Policy) -> Iterator[Finding]:
    """A trigger or a stop names nothing that can be observed."""
    from skillvet.language.routes.conditions import unobservable

    for route in policy.routes:
        for key in ("trigger", "stop"):
            if vague := unobservable(route.text(key), key):
                message = f'The {key} of route {route.label} cannot be observed: "{vague}"'
                yield route.finding(message, _HELP[key], route.field(key))
