from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.model.policy import Policy
from skillvet.model.skill import Skill
from skillvet.rules.definition import policy_rule


@policy_rule("PO009", "or-shaped-route", Severity.WARNING)
def or_shaped_route(skill: Skill, policy: Policy) -> Iterator[Finding]:
    """A route holds two independent judgments."""
    from skillvet.language.routes.separation import find_split

    for route in policy.routes:
        if split := find_split(route.wording):
            signals = "; ".join(f"{signal.name} ({signal.evidence})" for signal in split.signals)
            first, second = split.branches
            help = f'Split it into one route for "{first}" and one for "{second}", each with its own trigger and stop.'
            yield route.finding(f"Route {route.label} looks like two routes: {signals}", help)
