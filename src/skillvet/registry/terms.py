"""Text as stemmed search terms."""

import re
from collections import Counter
from functools import cache
from typing import Any

_WORD = re.compile(r"\.(?:NET|net|Net)\b|[^\W_]+(?:\+\+|#(?!\w))?")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_LONGEST_WORD = 40
_STOP_WORDS = frozenset(
    """a about after all also am an and any are as at be because been before being between both but by can could d
    did do does doing don each even every few for from get gets give go got had has have he her here his how i
    if in into is it its just keep keeps know let like ll look m make makes many may me more most much must my
    need needs no not now of off on one only or other our ours out over own please put re really s same see set
    she should so some something such t take tell than that the their them then there these they thing things
    this those through to too under up us use used user users uses using ve very via want wants was way we were
    what whatever when whenever where whether which while who why will with without would you your skill skills
    help helps ask asks""".split()
)
# Names for one subject that no stemmer joins.
_KIN = tuple(
    group.split()
    for group in """auth authentication authn login logon signin jwt oauth sso password, db database, k8s kubernetes,
    doc documentation, config configuration, repo repository, dep dependency, perf performance, a11y accessibility,
    i18n internationalization localization, js javascript, ts typescript, postgres postgresql""".split(",")
)


def words_of(text: str) -> Counter[str]:
    """`CodeTour` counts whole, and by its parts."""
    words: Counter[str] = Counter()
    for typed, number in Counter(_WORD.findall(text)).items():
        if typed[-1] == "s" and len(typed) > 2 and typed[:-1].isupper():  # The stemmer leaves `PRs` and `JWTs` alone.
            typed = typed[:-1]
        parts = [] if typed[1:].islower() else _HUMP.split(typed)
        for word in map(str.lower, [typed, *parts] if len(parts) > 1 else [typed]):
            if word not in _STOP_WORDS and len(word) < _LONGEST_WORD:
                words[word] += number
    return words


def stems_of(words: list[str]) -> list[str]:
    stems: list[str] = _stemmer().stemWords(words)
    return stems


def kin_of(term: str) -> list[tuple[str, str]]:
    """The other terms for the same subject, each with its word."""
    return [pair for group in _kin_terms() if term in group for pair in group.items() if pair[0] != term]


@cache
def _kin_terms() -> list[dict[str, str]]:
    return [dict(zip(stems_of(group), group, strict=True)) for group in _KIN]


@cache
def _stemmer() -> Any:
    from Stemmer import Stemmer  # type: ignore[import-not-found]

    return Stemmer("english")
