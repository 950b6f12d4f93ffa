"""Just enough grammar to tell a second question or statement from the rest of a first one."""

from enum import Enum, auto

from skillvet.core.wording import word_set
from skillvet.language import lexicon
from skillvet.language.routes.words import (
    AUXILIARIES,
    BACK_REFERENCES,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    QUESTION_WORDS,
    term_of,
)

_LEAD_INS = word_set("either both first second then so also a b ii 1 2")
_PERSONS = word_set("i we you it they this that there he she")
_SUBJECTS = DETERMINERS | word_set("we you nobody nothing someone everyone everything there")
_CONDITIONS = word_set("when if once whenever until")
_LONGEST_SUBJECT = 9


class Form(Enum):
    OPEN = auto()
    """Which key is hot?"""
    POLAR = auto()
    """Is the key hot?"""
    TASK = auto()
    """Find the hot key."""
    PHRASE = auto()


def _opening(words: list[str]) -> list[str]:
    start = 0
    while start < min(2, len(words) - 1) and words[start] in _LEAD_INS:
        start += 1
    return words[start:]


def form_of(words: list[str]) -> Form:
    """How the words begin."""
    first, second = [*_opening(words)[:2], "", ""][:2]
    if first in QUESTION_WORDS or (first in PREPOSITIONS and second in QUESTION_WORDS):
        return Form.OPEN
    if first in AUXILIARIES or first == "whether":
        return Form.POLAR
    if first not in FUNCTION_WORDS and (
        lexicon.verb_share(first) >= 2
        or lexicon.base_of_gerund(first)
        or (lexicon.is_verb(first) and second in DETERMINERS)
    ):
        return Form.TASK
    return Form.PHRASE


def embeds_question(words: list[str]) -> bool:
    return not QUESTION_WORDS.isdisjoint(words) or "whether" in words


def subject_of_polar(words: list[str]) -> str:
    """The first term after the auxiliary; empty if the subject is a pronoun."""
    rest = _opening(words)[1:5]
    if not rest or (rest[0] in _PERSONS and rest[0] not in ("this", "that")):
        return ""
    return next(filter(None, map(term_of, rest)), "")


def refers_back(words: list[str]) -> bool:
    """Whether a pronoun comes before any noun of the words' own that it could stand for."""
    if words[:1] == ["which"] and words[1:2] and words[1] in AUXILIARIES:
        return True  # "Which can be skipped?" borrows its noun.
    terms = 0
    for index, word in enumerate(words[:8]):
        if word in BACK_REFERENCES or (word in ("so", "not") and words[index - 1] == "if"):
            return True
        if word in ("that", "each", "one") and index == len(words) - 1:
            return True
        terms += bool(term_of(word))
        if terms > 2:
            break
    return False


def states_something(words: list[str]) -> bool:
    """Whether the words open with a subject of their own and go on to a verb."""
    words = _opening(words)
    if words and words[0] in _CONDITIONS:
        words = words[1:]
    if len(words) < 2 or words[0] in AUXILIARIES or words[0] in PREPOSITIONS:
        return False
    if words[0] not in _SUBJECTS and _opens_predicate(words):
        return False
    for index, word in enumerate(words[1:_LONGEST_SUBJECT], 1):
        if word in AUXILIARIES:
            return True
        if word not in FUNCTION_WORDS and words[index - 1] not in DETERMINERS | PREPOSITIONS and _is_finite(word):
            return True
    return False


def _opens_predicate(words: list[str]) -> bool:
    """Whether the words say more about an earlier subject: "left as a gap", "explicitly waived", "takes a lock"."""
    first, second = words[:2]
    if lexicon.is_adverb(first):
        return True
    if lexicon.base_of_participle(first):
        return second in DETERMINERS or second in PREPOSITIONS
    if lexicon.base_of_third_person(first):
        return second in DETERMINERS or (second in PREPOSITIONS and not lexicon.is_noun(first))
    return False


def _is_finite(word: str) -> bool:
    return bool(lexicon.base_of_third_person(word) or lexicon.base_of_participle(word)) or lexicon.verb_share(word) >= 3
