"""Which sources a task is about: BM25F over name, description and triggers, with the body to break ties."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from skillvet.registry.compiled import Compiled
from skillvet.registry.terms import field_of, keywords_of, stems_of, words_of

_FIELDS = {"name": 3.0, "description": 1.5, "triggers": 1.0, "body": 0.3}
_BODY_TERMS = 250
_SATURATION = 1.5
_LENGTH_EFFECT = 0.5
_LEAST_SHARE_OF_BEST = 0.3
_LEAST_SHARE_OF_TASK = 0.15


class Match(NamedTuple):
    position: int
    score: float
    evidence: dict[str, list[str]]
    """The task's words that each field holds."""


def index(source: Compiled, text: str) -> list[str]:
    """A document's section has no description and no triggers, so its rules stand in for them."""
    rules = " ".join(rule[0] for rule in source.rules)
    if source.is_document:
        return [field_of(source.description), field_of(rules), "", ""]
    return [
        field_of(source.name),
        field_of(source.description),
        field_of(" ".join(source.triggers)),
        keywords_of(text, _BODY_TERMS),
    ]


def rank(task: str, indexes: Sequence[Sequence[str]]) -> list[Match]:
    """The relevant sources, best first. Equals keep their order of priority."""
    words = words_of(task)
    terms = dict(zip(stems_of(words), words, strict=True))
    scores, stated = [0.0] * len(indexes), [0.0] * len(indexes)
    evidence: dict[int, dict[str, list[str]]] = {}
    averages = [
        sum(len(fields[at]) for fields in indexes) / (sum(len(fields[at]) > 2 for fields in indexes) or 1) or 1
        for at in range(len(_FIELDS))
    ]
    whole = 0.0
    for term, word in terms.items():
        needle = f" {term} "
        holders = {number: fields for number, fields in enumerate(indexes) if any(needle in field for field in fields)}
        stating = sum(any(needle in field for field in fields[:-1]) for fields in holders.values())
        spread = stating + (len(holders) - stating) / 3
        rarity = log(1 + (len(indexes) - spread + 0.5) / (spread + 0.5))
        whole += min(rarity, log(1 + len(indexes) / 1.5))
        for number, fields in holders.items():
            frequency = 0.0
            for (name, weight), field, average in zip(_FIELDS.items(), fields, averages, strict=True):
                if found := field.count(needle):
                    frequency += weight * found / (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * len(field) / average)
                    evidence.setdefault(number, {}).setdefault(name, []).append(word)
            scores[number] += rarity * frequency / (_SATURATION + frequency)
            stated[number] += rarity * any(needle in field for field in fields[:-1])
    floor = max(scores, default=0) * _LEAST_SHARE_OF_BEST
    relevant = (
        number for number in evidence if scores[number] >= floor and stated[number] > whole * _LEAST_SHARE_OF_TASK
    )
    return [
        Match(number, scores[number], evidence[number]) for number in sorted(relevant, key=lambda at: (-scores[at], at))
    ]
