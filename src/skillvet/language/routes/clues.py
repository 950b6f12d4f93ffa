"""What the wording of one field says, by itself, for a split at some cut.

Weights: 1 is a fair clue, 2 a strong one. Below 1 is wording that single routes use as often as OR-shaped ones.
"""

import re
from collections.abc import Sequence

from skillvet.language.routes.cuts import Cut, Joint
from skillvet.language.routes.grammar import (
    Form,
    embeds_question,
    form_of,
    refers_back,
    states_something,
    subject_of_polar,
)
from skillvet.language.routes.words import NEGATIONS, term_of, terms_of, word_set

_QUESTIONS = (Form.OPEN, Form.POLAR)
_OPEN_QUESTION_WEIGHTS = {
    Joint.COMMA: 0.5,
    Joint.AND: 0.75,
    Joint.PAUSE: 1.5,
    Joint.ALSO: 2.0,
    Joint.OR: 2.25,
    Joint.SLASH: 2.25,
    Joint.APART: 2.5,
}
_TASK_WEIGHTS = {
    Joint.COMMA: 0.25,
    Joint.AND: 0.25,
    Joint.PAUSE: 1.0,
    Joint.ALSO: 1.25,
    Joint.OR: 0.5,
    Joint.SLASH: 1.5,
    Joint.APART: 2.0,
}
# A stop's second exit is often giving up, which is one more outcome of the same work.
_GIVING_UP = frozenset(
    map(
        term_of,
        word_set(
            "escalated timebox expires elapsed exhausted attempts tries retries abandoned waived waiver exception "
            "deferred inconclusive documented reason handed blocker declines cancels"
        ),
    )
)
_CASE = re.compile(
    r"^(?:for|in the case of) ([\w -]{2,40}?)(?:,|:| you\b| we\b| the\b| an? )|^([\w -]{2,30}): |\(([a-z][\w -]{2,30})\)\W*$",
    re.IGNORECASE,
)
_ARTIFACT_CONDITION = re.compile(
    r"(?:[,(] ?(?:only )?(?:if|when|where|for|in case)|\b(?:only (?:if|when|for)|if|in the case of)) ([^,;:)]+)"
    r"|^(?:for|when) ([^,:]+)[,:]|\(([^()]+ (?:only|cases?|issues|work|path|branch))\)",
    re.IGNORECASE,
)
_NO_CONDITION = terms_of("applicable needed necessary required relevant available possible exists appropriate")
_DISPATCH = re.compile(
    r"\bwhichever (?:\w+ ){0,3}?(?:appl(?:y|ies|ied)|(?:is|was) (?:relevant|asked|requested|raised))\b"
    r"|\bdepending on (?:the (?:request|question|task|ticket|case|topic)|(?:which|what) (?:\w+ )?(?:was|is) (?:asked|raised))\b"
    r"|\bas the case may be\b|\bthe (?:relevant|applicable) (?:one|item|part|half|branch)\b"
    r"|\bthe others? (?:\w+ )?(?:can|may) (?:be (?:skipped|ignored|left)|wait)\b|\b(?:skip|ignore) the other\b"
    r"|\bthe one (?:\w+ ){1,2}asked (?:about|for)\b|\beither (?:one|job|task|part|half) (?:\w+ )?(?:alone|done|enough)\b"
    r"|\b(?:any )?one of (?:the two|the three|these|them) is (?:done|enough|complete|finished)\b",
    re.IGNORECASE,
)


def offers_choice(cut: Cut) -> bool:
    """Whether a question lists its own answers: "Do we roll back, or do we fix forward?"."""
    if cut.joint != Joint.OR or form_of(cut.right.near) == Form.OPEN:
        return False
    left, right = form_of(cut.left.words), form_of(cut.right.near)
    if right == Form.POLAR:
        subject = subject_of_polar(cut.right.near)
        return left == Form.POLAR and (not subject or subject in cut.left.terms)
    return left == Form.POLAR or cut.left.words[0] == "either" or "whether" in cut.left.words


