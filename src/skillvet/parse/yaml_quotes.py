"""Quoting a YAML value."""

from skillvet.core.diagnostic import Fix
from skillvet.core.source import Span


def quote(value: Span, safe: bool = True) -> Fix:
    """A fix that makes YAML read `value` as the very text that was typed."""
    text = value.text
    if '"' in text or "\\" in text:
        return Fix(value.start, value.end, "'" + text.replace("'", "''") + "'", safe)
    return Fix(value.start, value.end, f'"{text}"', safe)
