"""Find the finite verb of a main clause."""

from skillvet.core.wording import word_set
from skillvet.language import lexicon
from skillvet.language.clauses import CODE, MENTIONS, NUMBER
from skillvet.language.word_classes import (
    DETERMINERS,
    FINITE_WORDS,
    FUNCTION_WORDS,
    PARTICLES,
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
)

_PLURAL_PRONOUNS = word_set("we you they")
_BEFORE_NOUNS = PREPOSITIONS | word_set("a an the , and or")
_AFTER_NOUNS = word_set(", of and or") | {""}
_OBJECT_OPENERS = DETERMINERS | MENTIONS | {NUMBER}
_PLACES = word_set("in into under on at to with through")


def auxiliary_position(words: list[str]) -> int | None:
    """Where the first modal or auxiliary stands that does not belong to a subordinate clause."""
    subordinate_from = None
    for at, word in enumerate(words):
        if word in SUBORDINATORS or (at and _opens_bare_relative(words[at - 1], word)):
            subordinate_from = at
        elif word in FINITE_WORDS:
            if subordinate_from is None or _has_own_verb(words[subordinate_from + 1 : at]):
                return at
            subordinate_from = None
    return None


def _opens_bare_relative(previous: str, word: str) -> bool:
    """A second subject straight after a noun: "files you may find"."""
    return word in _PLURAL_PRONOUNS and previous != "," and lexicon.is_noun(previous)


def _has_own_verb(relative: list[str]) -> bool:
    """In "Jobs that write files should ...", the relative clause is complete before the modal."""
    if not relative or relative[-1] in SUBJECT_PRONOUNS:
        return False
    first, last = relative[0], relative[-1]
    if len(relative) > 1 and lexicon.is_verb(last) and not lexicon.is_noun(last):
        return True
    is_verb = lexicon.is_verb(first) or lexicon.base_of_third_person(first) or lexicon.base_of_participle(first)
    return bool(is_verb) and (len(relative) > 1 or lexicon.is_mostly_verb(first))


def present_verb_position(words: list[str]) -> int | None:
    """Where a present-tense verb agrees with the words before it. Most could be nouns, so clear signs are needed."""
    start = next((at for at, word in enumerate(words) if not lexicon.is_adverb(word)), 0)
    for at in range(start, len(words)):
        word, following = words[at], words[at + 1] if at + 1 < len(words) else ""
        if word in SUBORDINATORS and at:
            return None
        previous = words[at - 1] if at > start else ""
        if word in FUNCTION_WORDS or previous in _BEFORE_NOUNS:
            continue
        if _is_plural_verb(previous, word, following) or _is_singular_verb(previous, word, following):
            return at
    return None


def _is_plural_verb(previous: str, word: str, following: str) -> bool:
    """Plurals seldom modify a noun, so what follows one is probably its verb: "Tests use", "Errors bubble up"."""
    if not lexicon.is_verb(word) or not (previous in _PLURAL_PRONOUNS or previous == CODE or _is_plural(previous)):
        return False
    if following in _OBJECT_OPENERS or following in PARTICLES or not lexicon.is_noun(word):
        return True
    return lexicon.verb_share(word) >= (lexicon.MOSTLY if following in _AFTER_NOUNS else lexicon.OFTEN)


def _is_plural(word: str) -> bool:
    return word.endswith("s") and lexicon.singular_of(word) is not None


def _is_singular_verb(previous: str, word: str, following: str) -> bool:
    base = lexicon.base_of_third_person(word)
    # After an adjective comes its noun: "Small commits".
    if base is None or (lexicon.is_mostly_adjective(previous) and following not in _OBJECT_OPENERS):
        return False
    if following in _OBJECT_OPENERS or not lexicon.is_noun(word):
        return True
    if not previous:
        # An opening "Tests" is the subject, or a noun on its own, if a verb or a preposition comes next.
        is_noun = following in _AFTER_NOUNS or following in PREPOSITIONS or lexicon.is_mostly_verb(following)
        return not is_noun and lexicon.verb_share(base) >= lexicon.USUALLY
    if following in _AFTER_NOUNS or following.endswith("ed"):
        return False
    return lexicon.verb_share(base) >= (lexicon.OFTEN if following in _PLACES else lexicon.MOSTLY)
