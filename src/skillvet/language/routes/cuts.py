"""The places where one field could be cut in two."""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from skillvet.language.routes.words import LONGEST_FIELD, WORD, plain, term_of

_MOST_CUTS = 40


class Joint(IntEnum):
    """What joins two sides, from the closest bond to the loosest."""

    COMMA = 0
    AND = 1
    PAUSE = 2
    """The end of a sentence, or a semicolon."""
    ALSO = 3
    OR = 4
    SLASH = 5
    APART = 6
    """A word that itself calls the second side another matter."""


class Side(NamedTuple):
    text: str
    words: list[str]
    terms: frozenset[str]
    near: list[str]
    """The words from the cut to the nearest other joint."""


class Cut(NamedTuple):
    joint: Joint
    wording: str
    left: Side
    right: Side
    in_list: bool
    """Whether the joint only continues a list, as in "a, b, or c"."""

    @property
    def shared(self) -> float:
        """How much of the shorter side's vocabulary the longer side repeats."""
        return len(self.left.terms & self.right.terms) / min(len(self.left.terms), len(self.right.terms))

    @property
    def own_terms(self) -> int:
        """How many terms each side has, at least, that the other lacks."""
        return min(len(self.left.terms - self.right.terms), len(self.right.terms - self.left.terms))

    @property
    def distinctness(self) -> float:
        """1 for sides with next to no word in common, down to 0 for sides that are mostly the same words."""
        return max(0.0, min(1.0, 1.15 - 1.5 * self.shared))


_APART = (
    r"alternatively|(?:separately|independently|unrelatedly)(?=[,:])|unrelated(?= to th|[,:])|in the other case"
    r"|on (?:a|an|another) (?:\w+ )?note|(?<=or )(?:separately|independently)|(?<=and )separately"
    r"|(?<=[,;.] )(?:(?:quite|entirely) )?(?:(?:apart|separately) from|independently of) \w+(?: \w+)?(?=,)"
)
_CONNECTIVE = (
    rf"(?:{_APART}|or else|or|and/or|and|(?<!\w )(?:also|otherwise|else|likewise|additionally|in addition)"
    r"|(?<=and )also|(?<=or )also|plus|as well as|along with|together with|(?<=, )while|whereas"
    r"|second(?:ly)?(?=,))(?![\w/-])"
)
_MARK = (
    r"[;?!\n]|,(?!\d)|(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!^\d)(?<![.?;] \d)\.(?= )"
    r"|(?<=\s)[/|+&](?=\s)|—|(?<=\s)[–-](?=\s)"
)
_LATER_ITEM = r"\(?(?:[b-d2-4]|ii|iii)\) "
_JOINT = rf"(?i)(?:(?:{_MARK}|(?<![\w/-]){_CONNECTIVE})[\s:]*)+| (?={_LATER_ITEM})"
_KINDS = (
    (Joint.APART, r"alternat|apart|separat|independ|unrelat|other case|note"),
    (Joint.SLASH, r"(?<!and)[/|]"),
    (Joint.OR, r"\b(?:or|else|otherwise)\b"),
    (Joint.ALSO, r"also|likewise|addition|plus|as well|with|[+&]"),
    (Joint.PAUSE, r"[;?!.\n]|whereas|while"),
    (Joint.AND, r"and"),
)
_ADDITIVES = frozenset(("also", "equally"))
_LONGEST_LIST_ITEM = 3


def cuts_of(text: str) -> list[Cut]:
    """Every cut that leaves something said on both sides, in order."""
    text = text[:LONGEST_FIELD].strip()
    joints = [joint for joint in re.finditer(_JOINT, text) if joint.start() and joint.end() < len(text)][:_MOST_CUTS]
    if not joints:
        return []
    starts = [0, *(joint.end() for joint in joints)]
    ends = [*(joint.start() for joint in joints), len(text)]
    pieces = [[plain(word) for word in WORD.findall(text, *span)] for span in zip(starts, ends, strict=True)]
    words = [word for piece in pieces for word in piece]
    counts = list(accumulate(map(len, pieces)))
    terms = [frozenset(filter(None, map(term_of, piece))) for piece in pieces]
    before = list(accumulate(terms, or_))
    after = list(accumulate(reversed(terms), or_))[::-1]

    cuts = []
    previous = ""
    for index, joint in enumerate(joints):
        wording = joint[0].lower().strip(" ")
        if before[index] and after[index + 1]:
            left = Side(text[: joint.start()], words[: counts[index]], before[index], pieces[index])
            right = Side(text[joint.end() :], words[counts[index] :], after[index + 1], pieces[index + 1])
            in_list = previous == "," and len(left.near) <= _LONGEST_LIST_ITEM
            cuts.append(Cut(_kind(wording, right), wording, left, right, in_list))
        previous = wording
    return cuts


@lru_cache(maxsize=256)
def _plain_kind(wording: str) -> Joint:
    return next((kind for kind, pattern in _KINDS if re.search(pattern, wording)), Joint.COMMA)


def _kind(wording: str, following: Side) -> Joint:
    kind = _plain_kind(wording)
    # "..., and we also use it to ..."
    if kind in (Joint.AND, Joint.PAUSE) and not _ADDITIVES.isdisjoint(following.near[:4]):
        return Joint.ALSO
    if kind < Joint.PAUSE and ")" in following.text[:5] and re.match(_LATER_ITEM, following.text):
        return Joint.PAUSE
    return kind
