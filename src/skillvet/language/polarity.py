"""A bad act, as its author named it, turned into a line that forbids it."""

import re
from enum import IntEnum

from skillvet.language import clause, lexicon
from skillvet.language.clause import Words, after_opener, word_set, words_of


class Blame(IntEnum):
    """How surely the place where a line stands says that it names something bad."""

    NONE = 0
    LOOSE = 1
    """Lists of pitfalls and mistakes mix bad acts with topics and advice."""
    NAMED = 2
    """Under "Anti-patterns"."""
    MARKED = 3
    """After a cross, or in a column of wrong things."""
    TOLD = 4
    """After "Never" or "Don't"."""


class UnclearError(Exception):
    """The line could mean a thing or its opposite. The message says why, in plain words."""


_BAD_VERBS = word_set("skip forget ignore hardcode hard-code assume swallow omit bypass guess invent force-push")
_FAULTS = _BAD_VERBS | word_set(
    """without missing too god magic premature hardcoded hard-coded unbounded unnecessary unused untested unchecked
    unhandled overuse misuse abuse excessive poor vague giant huge stale blind blindly silent silently inconsistent
    wrong bad broken flaky leaky duplicated mismatch spaghetti lack insufficient everywhere everything global
    secrets copy-paste force-pushing skipping ignoring guessing hardcoding hard-coding over-engineering problem"""
)
_TOPICS = word_set(
    """security performance testing tests test logging naming caching error errors handling management design data
    database architecture code style git api state documentation configuration concurrency deployment validation
    general and dependency dependencies quality schema input authentication issues optimization process workflow"""
)
_GOOD_VERBS = word_set("prefer ensure remember favor favour")
_ADVISING_VERBS = word_set("use keep check verify validate confirm make")
_SEPARATOR = re.compile(r"""`+[^`]*`+|["“][^"”]*["”]|\([^()]*\)|(:|(?<!\.\w)(?<!vs)[.;]| (?:[—–→]|--?>?|=>)) |(—)""")
_LONGEST_HEAD = 400


def split_head(text: str) -> tuple[str, str, str]:
    """The text up to its first colon, dash, arrow or full stop; that mark; and the rest."""
    for match in _SEPARATOR.finditer(text, 0, _LONGEST_HEAD):
        if match.lastindex:
            return text[: match.start()].rstrip(), match[match.lastindex].strip(), text[match.end() :].lstrip()
    return text, "", ""


def is_prohibition(words: Words) -> bool:
    """`Never close it` is one. `Never closing it` and `Never closed` are faults."""
    if words[:1] and words[0] in clause.CONDITION_WORDS and "," in words:
        return is_prohibition(words[words.index(",") + 1 :])
    opening = clause.first_clause(words)
    if len(opening) < 2:
        return False
    if opening[0] == "never":
        word = clause.past_adverbs(opening[1:])[0]
        return lexicon.is_verb(word) or not (word.endswith(("ing", "s")) or lexicon.base_of_participle(word))
    if opening[0] in ("don't", "dont", "avoid") or opening[:2] in (("do", "not"), ("refrain", "from")):
        return True
    if opening[0] == "stop":
        return clause.is_gerund(opening[1:])
    if not clause.has_finite_verb(("it", *opening)) or "that" in opening:
        return False
    is_banned = opening[-1] in ("forbidden", "prohibited", "banned") or opening[-2:] == ("not", "allowed")
    return is_banned or (not clause.MODALS.isdisjoint(opening) and not clause.NEGATIONS.isdisjoint(opening))


def is_remedy(text: str) -> bool:
    """Whether the line says by itself that it is the thing to do."""
    words = clause.first_clause(words_of(text))
    if not words or not (words[0] == "instead" or clause.is_command(words)) or words[0] in _BAD_VERBS:
        return False
    return any(word == "instead" and words[at + 1 : at + 2] != ("of",) for at, word in enumerate(words)) or (
        words[0] == "instead" and "," in words
    )


def names_a_fault(text: str) -> bool:
    """Whether a heading or a label is surely a bad act, and no topic: `Polling in a loop`, not `Error handling`."""
    words = clause.first_clause(words_of(text))
    if not _FAULTS.isdisjoint(words) or "instead" in words[1:]:
        return True
    if len(words) < 2 or _TOPICS.issuperset(words):
        return False
    if words[0] in ("not", "no", "never"):
        return True
    return clause.is_gerund(words) or (clause.is_command(words) and (len(words) > 2 or is_prohibition(words)))


def prohibit(text: str, blame: Blame, opener: str = "Do not", among_commands: bool = False) -> str:
    """The line that forbids what `text` names. A prohibition or a remedy comes back as it is.

    `among_commands` says that most lines around it are prohibitions, so that it may be advice too.
    """
    if not clause.is_english(text):
        raise UnclearError("it is not in English, so it cannot be turned into a prohibition")
    if is_prohibition(words_of(text)) or (is_remedy(text) and not (blame > Blame.NAMED and "instead of" in text)):
        return text
    head, mark, rest = split_head(text)
    words = words_of(head)
    if not words:
        raise UnclearError("it names no act")
    if rest and not names_a_fault(head) and (line := _after_topic(head, mark, rest, blame, opener)):
        return line
    if blame < Blame.MARKED and _is_advice(words, among_commands):
        return text
    line = _forbid(head, words, blame, opener, among_commands)
    if not rest:
        return line
    if mark == ":" and clause.opens_with_verb(words) and len(words) == 1:
        return f"{line}: {rest}"
    return f"{line}{mark} {rest}" if mark in ".;" else f"{line} — {rest}"


