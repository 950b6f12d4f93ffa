"""A package's routes, as a coverage table and as a Mermaid graph."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from skillvet.core.escape import inert, visible
from skillvet.core.wording import count
from skillvet.model.policy import Route
from skillvet.model.skill import Skill

# Inside a word, `_` is no emphasis.
_MARKUP = r"[\\|<\[`*~&$]|(?<![^\W_])_|_(?![^\W_])"


def table(skills: Sequence[Skill]) -> str:
    rows = ["| Skill | Routes | References | Shape |", "| --- | --- | --- | --- |"]
    for skill in skills:
        routes = ", ".join(route.id for route in _routes(skill)) or "none"
        routed = len(_routed(skill).keys() & set(skill.reference_paths))
        references = (
            f"{routed} of {len(skill.reference_paths)} routed" if skill.has_policy else str(len(skill.reference_paths))
        )
        cells = (re.sub(_MARKUP, r"\\\g<0>", cell) for cell in (skill.name, routes, references, _shape(skill)))
        rows.append(inert(f"| {' | '.join(cells)} |"))
    return "\n".join([*rows, ""])


def mermaid(skills: Sequence[Skill]) -> str:
    lines = ["flowchart LR"]
    for number, skill in enumerate(skill for skill in skills if skill.policy):
        lines += [
            f"  subgraph s{number}[{_label(skill.name)}]",
            *(f"    {line}" for line in _graph(skill, f"s{number}")),
            "  end",
        ]
    return "\n".join([*lines, ""])


def _graph(skill: Skill, prefix: str) -> Iterator[str]:
    routed = _routed(skill)
    nodes = {path: f"{prefix}f{index}" for index, path in enumerate(dict.fromkeys([*routed, *skill.reference_paths]))}
    for path, node in nodes.items():
        remark = " (missing)" if path not in skill.reference_paths else "" if path in routed else " (in no route)"
        yield f"{node}[{_label(path.removeprefix('references/') + remark)}]"
    for route in _routes(skill):
        yield f"{prefix}r{route.index}([{_label(route.id)}])"
        for position, path in enumerate(route.paths, 1):
            order = f"|{position}|" if route.is_listed and len(route.paths) > 1 else ""
            yield f"{prefix}r{route.index} -->{order} {nodes[path]}"


def _label(text: str) -> str:
    return '"' + re.sub(r"[^\w .()/-]", lambda match: f"#{ord(match[0])};", visible(text) or "?") + '"'


def _routes(skill: Skill) -> list[Route]:
    return skill.policy.routes if skill.policy else []


def _routed(skill: Skill) -> Counter[str]:
    return Counter(path for route in _routes(skill) for path in route.paths)


def _shape(skill: Skill) -> str:
    routes = _routes(skill)
    if not routes:
        return (
            "unusable policy" if skill.has_policy else "no policy" if skill.reference_paths else "no packaged reference"
        )
    if len(routes) == 1 == len(routes[0].paths):
        return "singleton"
    kinds = Counter(
        "singleton" if len(route.paths) < 2 else "listed set" if route.is_listed else "any-order set"
        for route in routes
    )
    shared = sum(number > 1 for number in _routed(skill).values())
    parts = [count(number, kind) for kind, number in sorted(kinds.items(), reverse=True)]
    return ", ".join(parts + [count(shared, "shared reference")] * bool(shared))
