"""Whether words open with a command. Most English verbs are also nouns, so the words after the first decide."""

from enum import Enum
from itertools import pairwise

from skillvet.language import lexicon
from skillvet.language.clauses import MENTIONS, NUMBER
from skillvet.language.software_words import OPEN_COMPOUND_VERBS
from skillvet.language.word_classes import (
    CLAUSE_TAKING_VERBS,
    DETERMINERS,
    FINITE_WORDS,
    FUNCTION_WORDS,
    HEDGING_ADVERBS,
    LEADING_WORDS,
    OBJECT_PRONOUNS,
    PARTICLES,
    POSSIBILITY_MODALS,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
    word_set,
)

_COMMAND_OPENERS = word_set("never always don't dont do be let's")
_OBJECT_OPENERS = DETERMINERS | OBJECT_PRONOUNS | {"only", "whether", "what", "how", "why"}
_VERB_PREPOSITIONS = word_set("to from with on into against around without")
_ADVERBIAL_OPENERS = word_set("when whenever unless before after until instead so")


class Command(Enum):
    NO = 0
    POSSIBLE = 1
    """Reads as a noun phrase too: "Test data"."""
    CERTAIN = 2


def skip_adverbs(words: list[str], at: int = 0) -> int:
    """The position of the first word that is not an adverb, unless that adverb itself hedges or commands."""
    while at < len(words) - 1:
        word = words[at]
        if word in HEDGING_ADVERBS or word in _COMMAND_OPENERS:
            break
        if not (word in LEADING_WORDS or word == "," or (word.endswith("ly") and lexicon.is_adverb(word))):
            break
        at += 1
    return at


def opens_with_command(words: list[str]) -> Command:
    words = words[skip_adverbs(words) :]
    # "Create/update the file" is judged by its first verb.
    verb, following = words[0].partition("/")[0], words[1] if len(words) > 1 else ""
    if verb in _COMMAND_OPENERS:
        return Command.CERTAIN
    if verb == "have" or (
        len(words) > 2 and f"{verb}-{following}" in OPEN_COMPOUND_VERBS and not _is_subject(words, 0)
    ):
        return Command.POSSIBLE
    if verb in FUNCTION_WORDS or not verb[0].isalpha():
        return Command.NO
    if not lexicon.is_verb(verb):
        return _command_without_known_verb(words, following)
    if following in _OBJECT_OPENERS or verb in CLAUSE_TAKING_VERBS:
        return Command.NO if following in FINITE_WORDS else Command.CERTAIN
    if not (lexicon.is_noun(verb) or lexicon.is_mostly_adjective(verb)):
        if following in FINITE_WORDS:
            return Command.NO
        return Command.CERTAIN if following or lexicon.is_mostly_verb(verb) else Command.POSSIBLE
    share = lexicon.verb_share(verb)
    if (following == "of" and share < lexicon.USUALLY) or _is_subject(words, share):
        return Command.NO
    has_complement = following in MENTIONS or following in PARTICLES
    if (share >= lexicon.MOSTLY and has_complement) or (share > lexicon.USUALLY and len(words) > 2):
        return Command.CERTAIN
    if share >= lexicon.OFTEN or has_complement or following in _VERB_PREPOSITIONS:
        return Command.POSSIBLE
    # Seldom a verb, so a noun phrase, unless it goes on to say when or how.
    return Command.NO if _ADVERBIAL_OPENERS.isdisjoint(words) else Command.POSSIBLE


def _command_without_known_verb(words: list[str], following: str) -> Command:
    """Any word can be made a verb ("Ack the message"), and an adverb may come before one ("Never ever push")."""
    first = words[0]
    if lexicon.is_adverb(first) and following and first not in HEDGING_ADVERBS:
        return Command.POSSIBLE if lexicon.is_mostly_verb(following) else Command.NO
    is_inflected = first.endswith(("s", "ing")) or lexicon.base_of_participle(first)
    takes_object = (
        following in DETERMINERS
        or following in OBJECT_PRONOUNS
        or (following in MENTIONS and not lexicon.is_known(first))
    )
    return Command.POSSIBLE if takes_object and not is_inflected and not _is_subject(words, 0) else Command.NO


def _is_subject(words: list[str], verb_share: int) -> bool:
    """Whether the words run on to a finite verb as one noun phrase, as in "Test names should say why"."""
    for at, (previous, word) in enumerate(pairwise(words), 1):
        if word in FINITE_WORDS:
            # Further on, the verb may belong to a relative clause with no "that": "Use names people can say".
            is_near = at <= 2 or (verb_share < lexicon.USUALLY and word not in POSSIBILITY_MODALS)
            return is_near and previous not in ("to", "and", "or", "but", ",", NUMBER)
        if word in SUBORDINATORS or word in SUBJECT_PRONOUNS or word in _ADVERBIAL_OPENERS:
            return False
        if word in DETERMINERS and previous not in FUNCTION_WORDS:
            return False
    return False
