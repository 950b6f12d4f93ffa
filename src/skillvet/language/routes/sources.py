"""Routes shaped by their sources (a book, a course of study, a reading list) and not by a question."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skillvet.core.wording import word_set
from skillvet.language.routes.text import RouteText
from skillvet.language.routes.words import LONGEST_FIELD, quote, words_of

BY_BOOK = "book or chapter"
BY_LEVEL = "level of the reader"
OPTIONAL_READING = "optional reading"


class SourceShape(NamedTuple):
    field: str
    kind: str
    evidence: str


class _Frame(NamedTuple):
    """A way of speaking that puts the source where the problem belongs."""

    kind: str
    fields: tuple[str, ...]
    # Left to the cache of `re`: few routes get as far as needing one compiled.
    pattern: str


_NUMBER = r"(?:\d+|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten)\b"
_CHAPTER = (
    rf"(?:(?:chapters?|ch\.?) ?{_NUMBER}"
    rf"|(?:part|section|volume) {_NUMBER} of the (?:text)?book\b)"
)
_BOOK = r"(?:the|this|\w+['’]s) (?:[\w-]+ ){0,3}?(?:text)?book\b(?![ -](?:value|club|cover|of business))"
# An order book or an address book is read as part of the work, so only a book that tells or teaches is a source.
_BOOK_READ_THROUGH = rf"(?:study|studying|studied|work(?:s|ed|ing)? through|covered (?:in|by)) {_BOOK}"
_SOURCE = rf"(?:{_CHAPTER}|{_BOOK})"
_LEVEL = r"(?:beginner|novice|newcomer|newbie|intermediate|advanced|expert|experienced)"
_READER = r"(?:reader|user|agent|learner|developer|programmer|engineer|you)s?"
_AT_LEISURE = r"if (?:time (?:permits|allows)|you have time|(?:you are )?(?:curious|interested))"
_END = r"[.!?]?$"
_PROSE = ("question", "trigger", "method_step")

_FRAMES = (
    _Frame(BY_BOOK, _PROSE, rf"\bwhat (?:does|do) {_SOURCE}[^.?;]{{0,60}}? (?:say|teach|cover|recommend|explain)\b"),
    _Frame(BY_BOOK, _PROSE, rf"\bwhat is (?:in|(?:covered|taught) (?:in|by)) {_SOURCE}"),
    _Frame(
        BY_BOOK,
        _PROSE,
        rf"\b(?:read|reads|reading|study|studying|studied|work(?:s|ed|ing)? through|covered (?:in|by)|"
        rf"(?:material|topics?|ideas|lessons|concepts) (?:of|in|from)) {_CHAPTER}|\b{_BOOK_READ_THROUGH}",
    ),
    _Frame(
        BY_BOOK,
        ("trigger",),
        rf"\b(?:{_READER} (?:\w+ ){{0,2}}|after |^)(?:finish|complet|reach|start)(?:e?s|e|ed|ing)? {_CHAPTER}",
    ),
    _Frame(BY_BOOK, ("question", "trigger"), rf"^(?:after |before )?{_CHAPTER}(?: ?[-–] ?\d+)?(?::| of .*|{_END})"),
    # A chapter of a named work: "chapter 5 of the book", "SICP chapter 2".
    _Frame(
        BY_BOOK,
        _PROSE,
        rf"\b(?:relates to|falls under|concerns|belongs to) (?:chapters?|part) {_NUMBER} of the (?:text)?book\b"
        rf"|\b(?:apply|(?:ideas|lessons|material|concepts) (?:from|in|of)) (?-i:[A-Z]\w+),? {_CHAPTER}"
        rf"|^what does (?-i:[A-Z]\w+ ){{1,3}}(?:teach|cover|recommend|explain) in {_CHAPTER}",
    ),
    _Frame(BY_BOOK, ("id",), r"(?:^|-)(?:chapters?|ch)-?\d+(?:-(?:to-)?\d+)?$|^book-(?:\d+|one|two|three)$"),
    _Frame(
        BY_LEVEL,
        ("trigger",),
        rf"^(?:(?:use )?(?:when|if) )?(?:the |an? )?{_READER}(?: is| are|['’]re) (?:still |already |now )?"
        rf"(?:an? |at (?:an? |the )?)?(?:complete |absolute )?(?:{_LEVEL}|new(?= to ))(?: or (?:an? )?{_LEVEL})?"
        rf"(?:[ -]level)?(?: {_READER})?(?: (?:to|in|at|with) \w+(?: \w+)?)?{_END}",
    ),
    _Frame(
        BY_LEVEL,
        ("trigger",),
        rf"^(?:use )?(?:only )?(?:for )?{_LEVEL}s?(?:[ -]level)?(?: {_READER})?(?: only| start here)?{_END}",
    ),
    _Frame(
        BY_LEVEL,
        ("trigger",),
        r"\b(?:mastered|mastering|finished|finishing|completed|completing|outgrown|ready for|move on to) (?:the )?"
        rf"(?:basics\b|fundamentals\b|(?:{_LEVEL}|basic|introductory) (?:route|material|topics|references?|reading)\b)",
    ),
    _Frame(
        BY_LEVEL,
        ("question",),
        rf"^what (?:should|must|does|do) (?:an? |the )?{_LEVEL}s?(?: {_READER})? "
        r"(?:need to )?(?:read|learn|study|know)\b",
    ),
    _Frame(BY_LEVEL, ("id",), rf"^(?:level-\d-)?{_LEVEL}s?(?:-(?:level|topics|material|reading|track|users|basics))?$"),
    _Frame(
        BY_LEVEL,
        ("question", "trigger"),
        rf"\b(?:read|learned|learnt|studied) (?:only )?(?:after|before) the (?:basics\b|{_LEVEL} (?:route|material)\b)"
        rf"|\b{_READER} is (?:an? )?{_LEVEL} and (?:needs|wants) (?:the )?(?:basics|fundamentals|{_LEVEL} material)\b",
    ),
    _Frame(OPTIONAL_READING, ("id",), r"^(?:optional|further|supplementary)-reading$"),
    _Frame(
        OPTIONAL_READING,
        ("trigger",),
        r"^optional[:;,.] (?:read|skim)\b|^(?:read|skim) (?:this )?if you (?:want|would like) (?:more|to go deeper)\b",
    ),
    _Frame(
        OPTIONAL_READING,
        _PROSE,
        r"\b(?:optional|further|supplementary|bonus|background) (?:background )?reading\b(?! (?:lists?|sections?)\b)"
        r"|\boptionally,? (?:also )?(?:read|skim) (?:the \w+ reference|references?\b|\S+\.md|more\b|up\b)"
        r"|(?:\.md|\b(?:second|third|last|other) reference) (?:is |\()(?:purely |only )?optional\b"
        rf"|\b(?:read|skim)\b[^.;]{{0,60}}\b{_AT_LEISURE}"
        rf"|\b{_AT_LEISURE},? (?:also )?(?:read|skim)\b"
        r"|\bnice to read\b",
    ),
    _Frame(
        OPTIONAL_READING,
        ("references",),
        r"(?:^|/)(?:optional|(?:optional|further|extra|additional|supplementary|recommended)[-_]readings?"
        r"|optional[-_](?:background|extras))\.md$",
    ),
)

# Every frame of a kind holds one of these, which spares nearly all routes the compiling of its patterns.
_CUES = {
    BY_BOOK: re.compile(r"book|chapter|(?<![a-z])ch[. -]*(?:\d|[ivx]+\b|one|two|three|f[oi]|s[ie]|eight|nine|ten)"),
    BY_LEVEL: re.compile(
        r"beginner|novice|new(?:comer|bie| to )|advanced|expert|experienced|basic|fundamentals|introductory"
        r"|intermediate"
    ),
    OPTIONAL_READING: re.compile(r"optional|(?<![a-z])(?:read(?:ings?)?|skim)(?![a-z])"),
}
# A skill that writes books, teaches people or compiles reading lists speaks of them as its subject matter.
_SUBJECT_MATTER = {
    BY_BOOK: word_set(
        "manuscript draft drafts novel plot scene scenes protagonist narrator thesis dissertation proofread publisher "
        "translation epub audiobook blurb spoilers syllabus quiz students pupils bankruptcy debtor creditors tariff "
        "statute ledger"
    ),
    BY_LEVEL: word_set(
        "student students pupil pupils curriculum syllabus lesson course tutorial audience onboarding workout coach "
        "player athlete"
    ),
    OPTIONAL_READING: word_set("syllabus students course curriculum bibliography article manuscript draft"),
}
_MOST_ITEMS = 50


def source_shaped(route: RouteText) -> SourceShape | None:
    """The first sign that a route follows a book, the reader's level or a reading list."""
    values = {field: list(_values(route, field)) for field in (*_PROSE, "id", "references")}
    for frame in _FRAMES:
        for field in frame.fields:
            for text in values[field]:
                if not _CUES[frame.kind].search(text.lower()):
                    continue
                found = re.search(frame.pattern, text, re.IGNORECASE)
                if found and not _is_subject_matter(route, frame.kind):
                    return SourceShape(field, frame.kind, quote(found[0] if field in _PROSE else text))
    return None


def _values(route: RouteText, field: str) -> Iterator[str]:
    values = route.references[:_MOST_ITEMS] if field == "references" else (getattr(route, field),)
    return (" ".join(value[:LONGEST_FIELD].split()) for value in values)


def _is_subject_matter(route: RouteText, kind: str) -> bool:
    texts = (route.question, route.trigger, route.method_step, route.stop, *route.artifacts[:_MOST_ITEMS])
    return any(not _SUBJECT_MATTER[kind].isdisjoint(words_of(text)) for text in texts)
