"""Whether words open with a command. Most English verbs are also nouns, so the words after the first decide."""

from enum import Enum
from itertools import pairwise, takewhile

from skillvet.core.wording import word_set
from skillvet.language import lexicon
from skillvet.language.clauses import MENTIONS, NUMBER
from skillvet.language.software_words import OPEN_COMPOUND_VERBS, SOFTWARE_NOUNS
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
    PREPOSITIONS,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
)

_COMMAND_OPENERS = word_set("never always don't dont do be let's")
_OBJECT_OPENERS = DETERMINERS | OBJECT_PRONOUNS | {"only", "whether", "what", "how", "why", "whichever"}
# A contraction brings its own subject: "Ensure you're signed in".
_VERBS_AFTER_SUBJECT = FINITE_WORDS - word_set("it's that's there's they're you're we're you'll")
_COORDINATORS = word_set(", and or &")
_VERB_PREPOSITIONS = word_set("to from with on into against around without")
_ADVERBIAL_OPENERS = word_set("when whenever unless before after until instead so")
# As verbs these need a determiner or a preposition ("File a bug", "Default to UTC"); before a bare noun they modify it.
_MODIFIER_NOUNS = word_set(
    """access base branch budget command cost default experiment file form input interview issue layer
    login model number order output port position process program project risk rollback route
    signal size space state step style target title type version"""
)
# Nouns that say little until a word before them tells of what: "Exit criteria", "Test file layout".
_TOPIC_NOUNS = word_set(
    """approach approaches architecture assessment conventions criteria examples generation guidelines layout level
    locations management organization overview patterns plan policy strategies strategy summary templates types"""
)
# These take a topic as their object: "Document retry patterns".
_STUDY_VERBS = word_set(
    """audit chart compare diagram document draft favor favour honor list log map match mirror monitor note outline
    present record reference research respect review sketch study survey track"""
)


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
        return Command.NO if following in _VERBS_AFTER_SUBJECT else Command.CERTAIN
    if not (lexicon.is_noun(verb) or lexicon.is_mostly_adjective(verb)):
        if following in _VERBS_AFTER_SUBJECT:
            return Command.NO
        return Command.CERTAIN if following or lexicon.is_mostly_verb(verb) else Command.POSSIBLE
    share = lexicon.verb_share(verb)
    if (following == "of" and share <= lexicon.USUALLY) or following == "=" or _is_subject(words, share):
        return Command.NO
    has_complement = following in MENTIONS or following in PARTICLES
    if (share >= lexicon.MOSTLY and has_complement) or (share > lexicon.USUALLY and len(words) > 2):
        return Command.CERTAIN
    if share >= lexicon.OFTEN or has_complement or following in _VERB_PREPOSITIONS:
        return Command.POSSIBLE
    # Seldom a verb, so a noun phrase, unless it goes on to say when or how.
    return Command.NO if _ADVERBIAL_OPENERS.isdisjoint(words) else Command.POSSIBLE


def is_compound_noun(words: list[str]) -> bool:
    """Whether a possible command is rather the name of a thing: "Access control", "Test data generation"."""
    run = list(takewhile(lambda word: word not in PREPOSITIONS and word not in SUBORDINATORS, words))
    if len(run) < 2 or not _ADVERBIAL_OPENERS.isdisjoint(words) or not all(map(_fits_compound, run[1:])):
        return False
    first, second = run[0].partition("/")[0], run[1]
    if second in _COORDINATORS:
        # A verb is joined to a verb: "Cost and latency" is no command, while "Build and deploy" is.
        return len(run) > 2 and (not lexicon.is_verb(run[2]) or _MODIFIER_NOUNS.issuperset((first, run[2])))
    if lexicon.is_mostly_adjective(second) or (second.endswith("ed") and lexicon.base_of_participle(second)):
        return False
    if first in _MODIFIER_NOUNS and len(run) == len(words) and lexicon.singular_of(second) is None:
        # A name or a format is an object: "Target iOS", "Output JSON".
        return lexicon.is_noun(second) and second not in SOFTWARE_NOUNS
    may_command = first in _STUDY_VERBS or lexicon.verb_share(first) > lexicon.MOSTLY or len(run) < len(words)
    return (first in _MODIFIER_NOUNS or not may_command) and not _TOPIC_NOUNS.isdisjoint((second, run[-1]))


def _fits_compound(word: str) -> bool:
    if word in _COORDINATORS:
        return True
    return word[0].isalpha() and not (word in FUNCTION_WORDS or word in PARTICLES or lexicon.is_adverb(word))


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
