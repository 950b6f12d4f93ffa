"""The mood of one line of Markdown: a command, a firm norm, a hedge or a description."""

import re
from enum import Enum
from typing import NamedTuple

from skillvet.language import lexicon


class Mood(Enum):
    IMPERATIVE = "imperative"
    NORM = "norm"
    HEDGED = "hedged"
    DESCRIPTIVE = "descriptive"
    UNSURE = "unsure"


class Verdict(NamedTuple):
    mood: Mood
    evidence: str = ""
    rewrite: str | None = None


def judge(line: str) -> Verdict:
    """The mood of the line's main clause."""
    words = re.findall(r"[a-z]+", line.lower())
    if not words:
        return Verdict(Mood.UNSURE)
    if words[0] == "consider":
        return Verdict(Mood.HEDGED, "consider")
    if words[0] in ("always", "never", "don") or lexicon.is_verb(words[0]):
        return Verdict(Mood.IMPERATIVE)
    if "must" in words:
        return Verdict(Mood.NORM)
    if "should" in words:
        return Verdict(Mood.HEDGED, "should")
    return Verdict(Mood.UNSURE)
