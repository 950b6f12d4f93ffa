import re
from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.model.files import POLICY_FILE
from skillvet.model.policy import Policy
from skillvet.model.skill import Skill
from skillvet.parse.markdown.blocks import Block, walk
from skillvet.rules.definition import policy_rule

_WORD = re.compile(r"`?[\w.-]*\w`?")
_DISPATCH = re.compile(r"\b(?:when|whenever|if)\b|->|→|=>|^\W*for\b", re.IGNORECASE)


@policy_rule("SK016", "duplicate-route-table", Severity.WARNING)
def duplicate_route_table(skill: Skill, policy: Policy) -> Iterator[Finding]:
    """SKILL.md repeats the policy's routing."""
    if not skill.body:
        return
    # An id that is an ordinary word counts only as code.
    ids = {f"`{route.id}`" for route in policy.routes} | {route.id for route in policy.routes if "-" in route.id}
    files = {path.rpartition("/")[2] for route in policy.routes for path in route.paths}
    mentioned = set(_WORD.findall(skill.body.source.text, skill.body.start))
    if ids.isdisjoint(mentioned) and files.isdisjoint(word.strip("`") for word in mentioned):
        return
    for block in skill.body.blocks:
        if block.kind == "table" or block.kind.endswith("_list"):
            rows = (
                [row for body in block.children[1:] for row in body.children]
                if block.kind == "table"
                else block.children
            )
            routing = sum(_routes(row, ids, files, len(policy.routes)) for row in rows)
            if routing >= min(2, len(policy.routes)) and routing * 2 >= len(rows):
                message = f"This {'table' if block.kind == 'table' else 'list'} repeats the routing in {POLICY_FILE}"
                yield Finding(block.span, message, "Two copies drift apart. Link to the policy instead.", subject="")


def _routes(row: Block, ids: set[str], files: set[str], routes: int) -> bool:
    text = " ".join(block.inline.content for block in walk([row]) if block.inline)
    words = set(_WORD.findall(text))
    names_route = not ids.isdisjoint(words)
    names_file = not files.isdisjoint(word.strip("`") for word in words)
    if row.kind == "tr" or (names_route and names_file):
        return names_route or names_file
    return routes > 1 and (names_route or (names_file and bool(_DISPATCH.search(text))))