def question_clue(cut: Cut) -> float:
    """Two askings, the second of which stands without the first."""
    if offers_choice(cut):
        return 0
    left, right = form_of(cut.left.words), form_of(cut.right.near)
    if right in _QUESTIONS and (left in _QUESTIONS or embeds_question(cut.left.words)):
        weight = _OPEN_QUESTION_WEIGHTS[cut.joint]
        if cut.joint == Joint.OR and Form.OPEN not in (left, right):
            weight = 1.0
        if right == Form.POLAR and not _inverts(cut):
            weight = 0.25
    elif left in _QUESTIONS and cut.joint < Joint.SLASH and cut.joint != Joint.ALSO:
        weight = 0.25 if cut.joint == Joint.OR and right == Form.TASK and not cut.in_list else 0
    else:
        weight = _TASK_WEIGHTS[cut.joint]
    if len(cut.right.words) < 2 or refers_back(cut.right.near):
        weight /= 3
    return weight * _distinctness(cut)


def _inverts(cut: Cut) -> bool:
    """ "or is the bundle large" has a subject; "or is rejected" has none."""
    return len(cut.right.near) > 2


def trigger_clue(cut: Cut) -> float:
    """A trigger lists symptoms as a matter of course, so its wording alone says little."""
    if cut.joint == Joint.APART:
        return 1.5 * _distinctness(cut)
    if cut.joint == Joint.SLASH:
        return 0.75 * _distinctness(cut)
    if cut.joint in (Joint.COMMA, Joint.AND):
        return 0.01
    if states_something(cut.right.words) and not refers_back(cut.right.near):
        return (0.25 if cut.in_list else 0.5) * _distinctness(cut)
    return 0.1


def method_clue(cut: Cut) -> float:
    """Two pieces of work, of which only one is done."""
    if _labels_cases(cut):
        return 1.0
    if cut.joint >= Joint.OR and not cut.in_list and form_of(cut.right.near) == Form.TASK and len(cut.right.near) > 1:
        return (0.0 if refers_back(cut.right.near) else 0.75) * _distinctness(cut)
    return 0.01 if cut.joint >= Joint.PAUSE else 0


def stop_clue(cut: Cut) -> float:
    """Two subjects, and not two outcomes for one."""
    if _labels_cases(cut):
        return 1.5 * _distinctness(cut)
    if cut.joint == Joint.COMMA:
        return 0
    speaks = states_something(cut.right.words)
    if cut.joint >= Joint.SLASH:
        weight = 1.5 if speaks or cut.joint == Joint.APART else 1.0
    elif cut.joint == Joint.OR:
        weight = 1.25 if speaks else 0.1
    else:
        weight = 0.25 if speaks and cut.joint != Joint.AND else 0.05
    if refers_back(cut.right.near[:2]) or not _GIVING_UP.isdisjoint(map(term_of, cut.right.near)):
        weight /= 3
    elif cut.right.words[0] in NEGATIONS and cut.shared:
        weight /= 2
    return weight * _distinctness(cut)


def _labels_cases(cut: Cut) -> bool:
    """ "For forms, ...", "Pooling: ..." or "... (cache work)" after the cut: a label that the first side lacks."""
    if cut.joint < Joint.PAUSE and cut.joint != Joint.AND:
        return False
    right = _CASE.search(cut.right.text[:200])
    if not right:
        return False
    label = terms_of(right[right.lastindex or 0])
    return bool(label - cut.left.terms) and (right.lastindex == 1 or _CASE.search(cut.left.text[:200]) is not None)


def _distinctness(cut: Cut) -> float:
    """1 for sides with no word in common, down to 0 for sides that are mostly the same words."""
    return max(0.0, min(1.0, 1.15 - 1.5 * cut.shared))


def conditional_artifacts(artifacts: Sequence[str]) -> tuple[float, tuple[int, ...]]:
    """How clearly the artifacts are alternatives to one another, and which of them are."""
    for index, artifact in enumerate(artifacts[1:], 1):
        if artifact[:3].lower() in ("or ", "or,"):
            return 1.5, (index - 1, index)
    conditions = {}
    for index, artifact in enumerate(artifacts):
        found = _ARTIFACT_CONDITION.search(artifact)
        if found and (terms := terms_of(found[found.lastindex or 0]) - _NO_CONDITION):
            conditions[index] = terms
    if len(conditions) < 2:
        return 0, ()
    (first, one), (second, other) = list(conditions.items())[:2]
    # "if it is reproduced" and "if it is not reproduced" are two outcomes of one test.
    return (2.0 if one - other and other - one else 0), (first, second)


def dispatch_words(text: str) -> str | None:
    """Words that tell the reader to do only the part that applies."""
    found = _DISPATCH.search(text)
    return found[0] if found else None
