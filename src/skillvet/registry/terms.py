"""Text as stemmed search terms."""

import re
from collections import Counter
from functools import cache
from typing import Any

_WORD = re.compile(r"\.net\b|[^\W_]+(?:\+\+|#(?!\w))?")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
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


def words_of(text: str) -> list[str]:
    """`OpenAPI` and `useEffect` count whole, and `CodeTour` also by its parts."""
    words = _WORD.findall(text.lower())
    words += [
        part.lower() for word in re.findall(r"\b[A-Za-z]++", text) if _HUMP.search(word) for part in _HUMP.split(word)
    ]
    return [word for word in words if word not in _STOP_WORDS and len(word) < 40]


def stems_of(words: list[str]) -> list[str]:
    stems: list[str] = _stemmer().stemWords(words)
    return stems


def field_of(text: str) -> str:
    """Terms with two spaces between them, so that `str.count` finds each. This is far cheaper to load than a table."""
    return f" {'  '.join(stems_of(words_of(text)))} "


def keywords_of(text: str, most: int) -> str:
    """The same for a long text: its commonest terms, each up to three times."""
    counts = Counter(word for word in _WORD.findall(text.lower()) if word not in _STOP_WORDS and 1 < len(word) < 40)
    common = counts.most_common(most)
    stems = stems_of([word for word, _ in common])
    return f" {'  '.join(stem for stem, (_, number) in zip(stems, common, strict=True) for _ in range(min(3, number.bit_length())))} "


@cache
def _stemmer() -> Any:
    from Stemmer import Stemmer  # type: ignore[import-not-found]

    return Stemmer("english")
