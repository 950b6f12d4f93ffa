"""Words: the closed classes of English, and the terms by which two texts are compared."""

import re
from functools import lru_cache

from skillvet.core.wording import word_set

# Real fields run to a few hundred characters. Reading no further bounds the work on any input.
LONGEST_FIELD = 2000
LONGEST_QUOTATION = 70


QUESTION_WORDS = word_set("what which why how where when who whom whose")
AUXILIARIES = word_set(
    "is are was were am do does did has have had can cannot could shall should will would may might must"
)
DETERMINERS = word_set("a an the this these those each every all any some no both one our your their its his her my")
BACK_REFERENCES = word_set("it its itself they them their theirs those such")
NEGATIONS = word_set("no not none never nothing nobody neither nor cannot without")
PREPOSITIONS = word_set(
    "about above across after against along among around as at before behind below between beyond by during for from "
    "in inside into of off on onto out outside over past per since through to toward towards under until up upon via "
    "with within"
)
FUNCTION_WORDS = (
    QUESTION_WORDS
    | AUXILIARIES
    | DETERMINERS
    | BACK_REFERENCES
    | NEGATIONS
    | PREPOSITIONS
    | word_set(
        "and or but so if then than that because while whether either else also plus otherwise unless once though "
        "alternatively separately additionally i we you he she us me there here be been being get gets got just only "
        "still yet already too very more most less much many other another same own well now again someone something "
        "anyone anything everything ought need needs whenever whichever two"
    )
)

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_ENDING = re.compile(r"(?:ations?|ions?|ments?|ings?|ie[sd]|e[sd]|ly|(?<!s)s|[ey])$")
_SHORTEST_STEM = 3
_LONGEST_STEM = 6


def plain(word: str) -> str:
    """A word in lower case, without its clitic. Every negative contraction is "cannot": an auxiliary and a negation."""
    word = word.lower().replace("’", "'")
    return "cannot" if word.endswith("n't") else word.partition("'")[0]


def words_of(text: str) -> list[str]:
    return [plain(word) for word in WORD.findall(text, 0, LONGEST_FIELD)]


@lru_cache(maxsize=8192)
def term_of(word: str) -> str:
    """A rough stem that the forms of one plain word share; empty for a function word."""
    if word in FUNCTION_WORDS:
        return ""
    if not (word.isascii() and word.isalpha()):
        return word
    ending = _ENDING.search(word, _SHORTEST_STEM)
    stem = word[: ending.start()] if ending else word
    if len(stem) > _SHORTEST_STEM and stem[-1] == stem[-2]:
        stem = stem[:-1]
    return stem[:_LONGEST_STEM]


def terms_of(text: str) -> frozenset[str]:
    return frozenset(filter(None, map(term_of, words_of(text))))


def quote(text: str, limit: int = LONGEST_QUOTATION) -> str:
    """The start of a text on one line, cut at a word."""
    line = " ".join(text[:LONGEST_FIELD].split()).strip(" ,;:.")
    if len(line) <= limit:
        return line
    return line[:limit].rsplit(" ", 1)[0].rstrip(",;:") + "…"
