"""The rough shape of a line's opening clause: a command, a sentence, or a phrase."""

import re
from functools import lru_cache

from skillvet.language import lexicon

Words = tuple[str, ...]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


CODE, QUOTE = "`", '"'
CONDITION_WORDS = word_set("if when whenever unless before after while during once until for in on upon where with")
DETERMINERS = word_set("a an the every each all any this that these those your their its one some both no our my")
PREPOSITIONS = CONDITION_WORDS | word_set("to of from at by into as without over under about across via through than")
NEGATIONS = word_set("not never no don't dont doesn't mustn't shouldn't cannot can't won't isn't aren't nor none avoid")
MODALS = word_set("must shall should mustn't shouldn't")
_AUXILIARIES = MODALS | word_set(
    "is are was were has have does do did will won't can can't cannot may might could would "
    "isn't aren't doesn't don't didn't hasn't haven't you're it's there's"
)
_PRONOUNS = word_set("you it they we i them what how why which who everything anything nothing something there")
_SUBORDINATORS = word_set("that which who where when if because while unless until what how whether so before after")
_JOINERS = word_set("and or but up out off down instead only just also then")
_GRAMMAR = DETERMINERS | PREPOSITIONS | NEGATIONS | _AUXILIARIES | _PRONOUNS | _SUBORDINATORS | _JOINERS
_COMMAND_OPENERS = word_set("always never don't dont do please avoid")
_HEDGES = word_set("might maybe perhaps consider ideally probably could try")
_FOREIGN = word_set(
    "el la los las del que una por para con sin nunca siempre evita evitar usar usa de en es le les des du ne pas "
    "jamais toujours et une der das und nicht nie niemals kein keine immer ein mit não nao sem uma il di mai niet het"
)
_TOKEN = re.compile(r"""`+[^`]*`+|["“][^"”]*["”]|\w+(?:[-'./]\w+)*|[,;:(.?—–→]|(?<= )-+>?(?= )""")
_STOPS = frozenset(";:(.?—–→") | {"-", "--", "->"}
_ENOUGH = 300


@lru_cache(256)
def words_of(text: str) -> Words:
    """The opening words in lower case, with punctuation. A code span is `CODE`, and a quotation is `QUOTE`."""
    found = _TOKEN.findall(text[:_ENOUGH].lower().replace("’", "'"))
    return tuple([CODE if word[0] == "`" else QUOTE if word[0] in '"“' else word for word in found])


def first_clause(words: Words) -> Words:
    return next((words[:index] for index, word in enumerate(words) if word in _STOPS), words)


def is_english(text: str) -> bool:
    words = [word for word in words_of(text) if word[0].isalpha()]
    unknown = [word for word in words if word not in _GRAMMAR and (word in _FOREIGN or not lexicon.is_known(word))]
    if any(word in _FOREIGN or not word.isascii() for word in unknown):
        return len(unknown) * 4 < len(words)
    # Names of products and identifiers belong to no language.
    unknown = [word for word in unknown if word.isalpha() and (word in text or text.startswith(word.capitalize()))]
    return len(unknown) * 2 < len(words) or not unknown


def has_finite_verb(words: Words) -> bool:
    """Whether the first clause has a subject and a verb of its own: `Global state makes tests flaky`."""
    clause = first_clause(words)
    for index, word in enumerate(clause[1:], 1):
        if word in _SUBORDINATORS or word == ",":
            return False
        before = clause[index - 1]
        if before in PREPOSITIONS or before in DETERMINERS:
            continue
        if word in _AUXILIARIES:
            return True
        base = word[-1] == "s" and lexicon.base_of_third_person(word)
        if base and not (index == 1 and (lexicon.base_of_gerund(before) or lexicon.is_mostly_verb(before))):
            following = clause[index + 1] if index + 1 < len(clause) else ""
            if not lexicon.is_noun(base) or following in ("the", "a", "an") or lexicon.verb_share(base) >= 8:
                return True
    return False


def past_adverbs(words: Words) -> Words:
    """`Silently drop errors` opens with `drop`."""
    while len(words) > 1 and (words[0] in ("only", "just", "then", "first", "ever") or _is_manner(words[0])):
        words = words[1:]
    return words


def _is_manner(word: str) -> bool:
    return word.endswith("ly") and lexicon.is_adverb(word)


def opens_with_verb(words: Words) -> bool:
    """Whether the first word can be a command's verb, however seldom it is one."""
    words = past_adverbs(words)
    if not words or (words[0] in _GRAMMAR and words[0] not in ("do", "have", "avoid")):
        return False
    return lexicon.is_verb(words[0]) and not lexicon.is_mostly_adjective(words[0])


def is_command(words: Words) -> bool:
    words = past_adverbs(words)
    if words and words[0] in _COMMAND_OPENERS:
        return True
    if len(words) < 2 or words[1] in _STOPS or words[1] == "of":
        return bool(words) and words[0] not in _GRAMMAR and lexicon.verb_share(words[0]) >= 8
    if words[1] in DETERMINERS or words[1] in _PRONOUNS:
        return words[0] not in _GRAMMAR and lexicon.is_verb(words[0])
    if not opens_with_verb(words) or has_finite_verb(words[:4]):
        return False
    if lexicon.verb_share(words[0]) >= 4:
        return True
    is_modified = words[1] == CODE or words[1] in PREPOSITIONS or words[1] in _JOINERS or lexicon.is_adverb(words[1])
    return is_modified and not has_finite_verb(words)


def is_gerund(words: Words) -> bool:
    words = past_adverbs(words)
    return bool(words) and words[0] not in _GRAMMAR and lexicon.base_of_gerund(words[0]) is not None


def is_directive(text: str) -> bool:
    """Whether the line tells somebody what to do, firmly or not, perhaps after a label or a condition."""
    words = words_of(text)
    if not words or text.endswith("?"):
        return False
    if is_command(words) or not MODALS.isdisjoint(words) or is_hedged(words):
        return True
    marks = (",", ":", "→") if words[0] in CONDITION_WORDS else (":", "—", "→", "-")
    return any(word in marks and is_command(words[index + 1 :]) for index, word in enumerate(words[:40]))


def is_hedged(words: Words) -> bool:
    return "should" in words[:6] or not _HEDGES.isdisjoint(words[:2])


def uncapitalised(text: str) -> str:
    """The text as the middle of a sentence. Names, acronyms and Title Case keep their capitals."""
    first, _, rest = text.partition(" ")
    word = first.rstrip(",:;").lower()
    if first[1:] != first[1:].lower() or word == "i":
        return text
    return word[:1] + text[1:] if word in _GRAMMAR or (lexicon.is_known(word) and not rest[:2].istitle()) else text


def after_opener(opener: str, text: str) -> str:
    """`Never` and `Push to main` as one sentence. The text opens with a verb, so it is no name."""
    first, space, rest = text.partition(" ")
    return f"{opener} {first.lower() if first[1:].islower() else first}{space}{rest}"
