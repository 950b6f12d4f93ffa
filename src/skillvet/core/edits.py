"""Applying fixes to a file as it is on disk."""

import re
from bisect import bisect_left

from skillvet.core.diagnostic import Fix
from skillvet.core.source import BOM


def apply_fixes(content: bytes, fixes: list[Fix]) -> bytes:
    """The fixes are in order and count in normalised text. Every byte outside them stays."""
    raw = content.decode()
    text = raw.lstrip(BOM)
    marks = len(raw) - len(text)
    # Where each `\r\n` stands once it has become `\n`.
    pairs = [match.start() - index for index, match in enumerate(re.finditer("\r\n", text))]

    def in_raw(offset: int) -> int:
        return 0 if offset < 0 else marks + offset + bisect_left(pairs, offset)

    parts, position = [], 0
    for fix in fixes:
        start, end = in_raw(fix.start), in_raw(fix.end)
        line_end = re.compile("\r\n|\r|\n").search(raw, start) if "\n" in fix.replacement else None
        parts += [raw[position:start], fix.replacement.replace("\n", line_end[0] if line_end else "\n")]
        position = end
    return "".join([*parts, raw[position:]]).encode()


def without_overlaps(fixes: list[Fix]) -> list[Fix]:
    kept: list[Fix] = []
    for fix in sorted(set(fixes)):
        if not kept or fix.start >= kept[-1].end:
            kept.append(fix)
    return kept
