"""Whether one route is really two, by the six separation signals of the routing contract.

Each field proposes ways to divide itself, weighed by their wording. The strongest are followed through the other
fields, and the route is OR-shaped when one of them gathers enough weight from two signals or more. Hollow
fields add to that weight, but are no signal. Where no wording gives a split away, the shape of the route still may.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from skillvet.language.routes import clues, hollow
from skillvet.language.routes.branches import Option, Reading, Tie, follow
from skillvet.language.routes.cuts import Cut, cuts_of
from skillvet.language.routes.questions import Choice, choice_in, question_clue
from skillvet.language.routes.seams import recurring_seams
from skillvet.language.routes.text import RouteText
from skillvet.language.routes.words import quote, terms_of

QUESTION = "different core question"
TRIGGER = "independently observable trigger"
ARTIFACT = "independently useful output artifact"
STOP = "different falsifier or stop condition"
OWNER = "different owner or downstream handoff"
COMPLETION = "either judgment can complete without the other"
_SIGNALS = (QUESTION, TRIGGER, ARTIFACT, STOP, OWNER, COMPLETION)

_ENOUGH = 3.0
_FAIR = 0.75
_DISPATCH_WEIGHT = 2.0
_STRONG_WORDING = 2.0
_TWO_PARTS_WEIGHT = 0.75
_MOST_HOLLOW = 2.0
_CLEARLY_HOLLOW = 1.0
_LONGEST_ANSWER = 3
_LEAST_SIGNAL = 0.25
_TIE_WEIGHTS = {Tie.CROSSED: -0.25, Tie.NEITHER: 0.0, Tie.ONE: 0.25, Tie.BOTH: 0.75, Tie.FIRM: 0.75}
_MOST_ARTIFACTS = 16
_LONGEST_ARTIFACT = 300
_MOST_SEEDS = 3
_SHORT_QUOTATION = 40


class Signal(NamedTuple):
    name: str
    evidence: str
    """One or two short quotations from the route, each in its own quotation marks."""


class Split(NamedTuple):
    signals: tuple[Signal, ...]
    branches: tuple[str, str]


class _Case(NamedTuple):
    """The case for one split."""

    weights: dict[str, float]
    readings: dict[str, Reading]
    dispatch: str | None
    umbrella: float
    """What a question too general to hold the route together adds, without being a signal."""
    paperwork: float
    """The same for the other fields."""

    @property
    def weight(self) -> float:
        hollowness = min(self.umbrella + self.paperwork, _MOST_HOLLOW)
        return sum(self.weights.values()) + hollowness - (_TWO_PARTS_WEIGHT if self.may_be_two_parts else 0)

    @property
    def may_be_two_parts(self) -> bool:
        """The parts of one question also recur across fields, but they have one trigger and one stop."""
        if self.umbrella + self.paperwork >= _CLEARLY_HOLLOW:
            return False
        if self.clue(TRIGGER) >= clues.SLIGHT and self.readings[TRIGGER].tie == Tie.FIRM:
            return False
        return self.clue(STOP) < clues.SLIGHT and max(map(self.clue, _SIGNALS)) < _STRONG_WORDING

    def clue(self, name: str) -> float:
        return self.readings[name].option.clue if name in self.readings else 0

    @property
    def signals(self) -> list[str]:
        return [name for name in _SIGNALS if self.weights.get(name, 0) >= _LEAST_SIGNAL]


def find_split(route: RouteText) -> Split | None:
    """The two routes that this one should become, if two or more separation signals say so."""
    cuts = {
        QUESTION: cuts_of(route.question),
        TRIGGER: cuts_of(route.trigger),
        COMPLETION: cuts_of(route.method_step),
        STOP: cuts_of(route.stop),
    }
    choice = choice_in(route.question, cuts[QUESTION])
    umbrella = 0 if cuts[QUESTION] else hollow.question_weight(route)
    paperwork = hollow.paperwork_weight(route)
    case = max(_cases(route, cuts, choice, umbrella, paperwork), key=lambda case: case.weight, default=None)
    if case is None or case.weight < _ENOUGH:
        return _split_by_shape(route, cuts, choice, umbrella + paperwork)
    # The question names a branch best; failing that, the first field that is clearly divided.
    named = [name for name in case.signals if name in case.readings]
    clearest = next((name for name in named if case.weights[name] >= _FAIR), named[0])
    first, second = case.readings[clearest].option.quotes
    return Split(tuple(Signal(name, _evidence(case, name)) for name in case.signals), (quote(first), quote(second)))


def _split_by_shape(route: RouteText, cuts: dict[str, list[Cut]], choice: Choice, hollowness: float) -> Split | None:
    seams = recurring_seams(list(cuts.values()), route.artifacts[:_MOST_ARTIFACTS], choice, hollowness)
    if seams is None:
        return None
    sides = {name: (seam.left.text, seam.right.text) for name, seam in zip(cuts, seams, strict=True) if seam}
    first, second = next(iter(sides.values()))
    signals = tuple(Signal(name, _quotations(sides[name])) for name in _SIGNALS if name in sides)
    return Split(signals, (quote(first), quote(second)))


def _cases(
    route: RouteText, cuts: dict[str, list[Cut]], choice: Choice, umbrella: float, paperwork: float
) -> Iterator[_Case]:
    options = {
        QUESTION: _options(cuts[QUESTION], question_clue),
        STOP: _options(cuts[STOP], clues.stop_clue),
        TRIGGER: _options(cuts[TRIGGER], clues.trigger_clue),
        ARTIFACT: _artifact_options(route.artifacts),
        COMPLETION: _options(cuts[COMPLETION], clues.method_clue),
    }
    dispatch = next(filter(None, map(clues.dispatch_words, (route.stop, route.method_step, route.question))), None)
    seeds = _seeds(options, least=_LEAST_SIGNAL if dispatch or umbrella else _FAIR)
    if not seeds:
        return
    options[OWNER] = _options(cuts_of(route.separate_when), clues.handoff_clue)
    for name, seed in seeds:
        readings = follow(options, name, seed)
        weights = {name: _weigh(name, reading) for name, reading in readings.items()}
        if dispatch:
            weights[COMPLETION] = _DISPATCH_WEIGHT
        case = _Case(weights, readings, dispatch, umbrella, paperwork)
        if len(case.signals) > 1 and _starts_apart(case) and not _answers_one_question(case, choice):
            yield case


def _seeds(options: dict[str, list[Option]], least: float) -> list[tuple[str, Option]]:
    best = [(name, max(found, key=lambda option: option.clue)) for name, found in options.items() if found]
    return sorted((seed for seed in best if seed[1].clue >= least), key=lambda seed: -seed[1].clue)[:_MOST_SEEDS]


def _weigh(name: str, reading: Reading) -> float:
    option, tie = reading
    if name == OWNER:
        # Any route may hand several neighbouring matters off. It counts in full only when they are its own branches.
        return option.clue if tie in (Tie.BOTH, Tie.FIRM) else 0 if tie == Tie.CROSSED else _LEAST_SIGNAL
    # Artifacts come as a list, so they have no wording to show that they are parallel.
    share = 1 if option.parallel or name == ARTIFACT else 0.3
    return option.clue + share * _TIE_WEIGHTS[tie]


def _starts_apart(case: _Case) -> bool:
    """Two stops with an artifact each may be two outcomes. Two routes also differ in what starts or steers them."""
    if case.umbrella and case.clue(ARTIFACT) == clues.BY_KIND:
        return True
    steering = sum(case.weights.get(name, 0) for name in (QUESTION, TRIGGER, OWNER, COMPLETION))
    return steering + max(case.umbrella, case.paperwork) / 2 >= _FAIR


def _answers_one_question(case: _Case, choice: Choice) -> bool:
    """The answers to "A or B?" recur across fields just as two routes do, but share one trigger and one method."""
    if choice == Choice.NONE or case.clue(QUESTION) > 1:
        return False
    trigger, method = case.weights.get(TRIGGER, 0), case.weights.get(COMPLETION, 0)
    if choice == Choice.CLEAR:
        return min(trigger, method) < 1
    return trigger < 1 and method < _FAIR and not _sets_two_tasks(case)


def _sets_two_tasks(case: _Case) -> bool:
    """Answers are short, and something weighs one against the other. Here neither holds."""
    if QUESTION not in case.readings or case.paperwork < _FAIR:
        return False
    option = case.readings[QUESTION].option
    return min(len(option.left - option.right), len(option.right - option.left)) > _LONGEST_ANSWER


def _evidence(case: _Case, name: str) -> str:
    if name == COMPLETION and case.dispatch:
        return f'"{case.dispatch}"'
    return _quotations(case.readings[name].option.quotes)


def _quotations(texts: tuple[str, str]) -> str:
    return " and ".join(f'"{quote(text, _SHORT_QUOTATION)}"' for text in texts)


def _options(cuts: list[Cut], clue: Callable[[Cut], float]) -> list[Option]:
    return [
        Option(weight, weight >= clues.SLIGHT, cut.left.terms, cut.right.terms, (cut.left.text, cut.right.text))
        for cut in cuts
        if (weight := clue(cut))
    ]


def _artifact_options(artifacts: Sequence[str]) -> list[Option]:
    texts = [artifact[:_LONGEST_ARTIFACT] for artifact in artifacts[:_MOST_ARTIFACTS]]
    terms = [terms_of(text) for text in texts]
    if alternatives := clues.alternative_artifacts(texts):
        weight, first, second = alternatives
        return [Option(weight, True, terms[first], terms[second], (texts[first], texts[second]))]
    none: frozenset[str] = frozenset()
    return [
        Option(0, False, none.union(*terms[:at]), none.union(*terms[at:]), (texts[0], texts[at]))
        for at in range(1, len(texts))
    ]
