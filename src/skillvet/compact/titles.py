"""Which headings announce obligations. Decided from the title alone, so that other sections are never parsed."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from skillvet.compact.model import SectionKind
from skillvet.core.wording import word_set
from skillvet.model.config import Sections


class Title(NamedTuple):
    kind: SectionKind
    topic: str = ""
    """What the rules are about: `Naming` in "Naming Rules"."""
    condition: str = ""
    """When they hold: `Before merging` in "Checklist before merging"."""
    lead: str = ""
    """The lead-in that the title amounts to: `never`, `mistakes`."""
    is_doubtful: bool = False
    """Whether only its lines can tell: "Retention rules" may bind the agent, or describe a product."""


_FORCE = word_set(
    """the our my your a and & critical hard core golden key important essential general ground cardinal absolute strict
    mandatory required non-negotiable iron basic global universal main top final additional other more common known
    two three four five six seven ten house project team repo repository skill agent behavior behaviour behavioral
    operating operational working execution safety security quality unbreakable inviolable firm must-follow most
    frequent typical quick reference summary special extra fundamental important shared standing all"""
)
# What an agent does, and so what it can be given rules for. "Firewall rules" and "lint rules" are things.
_CONDUCT = word_set(
    """output formatting format style naming writing coding code commit commits branch branching git pr review test
    testing implementation design logging migration upgrade release deployment workflow process communication
    interview translation generation editing documentation commenting response engagement conduct authoring
    refactoring debugging planning delegation architecture performance privacy usage handling management
    transition troubleshooting interaction tone merge handoff development contribution"""
)
_MOMENTS = word_set(
    """handoff hand-off handover hand-over completion delivery verification validation confirmation done exit finish
    submission acceptance self-review self-check preflight pre-flight pre-commit pre-merge pre-push pre-release
    pre-submit pre-submission pre-delivery pre-handoff pre-deploy pre-pr pr merge release approval review phase commit
    ship closing sign-off"""
)
THINGS = word_set(
    """firewall firebase firestore eslint lint linter linting business waf alert alerting group network game css
    rewrite redirect routing detection semgrep yara ignore allow notification custom available built-in supported"""
)
# "Generate compact rules" is a step of the work.
_STEPS = word_set(
    """fix find detect identify check generate apply add create write define configure list warn run use load read
    extract update edit set scan explain choose how why"""
)
NOT_OURS = word_set("example examples sample samples template templates")
_CONDITIONS = word_set("before after when while during if for")
_FRAMES = word_set(
    "overview introduction about workflow process usage how to use do what it works best detailed steps notes"
)
_BAN_WORDS = {"never": "never", "not": "don't", "don't": "don't", "don'ts": "don't", "donts": "don't", "nots": "don't"}
_BAN_WORDS |= dict.fromkeys(("avoid", "forbidden", "prohibited", "prohibitions"), "avoid")
_BAN_FILLER = word_set(
    "the things what you we agent agents must should to do ever this these actions patterns practices responses"
)
_ENDINGS = word_set("you finish finishing handoff hand handing off submit submitting delivery completion")
_WHOLE = dict.fromkeys(("failure modes to avoid", "bad practices", "not allowed"), Title("anti-patterns", lead="avoid"))
_WHOLE |= dict.fromkeys(("always", "always do"), Title("rules", lead="always"))
_WHOLE |= dict.fromkeys(("definition of done", "exit criteria", "completion criteria"), Title("checklist"))
_WHOLE |= dict.fromkeys(("verification", "final verification", "handoff"), Title("checklist", is_doubtful=True))
_WHOLE |= dict.fromkeys(("constraints", "key constraints", "critical constraints"), Title("rules", is_doubtful=True))
_WHOLE |= dict.fromkeys(
    (
        *("do's and don'ts", "dos and don'ts", "dos and donts", "do and don't", "do don't", "do's don'ts"),
        *("dos don'ts", "must do", "non-negotiables", "hard constraints", "rules of engagement", "iron law"),
        *("iron laws", "hard boundaries", "golden rule", "cardinal rule", "non-negotiable"),
    ),
    Title("rules"),
)
_HEADS: dict[str, Title] = {
    "rules": Title("rules"),
    "guardrails": Title("rules"),
    "gates": Title("gates"),
    "gate": Title("gates"),
    "checklist": Title("checklist"),
    "anti-patterns": Title("anti-patterns", lead="anti-patterns"),
    "mistakes": Title("anti-patterns", lead="mistakes"),
    "pitfalls": Title("anti-patterns", lead="mistakes"),
    "don'ts": Title("anti-patterns", lead="don't"),
}
CONVENTIONS = word_set(
    "rules conventions convention style guidelines standards boundaries constraints principles policy policies "
    "etiquette requirements expectations practices guide instructions guardrails"
)
_GENERIC = _FORCE | CONVENTIONS | _FRAMES
HINT = (
    "rule|guardrails|gate|checklist|anti.?pat|mistakes|pitfalls|don.?t|not|never|always|avoid|must|before|forbidden"
    "|prohibit|negotiable|constraints|of done|iron law|criteria|verification|handoff|hard bound|bad prac"
)
_NUMBER = re.compile(r"(?:(?:step|phase|part|section) \w+|[\d.]+|[ivx]+[.)]|[a-z][.)])[ .):—–-]+", re.IGNORECASE)
_WORD = re.compile(r"\w[\w'+#-]*")
ASIDE = re.compile(r" ?[(:—–]| --? ")
LONGEST = 200


def trimmed(title: str) -> str:
    """Without emphasis, emoji, a comment, an anchor or a number."""
    title = title[:LONGEST].partition("<!--")[0].partition("{#")[0]
    title = title.replace("’", "'").replace("*", "").replace("`", "").strip("_ ")
    first = _WORD.search(title)
    title = title[first.start() :] if first else ""
    number = _NUMBER.match(title)
    return (title[number.end() :] if number else title).rstrip(": ")


def title_words(title: str) -> list[str]:
    return _WORD.findall(trimmed(title).lower())


@lru_cache(8)
def _configured(headings: Sections) -> dict[tuple[str, ...], SectionKind | Literal["triggers", "ignore"]]:
    kinds: dict[SectionKind | Literal["triggers", "ignore"], tuple[str, ...]] = {
        "rules": headings.rules,
        "gates": headings.gates,
        "anti-patterns": headings.anti_patterns,
        "checklist": headings.checklist,
        "triggers": headings.triggers,
        "ignore": headings.ignore,
    }
    return {tuple(title_words(title)): kind for kind, titles in kinds.items() for title in titles}


def configured_as(title: str, headings: Sections) -> SectionKind | Literal["triggers", "ignore"] | None:
    known = _configured(headings)
    return known.get(tuple(title_words(title))) if known else None


@lru_cache(8)
def hint(built_in: str, headings: Sections) -> re.Pattern[str]:
    """The built-in hint, and the longest word of each configured heading."""
    extra = (max(words, key=len).partition("'")[0] for words in _configured(headings) if words)
    return re.compile("|".join([built_in, *map(re.escape, extra)]))


def is_example(title: str) -> bool:
    """Whether what stands under this heading is shown, and not meant."""
    words = title_words(title)
    if not words or trimmed(title).endswith("}") or (title.rstrip().endswith("]") and "[" in title[:12]):
        return bool(words)  # A heading to fill in is part of a template.
    is_shape = words[-1] in ("format", "structure") and words[0] in ("output", "report", "response", "document")
    return is_shape or words[0] in NOT_OURS or words[-1] in NOT_OURS


@lru_cache(1024)
def read_title(title: str, headings: Sections) -> Title | None:
    """The kind of obligations that a heading announces, if it does."""
    kind = configured_as(title, headings)
    if kind == "triggers" or kind == "ignore":
        return None
    if kind:
        return Title(kind, lead="anti-patterns" if kind == "anti-patterns" else "")
    main, *aside = ASIDE.split(trimmed(title), 1)
    remark = aside[0].strip(" )") if aside else ""
    found = _read_words(main)
    if found is None:
        # "Quick reference: Rules"
        return _read_words(remark) if remark and _FORCE.issuperset(title_words(main)) and "(" not in title else None
    words = title_words(remark)
    if found.kind == "anti-patterns" and found.lead != "anti-patterns" and ":" in title and len(words) > 1:
        return None  # "Don't: Share a client" is one bad act, and no section.
    if not NOT_OURS.isdisjoint(words):
        return None
    if found.kind in ("rules", "anti-patterns") and (ban := _ban(words)):
        return found._replace(kind=ban.kind, lead=ban.lead)  # "Rules: Never"
    if words and words[0] in _CONDITIONS | {"in", "on"} and not found.condition:
        return found._replace(condition=remark[0].upper() + remark[1:])
    if words and (words[-1] == "only" or (len(words) == 1 and words[0] not in _FORCE | {"always", "avoid", "stop"})):
        return found._replace(topic=remark)
    return found


def _read_words(main: str) -> Title | None:
    typed = _WORD.findall(main.replace("nti pattern", "nti-pattern").replace("nti Pattern", "nti-Pattern"))
    words = [word.lower().replace("antipattern", "anti-pattern") for word in typed]
    cut = next((index for index, word in enumerate(words) if word in _CONDITIONS), len(words))
    condition = " ".join(typed[cut:]).capitalize() if main.istitle() else " ".join(typed[cut:])
    if words[cut:][-1:] in (["agent"], ["agents"], ["skill"], ["claude"]):
        condition = ""
    condition = condition[:1].upper() + condition[1:]
    if words[:1] == ["before"] and len(words) > 1 and _ENDINGS.issuperset(words[1:]):
        return Title("checklist", condition=condition, is_doubtful=True)
    words = words[:cut]
    if whole := _WHOLE.get(" ".join(words).removeprefix("the ")) or _ban(words):
        return whole._replace(condition=condition)
    if words[:2] == ["rules", "to"] and words[-1] in ("break", "obey", "remember"):
        return Title("rules", condition=condition)
    if words[-3:] in (["anti-patterns", "and", "fixes"], ["gotchas", "and", "anti-patterns"]):
        return _HEADS["mistakes"]._replace(condition=condition)
    if words[-2:] in (["to", "avoid"], ["to", "follow"]):
        words = words[:-2]
    elif words[-1:] == ["summary"]:
        words = words[:-1]
    if len(words) > 2 and words[-3] in _HEADS and words[-2] == "and":
        words = words[:-2] if words[-1] in _HEADS or words[-1] in CONVENTIONS else words
        return _mixed(main, _read_words(" ".join(words))) if words[-1] in _HEADS else None
    if len(words) == 2 and words[0] in _HEADS and (words[1] in _HEADS or words[1] in CONVENTIONS):
        return _mixed(main, _HEADS[words[0]])  # "Rules & Constraints"
    head = _HEADS.get(words[-1]) if words else None
    if head is None or not NOT_OURS.isdisjoint(words) or not THINGS.isdisjoint(words):
        return None
    topic = [word for word in words[:-1] if word not in _FORCE and not word.isdigit()]
    if head.kind in ("gates", "checklist"):
        is_rubric = head.kind == "checklist" and "review" in topic
        return head._replace(condition=condition) if _MOMENTS.issuperset(topic) and not is_rubric else None
    if topic and (words[0] in _STEPS or len(topic) > 3 or (words[-2] == "and" and head.kind == "rules")):
        return None
    subject = " ".join(word for word in typed[: len(words) - 1] if word.lower() in topic)
    is_doubtful = bool(topic) and head.kind == "rules" and topic[-1] not in _CONDUCT
    return head._replace(topic=subject, condition=condition, is_doubtful=is_doubtful)


def _ban(words: list[str]) -> Title | None:
    """`Never`, `What not to do`, `Things you must avoid`."""
    said = [word for word in words if word not in _BAN_FILLER]
    lead = _BAN_WORDS.get(said[0]) if len(said) == 1 and words != ["not"] else None
    return Title("anti-patterns", lead=lead) if lead else None


def _mixed(main: str, first: Title | None) -> Title | None:
    """Under "Rules and anti-patterns", a bare command could be either."""
    is_mixed = first and first.kind != "anti-patterns" and any(word in main.lower() for word in ("anti", "mistake"))
    return first._replace(lead="mixed") if first and is_mixed else first


def within(title: Title, parent: str) -> Title:
    """The title with the condition or the topic of a heading above it."""
    words, scope = title_words(parent), trimmed(parent)
    if words and words[0] in _CONDITIONS:
        return title._replace(condition=f"{scope}, {title.condition.lower()}" if title.condition else scope)
    if title.topic or _GENERIC.issuperset(words) or words[0] in ("how", "what", "why"):
        return title
    scope = ASIDE.split(scope, 1)[0]
    if words[-1] in CONVENTIONS:
        scope = " ".join(word for word in scope.split() if word.lower() not in _GENERIC)
    return title._replace(topic=scope)
