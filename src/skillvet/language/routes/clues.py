"""What the wording of a trigger, method, stop, handoff or artifact says, by itself, for a split.

A weight of 1 is a fair clue and 2 a strong one. Below `SLIGHT`, the sides are parts of one whole or items of a list.
"""

import re
from collections.abc import Sequence

from skillvet.language.routes.cuts import Cut, Joint
from skillvet.language.routes.grammar import Form, form_of, refers_back, states_something
from skillvet.language.routes.words import LONGEST_FIELD, NEGATIONS, term_of, terms_of

SLIGHT = 0.2
# Artifacts sorted by the kind of request, which is known at the start, unlike the outcome that an "if" may name.
BY_KIND = 2.25
_MERE_CUT = 0.01

# A stop's second exit is often giving up, which is one more outcome of the same work.
_GIVING_UP = terms_of(
    "escalated timebox expires elapsed exhausted attempts tries retries abandoned waived waiver exception "
    "deferred inconclusive documented reason handed blocker declines declared cancels"
)
_LEADING_CASE = r"(?i)(?:for|in the case of) ([\w -]{2,40}?)(?:,|:| (?:you|we|the|an?)\b)"
_LABEL = r"^([\w -]{2,30}): |\(([a-zA-Z][\w -]{2,30})\)\W*$"
_LONGEST_LABELLED_SIDE = 200
_HANDOFF = r"(?i)\b(?:(?:go|goes|belongs?|sent|\w+ed(?: off| over)?) to|send|hand|pass|ask|escalate|refer|route)\b|->|→"
_ARTIFACT_CONDITION = (
    r"(?i)(?:[,(] ?(?:only )?(?:if|when|where|for|in case)|\b(?:only (?:if|when|for)|if|in the case of)) ([^,;:)]+)"
    r"|^(?:for|when) ([^,:]+)[,:]|\(([^()]+ (?:only|cases?|work|path|branch)|[a-z]+ [a-z]+[^\Ws]s)\)"
)
_NO_CONDITION = terms_of("applicable needed necessary required relevant available possible exists appropriate")
_DISPATCH = (
    r"whichever (?:\w+ ){0,3}?(?:appl(?:y|ies|ied)|(?:is|was) (?:relevant|asked|requested|raised))",
    r"whichever of the (?:two|three|four) (?:\w+ )?(?:was|were)|(?:only|just) (?:that|the matching) (?:one|section)",
    r"depending on the (?:\w+ )?(?:request|question|task|ticket|topic|complaint)",
    r"depending on (?:which|what) (?:\w+ ){1,3}(?:asked|raised|requested)",
    r"the (?:relevant|applicable) (?:one|item|part|half|branch)",
    r"the (?:others?|remaining|rest) (?:\w+ )?(?:(?:can|may) (?:be (?:skipped|ignored|left)|wait)|need not)",
    r"(?:skip|ignore) the other",
    r"the one (?:\w+ ){1,2}asked (?:about|for)",
    r"either (?:one|job|task|part|half) (?:\w+ )?(?:alone|done|enough)",
    r"(?:any one|either|one) of (?:the two|the three|these|them) (?:\w+ )?is (?:done|enough|complete|finished)",
)
_ANY_DISPATCH = rf"(?i)\b(?:{'|'.join(_DISPATCH)})\b"


def trigger_clue(cut: Cut) -> float:
    """A trigger lists symptoms as a matter of course, so its wording alone says little."""
    if cut.joint == Joint.APART:
        return (1.5 if "alternatively" in cut.wording else 2.0) * cut.distinctness
    if cut.joint == Joint.SLASH:
        return 0.5 * cut.distinctness
    if cut.joint == Joint.COMMA:
        return _MERE_CUT
    if refers_back(cut.right.near[:1]):
        return SLIGHT
    if cut.joint == Joint.AND:
        return SLIGHT if states_something(cut.right.words) and cut.wording != "and" else _MERE_CUT
    if cut.joint == Joint.OR and not states_something(cut.right.near if cut.in_list else cut.right.words):
        return _MERE_CUT if cut.in_list or len(cut.right.near) < 2 else SLIGHT
    return 0.25


