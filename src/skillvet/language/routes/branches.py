"""Following one split across the fields of a route, by the words that tie each branch together."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

Terms = frozenset[str]

_MOST_TIES_COUNTED = 3
# Wording this clear divides a field even if it gives the branches in the other order.
_STANDS_ALONE = 1.0


class Option(NamedTuple):
    """One way to divide a field."""

    clue: float
    """The weight of its wording alone."""
    parallel: bool
    """Whether the sides stand as equals, unlike the parts of one whole ("a and b") or the items of a list."""
    left: Terms
    right: Terms
    quotes: tuple[str, str]


class Tie(Enum):
    """Which sides of a divided field share words with their own branch in the other fields."""

    CROSSED = auto()
    NEITHER = auto()
    ONE = auto()
    BOTH = auto()
    FIRM = auto()
    """Both, and by several words each."""


class Reading(NamedTuple):
    option: Option
    tie: Tie


def follow(options: Mapping[str, Sequence[Option]], seed_field: str, seed: Option) -> dict[str, Reading]:
    """Divide every field so as to agree with the seed. The second pass lets a later field inform an earlier one."""
    chosen = {seed_field: seed}
    for _ in range(2):
        for field, candidates in options.items():
            if field != seed_field and candidates:
                chosen.pop(field, None)
                if best := _best(candidates, *_branches(chosen.values())):
                    chosen[field] = best
    readings = {}
    for field, option in chosen.items():
        # Steps, artifacts and the parts of a stop run in the same order in any route: two such lists prove nothing.
        others = (o for name, o in chosen.items() if name != field and (option.parallel or o.parallel))
        readings[field] = Reading(option, _tie(option, *_branches(others)))
    return readings


def _branches(options: Iterable[Option]) -> tuple[Terms, Terms]:
    """The terms that belong to the first branch alone, and to the second alone."""
    first: Terms = frozenset()
    second: Terms = frozenset()
    for option in options:
        first |= option.left
        second |= option.right
    return first - second, second - first


def _agreement(option: Option, first: Terms, second: Terms) -> tuple[int, int, int]:
    """How many terms tie the left side to the first branch, the right to the second, and either to the wrong one."""
    left, right = option.left - option.right, option.right - option.left
    return len(left & first), len(right & second), len(left & second) + len(right & first)


def _best(candidates: Sequence[Option], first: Terms, second: Terms) -> Option | None:
    """None for a field that is not divided along this split, since a forced cut would blur the branches."""
    best = max(candidates, key=lambda option: _fit(option, first, second))
    tie = _tie(best, first, second)
    if best.clue >= _STANDS_ALONE or tie in (Tie.ONE, Tie.BOTH, Tie.FIRM) or (best.parallel and tie == Tie.NEITHER):
        return best
    return None


def _fit(option: Option, first: Terms, second: Terms) -> float:
    left, right, crossed = _agreement(option, first, second)
    ties = min(left, right, _MOST_TIES_COUNTED) + (left + right - crossed) / 2
    return 2 * option.clue + option.parallel + ties


def _tie(option: Option, first: Terms, second: Terms) -> Tie:
    left, right, crossed = _agreement(option, first, second)
    if left + right <= 2 * crossed:
        return Tie.CROSSED if crossed else Tie.NEITHER
    if min(left, right) > 1:
        return Tie.FIRM
    return Tie.BOTH if left and right else Tie.ONE
