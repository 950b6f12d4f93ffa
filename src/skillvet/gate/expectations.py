"""A judgment that the gate has accepted, compared with a fixture."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from skillvet.core.diagnostic import Finding, RuleInfo
from skillvet.core.source import Span
from skillvet.gate.machine import Gate
from skillvet.gate.trace import Fixture, JudgmentEvent
from skillvet.rules.trace import UNEXPECTED_ROUTE, UNEXPECTED_TERMS


def compare(
    fixture: Fixture, gate: Gate, judgment: JudgmentEvent, loads: list[Span], end: Span
) -> Iterator[tuple[RuleInfo, Finding]]:
    """`loads` holds the trace's line for each of the gate's loads, and `end` the judgment's."""
    if fixture.skill not in (None, gate.contract.skill):
        routing = [
            Finding(end, f"The judgment is by `{gate.contract.skill}`, not `{fixture.skill}`", "Use that skill.")
        ]
    elif not gate.loads and (due := fixture.routes or fixture.paths):
        routing = [Finding(end, f"An exemption is claimed where `{due[0]}` was due", "Its trigger was there; load it.")]
    else:
        routing = list(_wrong_routes(fixture, gate, loads, end)) or list(_wrong_paths(fixture, gate, loads, end))
    yield from ((UNEXPECTED_ROUTE, finding) for finding in routing)
    yield from ((UNEXPECTED_TERMS, finding) for finding in _wrong_terms(fixture, judgment, end))


def _wrong_routes(fixture: Fixture, gate: Gate, loads: list[Span], end: Span) -> Iterator[Finding]:
    if fixture.routes is None:
        return
    first_load = {load.route: line for load, line in reversed(list(zip(gate.loads, loads, strict=True)))}
    for route, line in first_load.items():
        if route not in fixture.routes:
            help = "Select only the routes whose trigger is observed."
            yield Finding(line, f"Route `{route}` is selected, and the fixture does not expect it", help)
    # A route whose every path came with other expected routes has nothing left to be selected through.
    covered = {load.path for load in gate.loads if load.route in fixture.routes}
    for route in dict.fromkeys(fixture.routes):
        terms = gate.contract.routes.get(route)
        if terms is None:
            yield Finding(
                end, f"The fixture expects route `{route}`, which the policy does not have", "Correct the fixture."
            )
        elif route not in first_load and not covered.issuperset(terms.references):
            yield Finding(end, f"Route `{route}` is expected, and was never selected", f"Its trigger: {terms.trigger}")


def _wrong_paths(fixture: Fixture, gate: Gate, loads: list[Span], end: Span) -> Iterator[Finding]:
    if fixture.paths is None:
        return
    for path, line in zip(gate.loaded, loads, strict=True):
        if path not in fixture.paths:
            yield Finding(
                line, f"`{path}` is loaded, and the fixture does not expect it", "Check the route, or the fixture."
            )
    for path in dict.fromkeys(fixture.paths):
        if path not in gate.loaded:
            yield Finding(end, f"`{path}` is expected, and was never loaded", "Check the route, or the fixture.")


def _wrong_terms(fixture: Fixture, judgment: JudgmentEvent, end: Span) -> Iterator[Finding]:
    said = "\n".join(_plain(text) for text in _texts(judgment.model_dump(exclude={"event"})))

    def holds(term: str) -> bool:
        """From the start of a word, so that `plan` finds "planned" and not "explanation"."""
        plain = _plain(term)
        start = r"(?<![a-z0-9])" if re.match("[a-z0-9]", plain) else ""
        return bool(re.search(start + re.escape(plain), said))

    for term in fixture.must_contain:
        if not holds(term):
            yield Finding(
                end, f'The judgment does not say "{term}"', "The method step, the artifact or the stop may be missed."
            )
    for term in filter(holds, fixture.must_not_contain):
        yield Finding(end, f'The judgment says "{term}"', "It may have absorbed work that `separate_when` hands off.")


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def _texts(value: Any) -> Iterator[str]:
    """A file's name is no evidence that it was applied, so paths are left out."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([item for key, item in value.items() if key != "path"])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)
