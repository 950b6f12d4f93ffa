"""The gate against an oracle that is written from the contract, and shares no code with it."""

import re
from copy import deepcopy
from graphlib import CycleError, TopologicalSorter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from skillvet.gate import Basis, Contract, Exemption, Gate, Refusal, RouteTerms

PATHS = "abcde"


def gate_of(**routes):
    """`A=("listed", "ab")` is a route A of the paths a and b."""
    terms = {
        id: RouteTerms(id, "q", "t", "m", tuple(paths), order, ("a",), "s", "w")
        for id, (order, paths) in routes.items()
    }
    return Gate(Contract("demo", None, terms))


def after(gate, steps):
    for route, path in steps.split():
        gate = gate.load(route, path, "seen")
    return gate


def basis_of(paths):
    return [Basis(path, "t", "r", "a") for path in paths]


def is_sound_judgment(routes, history, basis, exemption):
    read = sorted(path for _, path in history)
    if exemption:
        texts = [exemption.reason, *exemption.evidence]
        return not read and not basis and len(texts) > 1 and all(map(str.split, texts))
    return (
        bool(read)
        and read == sorted({path for route, _ in history for path in routes[route][1]})
        and read == sorted(one.path for one in basis)
        and all(text.split() for one in basis for text in (one.trigger, one.applied_rule, one.artifact))
    )


def load_verdict(routes, history, route, path, reason):
    """None where selected orders contradict each other, since no load can then keep them all."""
    read = {one for _, one in history}
    if route not in routes or path not in routes[route][1] or path in read or not reason.split():
        return False

    def unread(id):
        return [one for one in routes[id][1] if one not in read] if routes[id][0] == "listed" else []

    if path in unread(route)[1:]:
        return False
    orders = [unread(id) for id, _ in history]
    if not any(path in order[1:] for order in orders):
        return True
    sorter = TopologicalSorter()
    for order in orders:
        for index, one in enumerate(order):
            sorter.add(one, *order[:index])
    try:
        sorter.prepare()
    except CycleError:
        return None
    return False


def finish(gate):
    """Reach a judgment by doing only what each refusal says."""
    step = None
    for _ in range(100):
        try:
            if step is None:
                return gate.judge(basis_of(gate.loaded))
            gate, step = gate.load(*step, "told to"), None
        except Refusal as refusal:
            path, route = re.match(r"Load `(\w)`.* under `(\w)` first", refusal.next_step).groups()
            step = route, path
    pytest.fail("The refusals lead round in a circle")


texts = st.sampled_from(["seen"] * 6 + ["", " \n"])
paths = st.sampled_from(PATHS + "z")
policies = st.dictionaries(
    st.sampled_from("ABCD"),
    st.tuples(
        st.sampled_from(["listed", "listed", "any"]),
        st.lists(st.sampled_from(PATHS), min_size=1, max_size=4, unique=True),
    ),
    min_size=2,
)
exemptions = st.none() | st.builds(Exemption, texts, st.lists(texts, max_size=2).map(tuple))


