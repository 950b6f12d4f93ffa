"""How often `or-shaped-route` is right: on labelled routes, on correct real ones, and on real ones joined in pairs.

    python benchmarks/route_accuracy.py LABELLED.jsonl ROUTED_PACKAGE [--skip-held-out]

A labelled row is {"label": "single" | "or-shaped", "difficulty": "plain" | "subtle", "route": {...}}. Every third row
of each label and difficulty is held out: pass --skip-held-out while tuning.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from itertools import permutations, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from skillvet.language.routes.conditions import is_placeholder, unobservable
from skillvet.language.routes.overlap import find_overlaps
from skillvet.language.routes.separation import find_split
from skillvet.language.routes.sources import source_shaped
from skillvet.language.routes.text import RouteText


class Wording(NamedTuple):
    """How two routes are made one: `{a}` is the first text without its full stop, `{b}` the second in lower case."""

    template: str
    fields: tuple[str, ...] = ("question", "trigger", "stop", "artifacts")
    shuffled: bool = False


WORDINGS = {
    "or": Wording("{a}, or {b}"),
    "alternatively": Wording("{a}; alternatively, {b}"),
    "second sentence": Wording("{A} {B}"),
    "semicolon": Wording("{a}; {b}"),
    "and also": Wording("{a}, and also {b}"),
    "slash": Wording("{a} / {b}"),
    "and": Wording("{a}, and {b}"),
    "or, order varies by field": Wording("{a}, or {b}", shuffled=True),
    "or, question and trigger only": Wording("{a}, or {b}", ("question", "trigger")),
    "or, question and stop only": Wording("{a}, or {b}", ("question", "stop")),
    "or, all but the question": Wording("{a}, or {b}", ("trigger", "stop", "artifacts")),
}


def route_text(route: dict[str, Any]) -> RouteText:
    values: dict[str, Any] = {field: route[field] for field in RouteText._fields if field in route}
    return RouteText(**values)._replace(artifacts=tuple(route["artifacts"]), references=tuple(route["references"]))


def join(first: RouteText, second: RouteText, wording: Wording) -> RouteText:
    joined: dict[str, Any] = {}
    for field in wording.fields:
        a, b = getattr(first, field), getattr(second, field)
        if field == "artifacts":
            items = (item for pair in zip_longest(a, b) for item in pair if item) if wording.shuffled else a + b
            joined[field] = tuple(dict.fromkeys(items))
            continue
        if wording.shuffled and field == "trigger":
            a, b = b, a
        joined[field] = wording.template.format(A=a, B=b, a=a.rstrip(".?"), b=b[0].lower() + b[1:])
    return first._replace(**joined)


def labelled_rows(path: Path) -> Iterator[tuple[str, str, RouteText]]:
    """Each row's part (tuning or held-out), kind and route."""
    seen: Counter[tuple[str, str]] = Counter()
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        group = row["label"], row["difficulty"]
        seen[group] += 1
        kind = "single" if row["label"] == "single" else row["difficulty"]
        yield "tuning" if seen[group] % 3 else "held-out", kind, route_text(row["route"])


def report_labelled(path: Path, part: str) -> None:
    rows = [(kind, route) for row_part, kind, route in labelled_rows(path) if row_part == part]
    total = Counter(kind for kind, _ in rows)
    flagged = Counter(kind for kind, route in rows if find_split(route))
    print(f"{part}, flagged:", ", ".join(f"{kind} {flagged[kind]}/{total[kind]}" for kind in sorted(total)))


def report_real(policies: list[list[RouteText]]) -> None:
    routes = [route for policy in policies for route in policy]
    started = time.process_time()
    counts = {
        "or-shaped": sum(find_split(route) is not None for route in routes),
        "overlapping": sum(len(list(find_overlaps(policy))) for policy in policies),
        "placeholder": sum(is_placeholder(route.stop) for route in routes),
        "unobservable": sum(bool(unobservable(r.trigger, "trigger") or unobservable(r.stop, "stop")) for r in routes),
        "source-shaped": sum(source_shaped(route) is not None for route in routes),
    }
    each = (time.process_time() - started) * 1000 / len(routes)
    print(f"{len(routes)} real routes, flagged:", ", ".join(f"{name} {count}" for name, count in counts.items()))
    print(f"  all five checks, cold: {each:.2f} ms of CPU a route")


def report_joined(policies: list[list[RouteText]]) -> None:
    pairs = [pair for policy in policies for pair in permutations(policy, 2)]
    print(f"{len(pairs)} ordered pairs of real routes of one skill, found when joined by:")
    for name, wording in WORDINGS.items():
        found = sum(find_split(join(first, second, wording)) is not None for first, second in pairs)
        print(f"  {name:32}{found:5} {found / max(len(pairs), 1):7.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("package", type=Path)
    parser.add_argument("--skip-held-out", action="store_true")
    arguments = parser.parse_args()
    policies = [
        [route_text(route) for route in json.loads(path.read_text(encoding="utf-8"))["routes"]]
        for path in sorted(arguments.package.rglob("reference-policy.json"))
    ]
    if not policies:
        parser.error(f"no reference-policy.json under {arguments.package}")
    report_real(policies)
    report_labelled(arguments.labelled, "tuning")
    if not arguments.skip_held_out:
        report_labelled(arguments.labelled, "held-out")
    report_joined(policies)


if __name__ == "__main__":
    main()
