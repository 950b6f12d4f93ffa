from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.model.policy import Policy
from skillvet.model.skill import Skill
from skillvet.rules.definition import policy_rule


@policy_rule("PO014", "source-shaped-route", Severity.WARNING)
def source_shaped_route(skill: Skill, policy: Policy) -> Iterator[Finding]:
    """A route follows a book or the reader's level, or requires optional reading."""
    from skillvet.language.routes.sources import OPTIONAL_READING, source_shaped

    for route in policy.routes:
        if not (shape := source_shaped(route.wording)):
            continue
        value = route.field(shape.field)
        value = next((item for item in value.items if shape.evidence.rstrip(".…") in item.text), value)
        if shape.kind == OPTIONAL_READING:
            message = f'Route {route.label} lists optional reading as required: "{shape.evidence}"'
            yield route.finding(message, "Every reference of a route must be loaded. Keep only those it needs.", value)
        else:
            message = f'Route {route.label} is chosen by {shape.kind}: "{shape.evidence}"'
            yield route.finding(message, "Route by the open question that an agent can observe in its task.", value)