class AnyCalls(RuleBasedStateMachine):
    @initialize(routes=policies)
    def open(self, routes):
        self.routes, self.history, self.gate = routes, [], gate_of(**routes)

    def attempt(self, step, *arguments):
        before = deepcopy(self.gate)
        try:
            following = step(*arguments)
        except Refusal as refusal:
            following, next_step = None, refusal.next_step
        assert following or next_step
        assert self.gate == before
        return following

    @rule(route=st.sampled_from("ABCDZ"), path=paths, reason=texts)
    def load(self, route, path, reason):
        following = self.attempt(self.gate.load, route, path, reason)
        assert load_verdict(self.routes, self.history, route, path, reason) in (None, bool(following))
        if following:
            self.gate = following
            self.history.append((route, path))

    @precondition(lambda self: len(self.history) < len(PATHS))
    @rule(data=st.data())
    def load_a_member(self, data):
        members = [(route, path) for route, (_, paths) in self.routes.items() for path in paths]
        self.load(*data.draw(st.sampled_from(members)), "seen")

    @rule(
        dropped=st.sets(paths, max_size=1),
        added=st.lists(st.builds(Basis, paths, texts, texts, texts), max_size=1),
        exemption=exemptions,
    )
    def judge(self, dropped, added, exemption):
        # The judged gate is not kept, so that one run tries many judgments.
        basis = basis_of(path for _, path in self.history if path not in dropped) + added
        judged = self.attempt(self.gate.judge, basis, exemption)
        assert bool(judged) == is_sound_judgment(self.routes, self.history, basis, exemption)
        if judged:
            with pytest.raises(Refusal, match="already judged"):
                judged.judge(basis, exemption)
            with pytest.raises(Refusal, match="already judged"):
                judged.load("A", "a", "seen")

    @invariant()
    def a_judgment_is_within_reach(self):
        if self.history:
            judged = finish(self.gate)
            history = [(load.route, load.path) for load in judged.loads]
            assert is_sound_judgment(self.routes, history, basis_of(judged.loaded), None)
        else:
            assert self.gate.judge(exemption=Exemption("none applies", ("the diff",))).is_judged


TestAnyCalls = AnyCalls.TestCase
TestAnyCalls.settings = settings(max_examples=150, stateful_step_count=20)


@pytest.mark.parametrize(
    "routes",
    [
        {"A": ("listed", "axy"), "B": ("listed", "byx"), "C": ("any", "cy")},
        {"A": ("listed", "axy"), "B": ("listed", "byz"), "C": ("listed", "czx")},
        {"A": ("listed", "axyz"), "B": ("listed", "bzyx"), "C": ("listed", "cz")},
    ],
)
def test_contradictory_orders_leave_no_dead_end(routes):
    """Random calls seldom select two such routes, so every state is visited here."""
    pending, seen = [gate_of(**routes)], set()
    while pending:
        gate = pending.pop()
        for route, path in ((id, one) for id in routes for one in routes[id][1]):
            try:
                following = gate.load(route, path, "seen")
            except Refusal:
                continue
            state = frozenset(following.loaded), frozenset(one.id for one in following.selected)
            if state not in seen:
                seen.add(state)
                assert finish(following).is_judged
                pending.append(following)
    assert len(seen) > 15


def test_a_shared_path_is_loaded_once_and_counts_for_both_routes():
    gate = after(gate_of(A=("listed", "ab"), B=("listed", "ac")), "Aa")
    with pytest.raises(Refusal, match=r"already loaded.*Load `c` under `B`"):
        after(gate, "Ba")
    assert after(gate, "Bc").due == {"A": ["b"]}
    assert after(gate, "Bc Ab").judge(basis_of("abc")).is_judged


def test_a_selected_order_holds_for_loads_through_other_routes():
    gate = gate_of(A=("listed", "abc"), B=("any", "cd"))
    with pytest.raises(Refusal, match="Route `A` reads `b` before `c`"):
        after(gate, "Aa Bc")
    assert not after(gate, "Aa Bd Ab Bc").due


def test_an_order_does_not_reach_back_before_its_route_was_selected():
    assert after(gate_of(A=("listed", "abc"), B=("any", "c")), "Bc Aa Ab").judge(basis_of("abc")).is_judged


def test_a_contradiction_waives_only_the_orders_that_are_part_of_it():
    gate = after(gate_of(A=("listed", "axyz"), B=("listed", "byx"), C=("listed", "cz"), D=("any", "y")), "Aa Bb Cc")
    assert after(gate, "Ax").loaded[-1] == "x"
    assert after(gate, "By").loaded[-1] == "y"
    for dodge in ("Cz", "Dy"):
        with pytest.raises(Refusal, match="Route `A` reads `x`"):
            after(gate, dodge)


def test_a_skill_without_routes_needs_no_evidence():
    assert gate_of().judge().is_judged
    with pytest.raises(Refusal, match="Record the judgment"):
        after(gate_of(), "Aa")
