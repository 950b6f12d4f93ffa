from collections.abc import Iterator
from itertools import combinations

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.wording import shorten
from skillvet.model.policy import Policy, Route
from skillvet.model.skill import Skill
from skillvet.rules.definition import policy_rule

# Pairs grow with the square of a route's length, and no real route comes near this.
_LONGEST_ROUTE = 40


@policy_rule("PO013", "conflicting-read-order", Severity.WARNING)
def conflicting_read_order(skill: Skill, policy: Policy) -> Iterator[Finding]:
    """Two `listed` routes order the same two references both ways."""
    ordered_by: dict[tuple[str, str], Route] = {}
    for route in policy.routes:
        pairs = list(combinations(route.paths[:_LONGEST_ROUTE], 2)) if route.is_listed else []
        for first, second in pairs:
            if other := ordered_by.get((second, first)):
                message = (
                    f"Route {route.label} reads `{shorten(first)}` before `{shorten(second)}`, "
                    f"and route {other.label} reads them the other way round"
                )
                yield route.finding(message, 'Only one can assume the other. Use one order, or `"read_order": "any"`.')
                break
        ordered_by.update(dict.fromkeys(pairs, route))
