"""Triggers and stops that say nothing: placeholders, and conditions that nobody can observe."""

import re
from typing import Literal

from skillvet.core.wording import word_set
from skillvet.language.routes.words import FUNCTION_WORDS, LONGEST_FIELD, NEGATIONS, quote, words_of

_WRAPPING = " \t\r\n.,;:!?…-–—_*`'\"“”()[]{}<>#/"
_MARKER = r"(?:todo|to-do|tbd|tba|tbc|fixme|wip|xxx+|placeholder)"
_STAND_IN = (
    rf"{_MARKER}(?:\W+{_MARKER})*|to do|t\.b\.[dac]|n\W?a"
    r"|none(?: yet| needed| required)?|null|nil|nothing|empty|blank|unknown"
    r"|undefined|unspecified|pending|later|x+|foo|stop|stop condition|no stop(?: condition)?|same|ditto"
    r"|(?:see|same as|as) (?:above|below)|not (?:yet )?(?:applicable|defined|specified|decided|written|set)(?: yet)?"
    r"|to be (?:determined|decided|defined|done|written|added|confirmed|specified|filled(?: in)?)(?: later)?"
    r"|fill (?:(?:this|me|it) )?(?:in|out)(?: later| here)?|(?:change|replace)\W?(?:me|this)|coming soon"
    r"|(?:insert|add|your|write)(?: \w+){1,3} here|lorem ipsum.*"
)
# A marker heads a note to the author when punctuation or an order follows it; "TODO comments are gone" is a sentence.
_NOTE_TO_AUTHOR = (
    rf"\W*(?:{_MARKER}(?:\(\w*\))?(?: ?:| [-–—]|[–—])|(?:tbd|n/a)[ ,;.]+(?:\(|(?:for|by|until|later|once|after)\b)"
    r"|(?:todo|tbd|fixme)[\]).,]? (?:fill|write|add|define|decide|say|describe|specify|figure|later)\b"
    r"|(?:todo|tbd|fixme)\])"
)
_NOTE_CUES = word_set("todo to-do tbd tba tbc fixme wip xxx placeholder n/a")
_TEMPLATE_SLOT = r"(?:<[^<>]*>|\[[^\[\]]*\]|\$?\{\{?[^{}]*\}\}?|<!--[^>]*-->)\.?"
_LONGEST_SLOT = 80

_TIMES = word_set("always anytime whenever sometimes usually often occasionally generally eventually never default")
_NEEDS = word_set(
    "need needs needed necessary required appropriate applicable applies relevant useful helpful help helps warranted "
    "desired wanted suitable convenient possible sense worthwhile worth important beneficial fit fits doubt unsure "
    "discretion judgment judgement depends handy"
)
_ENDINGS = word_set(
    "done finish finishes finished complete completes completed completion over ready end ends ended accomplished "
    "handled addressed resolved solved achieved left remains wrapped success successful"
)
_OPINIONS = word_set(
    "good enough satisfied satisfactory happy confident comfortable sure fine ok okay right acceptable adequate "
    "adequately sufficient sufficiently reasonable reasonably seem seems feel feels look looks think thinks believe "
    "believes deem deems deemed understood understands clear better best great nice perfect works properly thorough "
    "thoroughly elegant complicated tricky deeper"
)
# These fill out a sentence, and name nothing that tells one task from another.
_EMPTY_WORDS = word_set(
    "agent model assistant ai llm claude user everyone everybody task tasks work job thing things stuff route skill "
    "reference step process result results output outcome answer goal problem issue situation situations case cases "
    "time times point quality progress use used using apply applied load read run stop stops trigger continue keep "
    "going go goes make makes made see sees like decides considers considered judges fully completely totally really "
    "mostly basically pretty quite overall general soon long far become becomes reached arises expected do doing "
    "maybe perhaps probably simply whatever wherever anywhere everywhere first extra further additional "
    "analysis information detail details context understanding guidance solution"
)
# In a trigger these are machinery, and what they do is an event: "The job never finishes".
_MACHINERY = word_set("job process run model load output")
_VAGUE = _TIMES | _NEEDS | _ENDINGS | _OPINIONS
_UNIVERSALS = word_set("all any every everything anything most")
_WITHOUT_CONTENT = FUNCTION_WORDS | _EMPTY_WORDS | _VAGUE
# Code, a quoted message and a comparison are concrete, whatever words they hold.
_LITERAL = r"[`\"“=<>_]|\b[A-Z]{3,}\b.*[a-z]|[a-z].*\b[A-Z]{2,}\b(?<!\bOK)(?<!\bAI)(?<!\bLLM)"
# A feeling is no more observable for having a subject: "When the design feels right".
_IMPRESSION = (
    r"(?i)(?:stop )?(?:(?:when|once|until|if) )?(?:the |your )?(?:[a-z]+ ){1,2}"
    r"(?:(?:feels?|seems?) (?:right|good|fine|done|finished|complete|ready|ok|okay)(?: enough)?"
    r"|(?:is|are|looks?) (?:good|clean|nice|polished) enough)\W*"
)
_IMPRESSION_CUES = word_set("feel feels seem seems enough")
_LONGEST_VAGUE_TEXT = 300


def is_placeholder(text: str) -> bool:
    """Whether a text only holds the place of one still to be written. A blank text does."""
    stripped = text.strip()
    start = " ".join(stripped[:LONGEST_FIELD].lower().split())
    if any(cue in start for cue in _NOTE_CUES) and re.match(_NOTE_TO_AUTHOR, start):
        return True
    if len(stripped) > LONGEST_FIELD:
        return False
    if not any(character.isalnum() for character in start):
        return True
    if len(start) <= _LONGEST_SLOT and re.fullmatch(_TEMPLATE_SLOT, start):
        return True
    core = start.strip(_WRAPPING)
    return core.startswith("lorem ipsum") or (len(core) <= _LONGEST_SLOT and re.fullmatch(_STAND_IN, core) is not None)


def unobservable(text: str, field: Literal["trigger", "stop"]) -> str | None:
    """The vague words of a condition that is a mere impression, or has no concrete word at all."""
    if len(text) > _LONGEST_VAGUE_TEXT:
        return None
    words = set(words_of(text))
    is_impression = not words.isdisjoint(_IMPRESSION_CUES) and re.fullmatch(_IMPRESSION, text.strip())
    if not (is_impression or words <= _WITHOUT_CONTENT) or is_placeholder(text) or re.search(_LITERAL, text):
        return None
    if is_impression:
        return quote(text)
    if field == "trigger" and _is_event(words):
        return None
    # "Any task" picks out no situation.
    fires_on_everything = field == "trigger" and not words.isdisjoint(_UNIVERSALS)
    return quote(text) if fires_on_everything or not words.isdisjoint(_VAGUE) else None


def _is_event(words: set[str]) -> bool:
    if "never" in words and not words.isdisjoint(("stops", *_ENDINGS)):
        return True
    return not words.isdisjoint(_MACHINERY) and not words.isdisjoint(_ENDINGS | NEGATIONS)
