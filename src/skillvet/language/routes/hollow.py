"""Fields that would fit any route: "What does it need?", "a write-up", "The owner has signed off".

A field shared by two unrelated branches can only speak of the work as such, so it has no subject to hold them together.
"""

from skillvet.core.wording import word_set
from skillvet.language.routes.grammar import Form, form_of
from skillvet.language.routes.text import RouteText
from skillvet.language.routes.words import term_of, terms_of, words_of

_PAPERWORK = terms_of(
    # What comes in,
    "request requester ticket item task job matter issue problem question query enquiry inquiry concern topic case "
    "work backlog queue inbox agenda meeting label ask raise assign open arrive come receive submit due schedule flag "
    # what is done with it,
    "review assess examine inspect investigate investigation analyse analysis study check look gather collect apply "
    "follow consult advise recommend decide write written draft prepare produce give make made calculate calculation "
    "checklist guide guidance handbook playbook procedure relevant appropriate applicable "
    # what comes out,
    "note memo report summary writeup paper brief document record log entry sheet reply response answer advice "
    "decision recommendation conclusion finding result outcome option proposal plan action evidence support link "
    "copy deliverable short next step follow-up "
    # and who closes it.
    "owner lead manager reviewer approver stakeholder team colleague second sign accept approve agree confirm close "
    "file post send sent deliver share tell told complete finish done satisfied acknowledge"
)
# A question with one of these for its predicate asks only for attention.
_ATTENTION = word_set(
    "need needs needed require requires required improve improved better serve prepare prepared left remain remains "
    "outstanding attention going ready order shape healthy acceptable fine ok okay tell advise help"
)
# These are as general, but may also ask for one decision with several outcomes: "What do we do with the returns?"
_DISPOSAL = word_set("do done handle handled address addressed deal dealt manage managed treat treated respond next")
# These say what the answer is like, and each possible answer may have its own stop and artifact.
_POINTED = word_set("which who why when where much many long often")
_MOST_SUBJECT_TERMS = 3
_MOST_ARTIFACTS = 16

_GENERAL_QUESTION = 1.0
_QUESTION_LEFT_BEHIND = 0.5
# "Is it ready?" has a yes and a no, and each may have its own stop and artifact.
_YES_OR_NO = 0.4
_HOLLOW_STOP = 0.75
_HOLLOW_FIELD = 0.5
_HOLLOW_METHOD = 0.25


def question_weight(route: RouteText) -> float:
    """How little an undivided question does to hold its route together."""
    words = words_of(route.question)
    if not _POINTED.isdisjoint(words[:2]):
        return 0
    general = not _ATTENTION.isdisjoint(words)
    subject = frozenset(term_of(word) for word in words if word not in _ATTENTION | _DISPOSAL) - {""} - _PAPERWORK
    if len(subject) > _MOST_SUBJECT_TERMS or not subject.isdisjoint(terms_of(route.stop)):
        return 0
    if form_of(words) == Form.POLAR:
        return _YES_OR_NO if general else 0
    if general:
        return _GENERAL_QUESTION
    if not _DISPOSAL.isdisjoint(words[2:]):  # The "do" of "What do we ...?" is no predicate.
        return _QUESTION_LEFT_BEHIND
    echoed = not terms_of(route.question).isdisjoint(terms_of(f"{route.stop} {_artifacts(route)}"))
    return 0 if echoed or len(terms_of(route.question)) > _MOST_SUBJECT_TERMS else _QUESTION_LEFT_BEHIND


def paperwork_weight(route: RouteText) -> float:
    """How much of the rest of a route is about no subject in particular."""
    asked = terms_of(route.question)
    fields = (
        (route.stop, _HOLLOW_STOP),
        (route.trigger, _HOLLOW_FIELD),
        (_artifacts(route), _HOLLOW_FIELD),
        (route.method_step, _HOLLOW_METHOD),
    )
    return sum(weight for text, weight in fields if _is_paperwork(terms_of(text), asked))


def _artifacts(route: RouteText) -> str:
    return " ".join(route.artifacts[:_MOST_ARTIFACTS])


def _is_paperwork(terms: frozenset[str], asked: frozenset[str]) -> bool:
    """A word or two may name the field of work, as in "a firmware design note", but not what the question is about."""
    own = terms - _PAPERWORK
    return bool(terms) and len(own) <= min(2, len(terms) / 2) and terms.isdisjoint(asked)
