"""Whether one route is really two, by the six separation signals of the routing contract."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from skillvet.language.routes import clues
from skillvet.language.routes.branches import Option, follow
from skillvet.language.routes.cuts import Cut, cuts_of
from skillvet.language.routes.text import RouteText
from skillvet.language.routes.words import LONGEST_FIELD, quote, terms_of

QUESTION = "different core question"
TRIGGER = "independently observable trigger"
ARTIFACT = "independently useful output artifact"
STOP = "different falsifier or stop condition"
OWNER = "different owner or downstream handoff"
COMPLETION = "either judgment can complete without the other"

_ENOUGH = 3.0
_LEAST_SIGNAL = 0.5
_TIE_WEIGHTS = {-1: -0.25, 0: 0.0, 1: 0.25, 2: 0.75}
_MOST_ARTIFACTS = 16
_LONGEST_ARTIFACT = 300
_MOST_SEEDS = 3
_SHORT_QUOTATION = 40


class Signal(NamedTuple):
    name: str
    evidence: str


class Split(NamedTuple):
    signals: tuple[Signal, ...]
    branches: tuple[str, str]


def find_split(route: RouteText) -> Split | None:
    weight, split = weigh(route)
    return split if weight >= _ENOUGH else None


def weigh(route: RouteText) -> tuple[float, Split | None]:
    question_cuts = cuts_of(route.question)
    options = {
        QUESTION: _options(question_cuts, clues.question_clue),
        STOP: _options(cuts_of(route.stop), clues.stop_clue),
        TRIGGER: _options(cuts_of(route.trigger), clues.trigger_clue),
        ARTIFACT: _artifact_options(route.artifacts),
        COMPLETION: _options(cuts_of(route.method_step), clues.method_clue),
    }
    seeds = [(name, max(found, key=lambda option: option.clue)) for name, found in options.items() if found]
    seeds = sorted((seed for seed in seeds if seed[1].clue >= 0.5), key=lambda seed: -seed[1].clue)[:_MOST_SEEDS]
    best: tuple[float, Split | None] = (0, None)
    for name, seed in seeds:
        readings = follow(options, name, seed)
        weights = {name: r.option.clue + _TIE_WEIGHTS[r.ties] for name, r in readings.items()}
        evidence = {name: _both(r.option) for name, r in readings.items()}
        for text in (route.stop, route.method_step):
            if words := clues.dispatch_words(text[:LONGEST_FIELD]):
                weights[COMPLETION] = max(weights.get(COMPLETION, 0), 1.5)
                evidence[COMPLETION] = words
        total = sum(weights.values())
        if any(map(clues.offers_choice, question_cuts)) and weights.get(QUESTION, 0) < 1.5:
            total /= 3
        signals = tuple(Signal(name, evidence[name]) for name in weights if weights[name] >= _LEAST_SIGNAL)
        if len(signals) > 1 and total > best[0]:
            best = total, Split(signals, (quote(seed.quotes[0]), quote(seed.quotes[1])))
    return best


def _both(option: Option) -> str:
    return " | ".join(quote(text, _SHORT_QUOTATION) for text in option.quotes)


def _options(cuts: list[Cut], clue: Callable[[Cut], float]) -> list[Option]:
    weighed = ((clue(cut), cut) for cut in cuts)
    return [Option(w, cut.left.terms, cut.right.terms, (cut.left.text, cut.right.text)) for w, cut in weighed if w]


def _artifact_options(artifacts: Sequence[str]) -> list[Option]:
    texts = [artifact[:_LONGEST_ARTIFACT] for artifact in artifacts[:_MOST_ARTIFACTS]]
    terms = [terms_of(text) for text in texts]
    weight, pair = clues.conditional_artifacts(texts)
    if weight:
        return [Option(weight, terms[pair[0]], terms[pair[1]], (texts[pair[0]], texts[pair[1]]))]
    none: frozenset[str] = frozenset()
    return [
        Option(0, none.union(*terms[:at]), none.union(*terms[at:]), (texts[0], texts[at]))
        for at in range(1, len(texts))
    ]
