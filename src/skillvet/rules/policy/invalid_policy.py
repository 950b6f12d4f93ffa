from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Fix, Severity
from skillvet.core.wording import is_typo, letters, shorten
from skillvet.model.policy import Policy
from skillvet.model.skill import Skill
from skillvet.parse.node import spell_path
from skillvet.rules.definition import policy_rule

_PROSE = ("question", "trigger", "method_step", "artifacts", "separate_when")


@policy_rule("PO002", "invalid-policy", Severity.ERROR)
def invalid_policy(skill: Skill, policy: Policy) -> Iterator[Finding]:
    """The policy breaks the version 2 schema."""
    taken = set()
    for path, kind, message, help, intended in policy.breaches:
        node, route = policy.root.at(path), policy.route_at(path)
        is_stop = path[2:] == ("stop",) and (kind in ("missing", "blank") or node.value is None)
        is_path = len(path) == 4 and path[2] == "references" and isinstance(node.value, str)
        if route and (is_stop or is_path):
            continue  # These have rules of their own.
        span = node.key if kind == "unknown" else node.span
        fix = None
        # Renaming two keys to one would break the JSON.
        if intended and (path[:-1], intended) not in taken:
            taken.add((path[:-1], intended))
            fix = Fix(span.start, span.end, f'"{intended}"', is_typo(str(path[-1]), intended))
        subject = spell_path(path[2:] if route else path)
        yield Finding(span, message, help, fix, route.id if route else "", subject)
    yield from _placeholders(policy)


def _placeholders(policy: Policy) -> Iterator[Finding]:
    """A placeholder satisfies the schema, and leaves the field as empty as before."""
    from skillvet.language.routes.conditions import is_placeholder

    exemption = policy.root.fields.get("exemption")
    places = [("", "exemption." + key, node) for key, node in (exemption.fields if exemption else {}).items()]
    places += [(route.id, key, route.field(key)) for route in policy.routes for key in _PROSE]
    for route_id, name, value in places:
        for node in value.items or [value]:
            # "None" is a real answer to when the work is handed off.
            is_answer = name == "separate_when" and letters(node.text) in ("none", "na", "notapplicable")
            if node.text.strip() and is_placeholder(node.text) and not is_answer:
                message = f'`{shorten(name)}` is still a placeholder: "{shorten(node.text)}"'
                yield Finding(node.span, message, "Write the real text.", route=route_id, subject=name)
