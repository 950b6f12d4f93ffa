"""The shape of a route, whatever its wording: do its fields all fall into the same two halves?

A single route divides here and there: its trigger lists symptoms, its method steps and its stop outcomes. Two routes
divide everywhere, into halves that keep their words to themselves.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from skillvet.language.routes.cuts import Cut, Joint
from skillvet.language.routes.grammar import refers_back
from skillvet.language.routes.questions import Choice
from skillvet.language.routes.words import terms_of

# A loose joint in each of the four fields is just enough.
_ENOUGH = 4.0
_LEAST_SEAMS = 3
_LOOSE_JOINT = 1.0
_CLOSE_JOINT = 0.25
_ONLY_COMMAS = 0.5
# Symptoms, answers and outcomes come with "or", but the steps of one method do not.
_ALTERNATIVE_METHODS = 0.5
_TIE = 0.25
_CROSSING = 0.4
_LIKE_LISTS = 0.75
# A field that would fit any route has nothing to divide, and holds nothing together.
_MOST_HOLLOW = 0.75
_MOST_SHARED = 0.7
_OPENING_WORDS = 3


class Seams(NamedTuple):
    """The main division of each field that has one."""

    question: Cut | None
    trigger: Cut | None
    method: Cut | None
    stop: Cut | None


def recurring_seams(
    fields: Sequence[Sequence[Cut]], artifacts: Sequence[str], choice: Choice, hollowness: float
) -> Seams | None:
    """Where question, trigger, method and stop divide, given their cuts, if that is along one line."""
    # Most correct routes end here: their method and stop are lists of parts.
    if choice == Choice.CLEAR or sum(map(_may_divide, fields)) < _LEAST_SEAMS:
        return None
    seams = Seams(*map(_seam, fields))
    found = [seam for seam in seams if seam]
    # A follow-up, as in "draft the plan and get it approved", is part of the first question.
    if len(found) < _LEAST_SEAMS or (seams.question and refers_back(seams.question.right.near)):
        return None
    weights = [_weigh(seam, cuts) for seam, cuts in zip(seams, fields, strict=True)]
    if choice == Choice.POSSIBLE:
        weights[0] /= 2
    if seams.method and seams.method.joint >= Joint.OR and _offers_alternatives(seams.method, fields[2]):
        weights[2] += _ALTERNATIVE_METHODS * weights[2]
    weight = sum(weights) + _separateness(found, seams.trigger, artifacts) + min(hollowness, _MOST_HOLLOW)
    if _are_like_lists(seams, fields, artifacts):
        weight += _LIKE_LISTS
    return seams if weight >= _ENOUGH else None


def _may_divide(cuts: Sequence[Cut]) -> bool:
    joints = {cut.joint for cut in cuts}
    return bool(joints) and (len(joints) == 1 or max(joints) >= Joint.PAUSE)


def _seam(cuts: Sequence[Cut]) -> Cut | None:
    """The loosest joint, nearest to the middle. A bare "or" often joins two words only, so punctuation outranks it."""
    cut = max(cuts, key=lambda c: (min(c.joint, Joint.PAUSE), c.wording != "or", c.joint, c.own_terms), default=None)
    return cut if cut and cut.shared < _MOST_SHARED else None


def _weigh(seam: Cut | None, cuts: Sequence[Cut]) -> float:
    if seam is None:
        return 0
    if seam.joint >= Joint.PAUSE:
        weight = _LOOSE_JOINT
    else:
        weight = _ONLY_COMMAS if all(cut.joint == Joint.COMMA for cut in cuts) else _CLOSE_JOINT
    stands_alone = seam.own_terms > 1 and not refers_back(seam.right.near[:_OPENING_WORDS])
    return weight if stands_alone else weight / 2


def _offers_alternatives(seam: Cut, cuts: Sequence[Cut]) -> bool:
    """In "find the cause, then patch it or revert" only the last step has a choice."""
    return seam.joint != Joint.SLASH and "then" not in seam.left.words and (len(cuts) == 1 or seam.wording != "or")


def _separateness(seams: Sequence[Cut], trigger: Cut | None, artifacts: Sequence[str]) -> float:
    """Words that recur within one half count for the split, and words that cross over count against it."""
    halves = [(seam.left.terms, seam.right.terms) for seam in seams]
    first = Counter(term for left, right in halves for term in left - right)
    second = Counter(term for left, right in halves for term in right - left)
    crossing = len(first.keys() & second.keys())
    if len(artifacts) > 1:
        left, right = terms_of(artifacts[0]), terms_of(artifacts[-1])
        first.update(left - right)
        second.update(right - left)
    ties = [
        {term for term, count in own.items() if count > 1 and term not in other}
        for own, other in ((first, second), (second, first))
    ]
    # The parts of one question recur too, but its symptoms belong to neither part.
    starts_apart = trigger is not None and bool(ties[0] & trigger.left.terms or ties[1] & trigger.right.terms)
    return _TIE * (sum(map(bool, ties)) + starts_apart) - _CROSSING * crossing


def _are_like_lists(seams: Seams, fields: Sequence[Sequence[Cut]], artifacts: Sequence[str]) -> bool:
    """Three questions with a trigger, a method and an artifact each."""
    return len(artifacts) > 2 and all(
        seam and 1 + sum(cut.wording in (seam.wording, seam.wording[:1]) for cut in cuts) == len(artifacts)
        for seam, cuts in zip(seams[:3], fields, strict=False)
    )