def method_clue(cut: Cut) -> float:
    """Two pieces of work, of which only one is done."""
    if _labels_cases(cut):
        return 1.0
    if cut.joint >= Joint.OR and not cut.in_list and form_of(cut.right.near) == Form.TASK and len(cut.right.near) > 1:
        fallback = refers_back(cut.right.near) or not {"if", "when", "unless"}.isdisjoint(cut.right.near)
        return _MERE_CUT if fallback else (1.25 if "else" in cut.wording else 0.75) * cut.distinctness
    return _MERE_CUT if cut.joint >= Joint.PAUSE else 0


def stop_clue(cut: Cut) -> float:
    """Two subjects, and not two outcomes for one."""
    if _labels_cases(cut):
        return 1.5 * cut.distinctness
    if cut.joint == Joint.COMMA:
        return 0
    speaks = states_something(cut.right.words)
    if cut.joint >= Joint.SLASH:
        weight = 1.5 if speaks or cut.joint == Joint.APART else 1.0
    elif cut.joint == Joint.OR:
        weight = 1.25 if speaks else _MERE_CUT
    elif cut.joint == Joint.AND:
        weight = _MERE_CUT
    else:
        weight = 0.5 if speaks else _MERE_CUT
    gives_up = cut.joint != Joint.APART and not _GIVING_UP.isdisjoint(map(term_of, cut.right.near))
    if gives_up or refers_back(cut.right.near[:2]):
        weight /= 3
    elif not NEGATIONS.isdisjoint(cut.right.near) and cut.shared:
        weight /= 2
    return weight * cut.distinctness


def handoff_clue(cut: Cut) -> float:
    """One owner on each side of the cut."""
    if cut.joint not in (Joint.PAUSE, Joint.COMMA, Joint.SLASH) or not re.search(_HANDOFF, cut.left.text):
        return 0
    return 1.0 if "to" in cut.right.near or re.search(_HANDOFF, cut.right.text) else 0


def _labels_cases(cut: Cut) -> bool:
    """Whether the second side names a case that the first lacks: "For forms, ...", "Pooling: ...", "... (cache)"."""
    if cut.joint == Joint.COMMA or cut.wording in ("and", "or"):
        return False
    left, right = cut.left.text[:_LONGEST_LABELLED_SIDE], cut.right.text[:_LONGEST_LABELLED_SIDE]
    label = re.match(_LEADING_CASE, right) or (re.search(_LABEL, left) and re.search(_LABEL, right))
    return bool(label and terms_of(label[label.lastindex or 0]) - cut.left.terms)


def alternative_artifacts(artifacts: Sequence[str]) -> tuple[float, int, int] | None:
    """Two artifacts of which only one is made: the weight of the clue, and their indexes."""
    for index, artifact in enumerate(artifacts[1:], 1):
        if artifact[:3].lower() in ("or ", "or,"):
            return 1.5, index - 1, index
    conditions = {}
    for index, artifact in enumerate(artifacts):
        found = re.search(_ARTIFACT_CONDITION, artifact)
        if found and (terms := terms_of(found[found.lastindex or 0]) - _NO_CONDITION):
            conditions[index] = terms
    if len(conditions) < 2:
        return None
    (first, one), (second, other) = list(conditions.items())[:2]
    # "if it is reproduced" and "if it is not reproduced" are two outcomes of one test.
    if not (one - other and other - one):
        return None
    if re.search(r"(?i)\b(?:if|when|where)\b", f"{artifacts[first]} {artifacts[second]}"):
        return 2.0, first, second
    # "timings (cold starts)" and "timings (warm starts)" are one measurement, made twice.
    alike = (terms_of(artifacts[first]) - one) & (terms_of(artifacts[second]) - other)
    return None if alike else (BY_KIND, first, second)


def dispatch_words(text: str) -> str | None:
    """Words that tell the reader to do only the part that applies."""
    found = re.search(_ANY_DISPATCH, text[:LONGEST_FIELD])
    return found[0] if found else None
