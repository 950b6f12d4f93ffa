"""Whether a line is written in English."""

from collections.abc import Iterable

from skillvet.language import lexicon
from skillvet.language.clauses import Clause
from skillvet.language.word_classes import FOREIGN_FUNCTION_WORDS, FUNCTION_WORDS

_FOREIGN_WEIGHT = 3
# Words are coined with these faster than a dictionary lists them.
_ENGLISH_ENDINGS = ("ility", "ency", "less", "ness", "ship")
_END_OF_LATIN = "\u0250"


def may_be_foreign(clause: Clause) -> bool:
    """A quick test, for lines that open with an English command and seldom need the full one."""
    return not (FOREIGN_FUNCTION_WORDS.isdisjoint(clause.words) and all(map(str.isascii, clause.words)))


def is_english(clauses: Iterable[Clause], margin: int = 1) -> bool:
    """Whether English words outnumber the others `margin` times. Names count for neither side."""
    english = unknown = foreign = 0
    for clause in clauses:
        for at, word in enumerate(clause.words):
            if not word[0].isalpha():
                continue
            if word in FUNCTION_WORDS:
                english += 1
            elif not word.isascii():
                # Scripts without spaces put a whole phrase in one "word".
                foreign += 1 if max(word) < _END_OF_LATIN else len(word)
            elif word in FOREIGN_FUNCTION_WORDS and clause.typed(at).islower():
                foreign += 1
            elif lexicon.is_known(word) or word.endswith(_ENGLISH_ENDINGS):
                english += 1
            elif word.isalpha() and (clause.typed(at).islower() or (at == 0 and clause.typed(at).istitle())):
                unknown += 1
    return english >= margin * (unknown + _FOREIGN_WEIGHT * foreign)
