from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.model.policy import Policy
from skillvet.model.skill import Skill
from skillvet.rules.definition import policy_rule


@policy_rule("PO010", "overlapping-routes", Severity.WARNING)
def overlapping_routes(skill: Skill, policy: Policy) -> Iterator[Finding]:
    """Two routes answer one question."""
    from skillvet.language.routes.overlap import find_overlaps

    for overlap in find_overlaps([route.wording for route in policy.routes]):
        earlier, later = policy.routes[overlap.earlier], policy.routes[overlap.later]
        if later.id != earlier.id:  # or it is a duplicate id already
            message = f"Route {later.label} overlaps route {earlier.label}: {overlap.evidence}"
            yield later.finding(message, "Merge them, or give each a question and a trigger of its own.")
