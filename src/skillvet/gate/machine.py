"""The gate. It is immutable: a step returns the next gate, and a refusal leaves the caller with the one it had."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace

from skillvet.core.wording import series, shorten


class Refusal(Exception):
    """A step breaks the contract."""

    def __init__(self, reason: str, next_step: str) -> None:
        super().__init__(f"{reason}. {next_step}")
        self.reason = reason
        self.next_step = next_step


@dataclass(frozen=True)
class RouteTerms:
    """One route of a policy."""

    id: str
    question: str
    trigger: str
    method_step: str
    references: tuple[str, ...]
    read_order: str
    artifacts: tuple[str, ...]
    stop: str
    separate_when: str


@dataclass(frozen=True)
class Contract:
    """What a skill's policy asks. A skill without references has no routes, and asks nothing."""

    skill: str
    policy_sha256: str | None
    routes: Mapping[str, RouteTerms]
    exemption_when: str = ""
    exemption_evidence: tuple[str, ...] = ()


@dataclass(frozen=True)
class Load:
    route: str
    path: str
    reason: str


@dataclass(frozen=True)
class Basis:
    """How one loaded reference was applied."""

    path: str = ""
    trigger: str = ""
    applied_rule: str = ""
    artifact: str = ""


@dataclass(frozen=True)
class Exemption:
    """Why no route applies."""

    reason: str = ""
    evidence: tuple[str, ...] = ()


@dataclass(frozen=True)
class Gate:
    """One question, from its opening to its judgment."""

    contract: Contract
    loads: tuple[Load, ...] = ()
    is_judged: bool = False

    @property
    def selected(self) -> list[RouteTerms]:
        return [self.contract.routes[route] for route in dict.fromkeys(load.route for load in self.loads)]

    @property
    def loaded(self) -> list[str]:
        return [load.path for load in self.loads]

    @property
    def due(self) -> dict[str, list[str]]:
        """What each selected route still needs. A path counts for every route that lists it."""
        loaded = set(self.loaded)
        unread = {route.id: [path for path in route.references if path not in loaded] for route in self.selected}
        return {route: paths for route, paths in unread.items() if paths}

    def load(self, route: str, path: str, reason: str) -> "Gate":
        """Load one path of a route, which selects that route. Raises `Refusal`."""
        self._require_open()
        terms = self.contract.routes.get(route)
        if terms is None:
            choice = (
                f"Choose {_listed(self.contract.routes, 'or')}." if self.contract.routes else "Record the judgment."
            )
            raise Refusal(f"`{self.contract.skill}` has no route `{shorten(route)}`", choice)
        if path not in terms.references:
            raise Refusal(
                f"`{shorten(path)}` is not in route `{route}`", f"That route loads {_listed(terms.references)}."
            )
        if not reason.strip():
            raise Refusal("The load gives no reason", f"Say what you observed of this trigger: {terms.trigger}")
        if path in self.loaded:
            unread = [other for other in terms.references if other not in self.loaded]
            next_step = f"Load `{unread[0]}` under `{route}`." if unread else "Go on without loading it again."
            raise Refusal(f"`{path}` is already loaded, and counts for every route that lists it", next_step)
        self._require_order(terms, path)
        return replace(self, loads=(*self.loads, Load(route, path, reason)))

    def judge(self, basis: Sequence[Basis] = (), exemption: Exemption | None = None) -> "Gate":
        """Close the question. Raises `Refusal`."""
        self._require_open()
        if exemption is not None:
            self._require_exempt(basis, exemption)
        elif self.contract.routes and not self.loads:
            next_step = "Load the route whose trigger you observe, or give a `reference_exemption` with evidence."
            raise Refusal("No reference was loaded, and no exemption is claimed", next_step)
        else:
            for route, paths in self.due.items():
                raise Refusal(f"Route `{route}` is not complete", f"Load {_listed(paths)} under `{route}` first.")
            self._require_one_entry_each(basis)
        return replace(self, is_judged=True)

    def _require_open(self) -> None:
        if self.is_judged:
            raise Refusal("This question is already judged", "Open a new one.")

    def _require_order(self, named: RouteTerms, path: str) -> None:
        """A selected route's order cannot be dodged through another route."""
        selected = self.selected
        # Selected orders that contradict each other would block every load, so there the named one decides.
        is_decisive = named.read_order == "listed" and named in selected
        for route in (named, *selected):
            earlier = self._unread_before(route, path)
            if earlier and (route is named or not is_decisive or not self._waits_for(earlier[0], path)):
                fault = f"Route `{route.id}` reads `{earlier[0]}` before `{path}`"
                raise Refusal(fault, f"Load `{earlier[0]}` under `{route.id}` first.")

    def _waits_for(self, later: str, path: str) -> bool:
        """Whether the selected orders, taken together, put `path` before `later`."""
        selected, seen, pending = self.selected, {later}, [later]
        while pending and path not in seen:
            current = pending.pop()
            found = {earlier for route in selected for earlier in self._unread_before(route, current)} - seen
            seen |= found
            pending += found
        return path in seen

    def _unread_before(self, route: RouteTerms, path: str) -> list[str]:
        if route.read_order != "listed" or path not in route.references:
            return []
        loaded = set(self.loaded)
        return [earlier for earlier in route.references[: route.references.index(path)] if earlier not in loaded]

    def _require_exempt(self, basis: Sequence[Basis], exemption: Exemption) -> None:
        if self.loads:
            raise Refusal(
                "An exemption cannot follow a load", "Give a `reference_basis` entry for each loaded path instead."
            )
        if basis:
            raise Refusal("A judgment has a `reference_basis` or an exemption, never both", "Leave out the basis.")
        if not exemption.reason.strip():
            raise Refusal("The exemption gives no reason", "Say why no route's trigger applies.")
        if not exemption.evidence or not all(fact.strip() for fact in exemption.evidence):
            wanted = "; ".join(fact.rstrip(".") for fact in self.contract.exemption_evidence)
            raise Refusal("The exemption lacks evidence", f"Give: {wanted or 'the facts that you observed'}.")

    def _require_one_entry_each(self, basis: Sequence[Basis]) -> None:
        entries = Counter(entry.path for entry in basis)
        for path, number in entries.items():
            if not path.strip():
                raise Refusal("An entry of the basis has no `path`", "Name the loaded path that it is about.")
            if path not in self.loaded:
                raise Refusal(f"The basis cites `{shorten(path)}`, which was not loaded", "Load it, or drop the entry.")
            if number > 1:
                raise Refusal(f"The basis has {number} entries for `{path}`", "Merge them into one.")
        if missing := [path for path in self.loaded if path not in entries]:
            next_step = "Add an entry with `path`, `trigger`, `applied_rule` and `artifact` for each."
            raise Refusal(f"The basis has no entry for {_listed(missing)}", next_step)
        for entry in basis:
            if blank := [field.name for field in fields(Basis) if not getattr(entry, field.name).strip()]:
                raise Refusal(f"The entry for `{entry.path}` has no {_listed(blank, 'or')}", "Say how it was applied.")


def _listed(names: Iterable[str], conjunction: str = "and") -> str:
    return series((f"`{name}`" for name in names), conjunction)
