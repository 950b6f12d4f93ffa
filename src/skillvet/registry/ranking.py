"""Which sources a task is about: BM25F over name, description and triggers, with the body at a low weight."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log
from typing import NamedTuple

from skillvet.registry.compiled import Compiled
from skillvet.registry.terms import kin_of, stems_of, words_of


class _Field(NamedTuple):
    name: str
    weight: float
    usual_length: int
    """Fixed, so that a source is indexed once and alone, whatever stands beside it."""
    length_effect: float


_FIELDS = (
    _Field("name", 4, 3, 0.3),
    _Field("description", 1.5, 28, 0.3),
    _Field("triggers", 1.5, 35, 0.3),
    _Field("body", 0.35, 800, 0.85),
)
_BODY_ALONE = 1 << 3
_MOST_TERMS = 400
_SATURATION = 4
# Among three skills, a word that two of them hold is not yet a common word.
_UNSEEN_SOURCES = 10
_KIN_WEIGHT = 0.8
_LEAST_SHARE_OF_BEST = 0.2
# Among fewer sources a chance match is rarer, so one that fits the task exactly need not hide the general ones.
_CROWD = 40
_LEAST_SCORE_A_WORD = 0.06
_MOST_WORDS_COUNTED = 7


class Match(NamedTuple):
    position: int
    score: float
    evidence: dict[str, list[str]]
    """The task's words that each field holds."""


class _Posting(NamedTuple):
    word: str
    frequency: float
    fields: int


class _Hit(NamedTuple):
    word: str
    score: float
    fields: int


def index(source: Compiled, text: str) -> str:
    """One string, which is far cheaper to load than a table.

    Each entry is ` term:`, one hex digit for the fields that hold the term, and its frequency in hundredths.
    """
    texts = source.name, source.description, " ".join(source.triggers), text.partition("\n---")[2]
    if source.is_document:  # A section has a title and rules, and nothing else.
        texts = source.description, " ".join(rule[0] for rule in source.rules), "", ""
    frequencies: defaultdict[str, float] = defaultdict(float)
    holders: Counter[str] = Counter()
    for bit, (field, words) in enumerate(zip(_FIELDS, map(words_of, texts), strict=True)):
        weight = field.weight / (1 - field.length_effect + field.length_effect * words.total() / field.usual_length)
        common = dict(words.most_common(_MOST_TERMS))
        for term, number in zip(stems_of(list(common)), common.values(), strict=True):
            frequencies[term] += weight * number
            holders[term] |= 1 << bit
    return "".join(f" {term}:{holders[term]:x}{frequency * 100:.0f}" for term, frequency in frequencies.items()) + " "


def rank(task: str, indexes: Sequence[str]) -> list[Match]:
    """The relevant sources, best first. Equals keep their order of priority."""
    words = list(words_of(task))
    terms = dict(zip(stems_of(words), words, strict=True))
    hits: defaultdict[int, list[_Hit]] = defaultdict(list)
    for term, word in terms.items():
        postings = _postings_with_kin(term, word, indexes)
        stating = sum(posting.fields != _BODY_ALONE for posting in postings.values())
        # A word that no source names itself by is seldom the point of the task.
        rarity = _rarity(stating + (len(postings) - stating) / 3, len(indexes)) * (1 if stating else 0.7)
        for position, (shown, frequency, fields) in postings.items():
            hits[position].append(_Hit(shown, rarity * frequency / (_SATURATION + frequency), fields))

    scores = {
        position: sum(hit.score for hit in found) for position, found in hits.items() if _is_enough(found, len(terms))
    }
    floor = max(
        max(scores.values(), default=0) * _LEAST_SHARE_OF_BEST * min(1, len(indexes) / _CROWD),
        _LEAST_SCORE_A_WORD * min(len(terms), _MOST_WORDS_COUNTED) * _rarity(1, len(indexes)),
    )
    relevant = sorted((position for position in scores if scores[position] >= floor), key=lambda at: (-scores[at], at))
    return [Match(position, scores[position], _evidence(hits[position])) for position in relevant]


def _postings_with_kin(term: str, word: str, indexes: Sequence[str]) -> dict[int, _Posting]:
    """A task about "login" also wants the source that describes itself by "authentication"."""
    best = _postings(term, word, indexes)
    for other_term, other_word in kin_of(term):
        for position, posting in _postings(other_term, f"{word} as {other_word}", indexes).items():
            if posting.fields != _BODY_ALONE and (position not in best or best[position].fields == _BODY_ALONE):
                best[position] = posting._replace(frequency=posting.frequency * _KIN_WEIGHT)
    return best


def _postings(term: str, word: str, indexes: Sequence[str]) -> dict[int, _Posting]:
    needle, postings = f" {term}:", {}
    for position, terms in enumerate(indexes):
        if (at := terms.find(needle)) >= 0:
            entry = terms[at + len(needle) : terms.index(" ", at + 1)]
            postings[position] = _Posting(word, int(entry[1:]) / 100, int(entry[0], 16))
    return postings


def _rarity(holders: float, sources: int) -> float:
    return log(1 + (sources + _UNSEEN_SOURCES - holders + 0.5) / (holders + 0.5))


def _is_enough(hits: list[_Hit], task_terms: int) -> bool:
    """One word in common is chance, unless the task is short and the source names itself by that word."""
    return len(hits) > 1 or (hits[0].fields != _BODY_ALONE and (task_terms <= 4 or bool(hits[0].fields & 1)))


def _evidence(hits: list[_Hit]) -> dict[str, list[str]]:
    by_field = {field.name: [hit.word for hit in hits if hit.fields >> bit & 1] for bit, field in enumerate(_FIELDS)}
    return {name: words for name, words in by_field.items() if words}