def _is_advice(words: Words, among_commands: bool) -> bool:
    if words[0] in _GOOD_VERBS or words[:2] in (("make", "sure"), ("be", "sure")):
        return True
    if words[0] == "always":
        return among_commands and clause.opens_with_verb(words[1:])
    return clause.has_finite_verb(words) and "that" not in words and not clause.MODALS.isdisjoint(words)


def _after_topic(label: str, mark: str, rest: str, blame: Blame, opener: str) -> str | None:
    """In `Logging: Printing tokens` the label is a topic, and what follows it is the bad act."""
    words, following = words_of(label), words_of(rest)
    if len(words) > 4 or mark in ".;" or clause.is_command(words) or not following or CODE_OR_QUOTE & set(words):
        return None
    if is_prohibition(following) or following[0] == "always":
        return f"{label}: {rest}" if mark == ":" or _TOPICS.issuperset(words) else None
    is_act = clause.is_gerund(following) or following[0] == "not" or following[0] in _BAD_VERBS
    if is_act and not clause.has_finite_verb(following):
        return f"{prohibit(rest, blame, opener) if not split_head(rest)[1] == ':' else _unclear()} ({label})"
    if _TOPICS.issuperset(words) or (len(words) == 1 and clause.is_gerund(words)):
        if is_remedy(rest):
            return f"{label}: {rest}"
        if split_head(rest)[1] == ":":
            _unclear()
        return f"{prohibit(rest, blame if blame == Blame.TOLD else Blame.LOOSE, opener)} ({label})"
    return None


CODE_OR_QUOTE = {clause.CODE, clause.QUOTE}


def _unclear() -> str:
    raise UnclearError("it could be the bad act or the advice")


def _forbid(head: str, words: Words, blame: Blame, opener: str, among_commands: bool) -> str:
    first = words[0]
    if first in clause.NEGATIONS or first == "avoiding":
        return _forbid_omission(head, words, blame)
    is_fault = not _FAULTS.isdisjoint(words)
    if first in clause.CONDITION_WORDS or (first == "always" and not clause.is_gerund(words[1:])):
        _unclear()
    if clause.is_command(words) or (first in _BAD_VERBS and len(words) > 1):
        may_advise = "instead" in words or "rather" in words or (among_commands and first in _ADVISING_VERBS)
        if blame < Blame.MARKED and first not in _BAD_VERBS and (may_advise or (blame == Blame.LOOSE and not is_fault)):
            _unclear()
        return after_opener(opener, head)
    if blame == Blame.TOLD and clause.opens_with_verb(words) and not clause.has_finite_verb(words):
        return after_opener(opener, head) if len(words) > 2 or lexicon.is_mostly_verb(first) else f"{opener}: {head}"
    if head.endswith("?") or clause.has_finite_verb(words):
        if blame < Blame.MARKED:
            raise UnclearError("it is a statement, and names no act to avoid")
        return f"Avoid this: {head}"
    if len(words) <= 3 and blame < Blame.MARKED and not is_fault and _TOPICS.issuperset(words):
        raise UnclearError("it names a topic, and no act to avoid")
    if clause.is_gerund(words) or first == "always":
        return after_opener(_avoid(opener), head)
    if blame == Blame.LOOSE and not names_a_fault(head):
        raise UnclearError("it could be a fault or only a topic")
    if clause.opens_with_verb(words):
        return f"{_avoid(opener)}: {head}"  # Right for a verb and for a noun.
    return f"{_avoid(opener)} {clause.uncapitalised(head)}"


def _avoid(opener: str) -> str:
    """An opener with a subject or a hedge of its own is kept: `Workers should not`."""
    return "Avoid" if opener in ("Do not", "Never") else f"{opener} have or do this:"


def _forbid_omission(head: str, words: Words, blame: Blame) -> str:
    """A fault that is itself negative takes no second `not`."""
    _, _, rest = head.partition(" ")
    if words[0] == "avoiding":
        return f"Do not shy away from {rest}"
    if words[0] in ("not", "never") and len(words) > 1 and (verb := lexicon.base_of_gerund(words[1])):
        if any(word in ("and", "or") and clause.is_gerund(words[at + 1 :]) for at, word in enumerate(words)):
            return after_opener("Do not neglect", rest)
        return f"Do not fail to {verb} {rest.partition(' ')[2]}".rstrip()
    # `No magic numbers` is a ban, and `No tests` is a lack.
    if words[0] == "no" and (blame == Blame.TOLD or not _FAULTS.isdisjoint(words[1:3])):
        return head
    raise UnclearError("it could be a ban or a complaint that something is missing")
