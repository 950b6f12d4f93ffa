"""One line of a section as a rule, and the remedy that may join it."""

import re
from collections.abc import Iterator, Sequence

from skillvet.compact.context import Context
from skillvet.compact.model import LeftOut, Obligation
from skillvet.compact.outline import Node
from skillvet.compact.tables import with_remedy
from skillvet.compact.text import CROSSES, TICKS, Text, unstruck, without_stop
from skillvet.core.wording import word_set
from skillvet.language import clause
from skillvet.language.advice import Company
from skillvet.language.clause import words_of
from skillvet.language.polarity import UnclearError, is_prohibition, is_remedy

Found = Obligation | LeftOut

LONGEST_FOLD = 300
_POINTERS = word_set("this these following follows below like example e.g as")
_OPEN_ENDS = clause.PREPOSITIONS | word_set("is are be use run say write")
_BAD_LABEL = re.compile(rf"[*_ ]*(?:[{CROSSES}]|(?:bad|wrong|incorrect)[*_]*:)", re.IGNORECASE)
_GOOD_LABEL = re.compile("(?:good|right|correct|better): ", re.IGNORECASE)
_NUMBER = re.compile(r"(?:(?:rule|gate|anti-?pattern|mistake|pitfall) ?#?[\d.]*(?::| [—–-]|\.)|\d+[.)]) +", re.I)


def unnumbered(words: str) -> str:
    number = _NUMBER.match(words)
    return words[number.end() :] if number else words


def leans_on_what_follows(words: str) -> bool:
    """`Lay it out like this`, `The pattern is`."""
    ending = words_of(words[-40:])[-3:]
    if not {"these", "following"}.isdisjoint(words_of(words)):
        return True
    return not (_POINTERS.isdisjoint(ending) and _OPEN_ENDS.isdisjoint(ending[-1:]))


def read_line(
    text: Text, context: Context, words: str = "", node: Node | None = None, company: Company = Company.FAULTS
) -> Found:
    """One line from `text`, or from `words` in its place."""
    inner, said = context.marked(text.mark).labelled(words or text.words)
    if (standing := unstruck(said)) != said:
        said = standing.lstrip("→—–->:, ")
        if inner.blame or not clause.is_directive(said):
            return LeftOut(text.span, text.typed, "it is struck out")
    is_own = context.is_bare and context.kind == "rules" and not text.mark and not words
    if text.mark == "cross" and context.kind == "rules" and not context.blame and text.words[:3].lower() == "no ":
        inner = context  # Among rules this is a ban. Among mistakes it could be a lack.
    try:
        try:
            line = _stated(inner, said, text, company)
        except UnclearError:
            if not is_own or context.is_mixed:
                raise
            line = without_stop(text.words)  # Its own label still says which way it points.
        line = inner.place(line)
    except UnclearError as error:
        return LeftOut(text.span, text.typed, str(error))
    if inner.blame or (context.conditions and not clause.is_directive(said, surely=True)):
        is_own = False  # A fragment may finish its condition's sentence.
    lines = node.block.lines if node and node.is_whole_item else None
    return Obligation(line, context.kind, text.span, text.typed, is_own, lines)


def _stated(context: Context, words: str, text: Text, company: Company) -> str:
    if context.blame and not words.isascii() and (tick := next((tick for tick in TICKS if tick in words), "")):
        act, _, remedy = words.partition(tick)
        remedy = context.labelled(remedy.strip("\ufe0f "))[1]
        if act.count("`") % 2 == 0 and remedy and not any(cross in remedy for cross in CROSSES):
            return with_remedy(context.state(act.rstrip(" →—–-/|,;>")), without_stop(remedy))
    if text.mark == "tick" and context.kind == "anti-patterns" and not clause.is_directive(words):
        if ": " in words:
            raise UnclearError("it is a good example, and no rule")
        return f"Prefer {clause.uncapitalised(without_stop(words))}"
    if text.mark == "tick" and context.is_bare and context.kind == "rules" and words_of(words) == (clause.CODE,):
        return f"Use {words}"
    return context.state(words, text.mark == "box", company)


def is_cure(text: Text, outer: Context, inner: Context) -> bool:
    """Whether the line is the remedy for the bad act before it, and leans on that act."""
    if inner.blame:
        return is_remedy(text.words) and (outer.is_aside or text.words.startswith("Instead"))
    return bool(outer.blame) and (outer.is_aside or text.words.startswith(("Instead", "Fix", "Solution")))


def answers_bad_line(text: Text, said: str, found: Sequence[Found]) -> bool:
    """`Good: three commits` says nothing without the `Bad:` line before it. A run of bad lines has no one answer."""
    if text.mark == "cross" or not (text.mark == "tick" or _GOOD_LABEL.match(text.words)):
        return False
    before = [
        bool(_BAD_LABEL.match(line.typed)) and "Instead: " not in getattr(line, "text", "") for line in found[-2:]
    ]
    return before in ([True], [False, True]) and not clause.is_directive(said, surely=True)


def add_remedy(found: list[Found], remedy: str) -> bool:
    last = found[-1] if found else None
    if not isinstance(last, Obligation) or len(last.text) > LONGEST_FOLD or remedy.endswith(":"):
        return False
    found[-1] = last._replace(text=with_remedy(last.text, without_stop(remedy)), item=None)
    return True


def read_aside(text: Text, context: Context) -> Iterator[Found]:
    """Among examples and explanations, only the explanation of a bad act can hold a rule."""
    words = words_of(text.words)
    if not context.blame or context.labelled(text.words)[0] != context:
        return
    if is_prohibition(words) and len(text.words) <= LONGEST_FOLD:
        yield read_line(text, context._replace(is_aside=False))
    elif clause.is_command(words) and not text.words.endswith(":"):
        yield LeftOut(text.span, text.typed, "it could be part of the bad act above it, or the remedy")
