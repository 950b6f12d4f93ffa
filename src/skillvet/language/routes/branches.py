"""Following one split across the fields of a route, by the words that tie each branch together."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Terms = frozenset[str]


class Option(NamedTuple):
    """One way to divide a field, and the weight of its wording alone."""

    clue: float
    left: Terms
    right: Terms
    quotes: tuple[str, str]


class Reading(NamedTuple):
    """The division of a field that best fits the split in the others."""

    option: Option
    ties: int
    """How many of its sides share words with their own branch, and hardly any with the other."""


class _Branches(NamedTuple):
    first: Terms
    second: Terms


_MOST_TIES_COUNTED = 3


def follow(options: Mapping[str, Sequence[Option]], seed_field: str, seed: Option) -> dict[str, Reading]:
    """Divide every field so as to agree with the seed. The second pass lets a later field inform an earlier one."""
    chosen = {seed_field: seed}
    for _ in range(2):
        for field, candidates in options.items():
            if field != seed_field and candidates:
                branches = _branches(chosen, without=field)
                chosen[field] = max(candidates, key=lambda option: _fit(option, branches))
    return {field: Reading(option, _ties(option, _branches(chosen, without=field))) for field, option in chosen.items()}


def _branches(chosen: Mapping[str, Option], without: str) -> _Branches:
    others = [option for field, option in chosen.items() if field != without]
    first = frozenset().union(*(option.left for option in others))
    second = frozenset().union(*(option.right for option in others))
    return _Branches(first - second, second - first)


def _agreement(option: Option, branches: _Branches) -> tuple[int, int, int]:
    """The words that tie the left side to the first branch, the right to the second, and either to the wrong one."""
    left, right = option.left - option.right, option.right - option.left
    crossed = len(left & branches.second) + len(right & branches.first)
    return len(left & branches.first), len(right & branches.second), crossed


def _fit(option: Option, branches: _Branches) -> float:
    left, right, crossed = _agreement(option, branches)
    return 2 * option.clue + min(left, right, _MOST_TIES_COUNTED) + (left + right - crossed) / 2


def _ties(option: Option, branches: _Branches) -> int:
    left, right, crossed = _agreement(option, branches)
    if left + right <= 2 * crossed:
        return -1 if crossed else 0
    return bool(left) + bool(right)
