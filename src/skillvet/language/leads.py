"""What a lead-in, a label or a sub-heading says about the lines under it."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from skillvet.core.wording import word_set
from skillvet.language import clause
from skillvet.language.clause import Words, words_of
from skillvet.language.polarity import Blame


class Role(Enum):
    BAD = auto()
    """`Never:`, `Common mistakes`."""
    GOOD = auto()
    """`Always:`, `Instead:`."""
    INTRO = auto()
    """Adds nothing but perhaps a condition: `Follow these rules:`, `Before merging:`."""
    ASIDE = auto()
    """`Example:`, `Why:`."""
    OTHER = auto()
    """Its own words have to go with each line."""


class Lead(NamedTuple):
    role: Role
    condition: str = ""
    opener: str = ""
    """The words that go before a verb: `Never`, `The plan must`."""
    blame: Blame = Blame.NONE


_FILLER = word_set(
    """the these this those following follow any of all things thing it them you we to do is are be a an here below
    what list some such as common please strictly absolutely ever under circumstances exceptions exception rules rule
    items actions practices practice patterns pattern behaviors behaviours approach way i will at costs times
    habits habit ideas idea moves doing"""
)
_TOLD = word_set("never don't dont don'ts donts not mustn't shouldn't cannot")
_MARKED = word_set(
    """avoid avoided bad wrong incorrect forbidden prohibited banned disallowed unacceptable discouraged off-limits
    no-go no-nos no-no anti-goals non-goals"""
)
# Words that may turn a list against what it says, although they do not surely forbid it.
_WARNINGS = word_set(
    """break breaks broken reject rejects rejected rejection fail fails failure failures danger dangerous risky harmful
    unsafe violation violations deprecated legacy obsolete outdated smell poor worst blocked blockers
    temptations excuses rationalizations unsupported restricted denied deny taboo sins warning warnings problems"""
)
_NAMED = word_set("anti-pattern anti-patterns antipattern antipatterns")
_LOOSE = word_set("mistake mistakes pitfall pitfalls traps gotchas smells flags")
_BAD = _TOLD | _MARKED | _NAMED | _LOOSE
_BAD_COMPANY = word_set("allowed permitted acceptable ok recommended must should shall may no red watch out for")
_BAD_WORDS = _BAD | _BAD_COMPANY
_GOOD = word_set(
    """always must shall do do's dos good right correct better best instead fix fixes solution remedy required
    mandatory alternative alternatives recommended preferred"""
)
_ASIDES = word_set(
    """example examples e.g sample samples why rationale reason reasons because see reference references background
    problem problems symptom symptoms impact consequence consequences result explanation benefits source sources"""
)
_POINTERS = word_set("these following below")
_RULE_NOUNS = word_set("rules rule guidelines conventions principles constraints gates checks checklist guardrails")
_PLAIN = word_set(
    """general core critical important key basic hard other misc miscellaneous additional and apply obey observe keep
    in mind non-negotiable summary overview quick don'ts do's dos donts don't"""
)
_BREAK = re.compile(r"`+[^`]*`+|\([^()]*\)|([,:] )")
_LATE_CONDITION = re.compile(r" (?=(?:when|whenever|if|unless|before|after|while|during|in|on|for|without) )")
_LONGEST = 400


@lru_cache(256)
def read_lead(text: str) -> Lead:
    """`text` has no final colon."""
    if len(text) > _LONGEST or not (words := words_of(text)):
        return Lead(Role.OTHER)
    if lead := _bare_lead(text):
        return lead
    if words[0] in clause.CONDITION_WORDS or words[:2] in (("prior", "to"), ("at", "the")):
        commas = [match for match in _BREAK.finditer(text) if match[1]]
        if commas and (lead := _bare_lead(text[commas[-1].end() :])):
            return lead._replace(condition=text[: commas[-1].start()])
        ending = next((size for size in (2, 1) if " ".join(words[-size:]) in ("never", "do not", "don't", "avoid")), 0)
        if ending and words[-ending - 1] not in ("you", "they", "to") and not commas:
            condition, *verb = text.rsplit(" ", ending)
            return (_bare_lead(" ".join(verb)) or Lead(Role.OTHER))._replace(condition=condition)
        is_open = words[-1] in ("can", "may", "to")  # "With approval you can" runs on into each line.
        if not is_open and not any(clause.is_directive(text[match.end() :]) for match in commas):
            return Lead(Role.INTRO, text.removesuffix(" then").rstrip(","))
    elif late := _LATE_CONDITION.search(text):
        lead = _bare_lead(text[: late.start()].rstrip(","))
        if lead and lead.role != Role.ASIDE:
            return lead._replace(condition=text[late.end()].upper() + text[late.end() + 1 :])
    return Lead(Role.OTHER)


