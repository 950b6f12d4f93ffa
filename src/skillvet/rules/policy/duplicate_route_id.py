from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.model.policy import Policy, Route
from skillvet.model.skill import Skill
from skillvet.rules.definition import policy_rule


@policy_rule("PO004", "duplicate-route-id", Severity.ERROR)
def duplicate_route_id(skill: Skill, policy: Policy) -> Iterator[Finding]:
    """Two routes have one id."""
    first: dict[str, Route] = {}
    for route in policy.routes:
        earlier = first.setdefault(route.id.strip(), route)
        if route.id.strip() and earlier is not route:
            message = f"The id {route.label} is already used on line {earlier.field('id').span.line}"
            yield route.finding(message, "A load names its route by id, so give each route its own.", route.field("id"))