def _bare_lead(text: str) -> Lead | None:
    words = clause.first_clause(words_of(text)) if text.endswith(")") and _is_emphatic(text) else words_of(text)
    if not words:
        return None
    if words[0] in _ASIDES and (len(words) <= 3 or words[0].startswith("example")):
        return Lead(Role.ASIDE)
    if len(named := clause.first_clause(words)) <= 3 and named[-1:] in (("example",), ("examples",)):
        return Lead(Role.ASIDE)
    if words in (("off", "limits"), ("out", "of", "scope"), ("out", "of", "bounds")):
        return Lead(Role.BAD, blame=Blame.MARKED)
    said = {word for word in words if word not in _FILLER and word not in ",.—-:"}
    if "and" in said and not said.isdisjoint(("do's", "dos")) and said <= _PLAIN:
        return Lead(Role.GOOD)
    if not said.isdisjoint(_BAD) and said <= _BAD_WORDS and not _is_both(words):
        is_double = words[-2:] in (("not", "avoid"), ("never", "avoid"), ("not", "forbidden"), ("not", "prohibited"))
        return None if is_double else _bad_lead(said)
    if said == {"should"}:
        return Lead(Role.GOOD, opener="You should")
    is_model = not said and ("do" in words or words[-2:] == ("to", "follow"))
    if (said and said <= _GOOD) or is_model or _is_both(words):
        return Lead(Role.GOOD, opener="Always" if "always" in said else "")
    if said <= _PLAIN | _RULE_NOUNS and {"exception", "exceptions"}.isdisjoint(words):
        return Lead(Role.INTRO)
    return _modal_lead(text, words)


def _is_emphatic(text: str) -> bool:
    """`Don't (not recommended)` only insists. `Never (in production)` has a scope."""
    aside = set(words_of(text[text.rfind("(") + 1 :]))
    return aside <= _FILLER | _BAD | _BAD_COMPANY | _GOOD | _PLAIN


def _is_both(words: Words) -> bool:
    return words in (("do", "don't"), ("do/don't",), ("do", "and", "don't"), ("always", "never"), ("do's", "don'ts"))


def _bad_lead(said: set[str]) -> Lead:
    if "should" in said or "shouldn't" in said or "recommended" in said or "discouraged" in said:
        return Lead(Role.BAD, opener="You should not", blame=Blame.TOLD)
    if not said.isdisjoint(_LOOSE):
        return Lead(Role.BAD, blame=Blame.LOOSE if said.isdisjoint(_TOLD | _MARKED) else Blame.NAMED)
    if not said.isdisjoint(_NAMED):
        return Lead(Role.BAD, blame=Blame.NAMED)
    blame = Blame.MARKED if said.isdisjoint(_TOLD) else Blame.TOLD
    return Lead(Role.BAD, opener="Never" if "never" in said else "", blame=blame)


def _modal_lead(text: str, words: Words) -> Lead | None:
    """`The worker must not`, `Every plan must`, and sentences that only announce a list."""
    is_one_clause = clause.first_clause(words) == words and "," not in words and words[0] not in clause.CONDITION_WORDS
    if is_one_clause and len(words) <= 8 and _LATE_CONDITION.search(text) is None:
        if words[-1] in ("not", "never") and not clause.MODALS.isdisjoint(words[-2:]):
            return Lead(Role.BAD, opener=text, blame=Blame.TOLD)
        if words[-1] in ("must", "shall", "should") or words[-2:] == ("must", "always"):
            return Lead(Role.GOOD, opener=text)
    return None


def points_at_a_list(words: Words) -> bool:
    """`These rules override everything else`: a remark about the rules, and not one of them."""
    return not _POINTERS.isdisjoint(words) and (words[0] == "these" or not _RULE_NOUNS.isdisjoint(words))


def names_bad_things(words: Words) -> bool:
    """Whether a column's header does: `Incorrect use`, `Prohibited action`."""
    return not _BAD.isdisjoint(words) and "flags" not in words


def may_warn(words: Words) -> bool:
    """Whether a heading or a sentence may speak against the list under it: `Risky moves`, `These break the build`."""
    return not (_WARNINGS.isdisjoint(words) and _BAD.isdisjoint(words))


def blame_in(text: str) -> Blame:
    """How surely a longer heading or lead-in announces bad things: `Mistakes with indexes`."""
    words = set(words_of(text))
    if not words.isdisjoint(_NAMED | {"don'ts", "forbidden", "prohibited", "banned"}) or text.endswith("to avoid"):
        return Blame.NAMED
    return Blame.NONE if words.isdisjoint(_LOOSE - {"flags"}) else Blame.LOOSE
