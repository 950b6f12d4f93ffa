"""Words that come after a rule and limit it. Apart, the rule would lose its condition and they their sense."""

import re

from skillvet.compact.model import LeftOut, Obligation
from skillvet.compact.text import Text, without_stop
from skillvet.language import clause

_LONGEST = 900
_SEQUEL = re.compile(
    r"(?:otherwise,|else,|if (?:so|not|yes|no)[,:]|in (?:that|which) case|but |however,|except\b"
    r"|(?:the )?(?:only |one |sole )?exception(?::| is\b)|(?:only )?do (?:this|so) (?:only )?(?:when|if|in|on|after) "
    r"|skip (?:this|it)(?: rule| step| check)? (?:only )?(?:when|if|for)\b"
    r"|this(?: rule)? (?:only applies|applies only|does not apply|doesn't apply))",
    re.IGNORECASE,
)
_SCOPE = re.compile(
    r"(?:note: )?(?:these|the above|all of the above|the rules above)(?: rules)?"
    r" (?:only apply|apply only|do not apply|don't apply)\b",
    re.IGNORECASE,
)


def is_sequel(words: str) -> bool:
    """`Otherwise, keep it`, `Exception: release tags`, and an `Unless` that brings no rule of its own."""
    if words[:7].lower() == "unless ":
        return not (words.endswith(":") or clause.is_directive(words))
    if words[:7].lower() == "except " and clause.is_directive(words.partition(", ")[2]):
        return False  # "Except in tests, use the logger" is a whole rule.
    return _SEQUEL.match(words) is not None


def lists_exceptions(words: str) -> bool:
    """A lead-in such as `Exceptions:` or `Skip this when:`."""
    return words.endswith(":") and (words.lower().startswith(("exceptions", "no exceptions")) or is_sequel(words))


def limits_all_above(words: str) -> bool:
    """`These rules apply only to the old service.`"""
    return _SCOPE.match(words) is not None and not words.endswith(":")


def qualified(rule: Obligation | LeftOut, text: Text, cases: str = "") -> list[Obligation | LeftOut]:
    """The rule with `text` and its list of cases on the same line, or else both left out."""
    unclear = LeftOut(text.span, text.typed, "it leans on the line above, which is left out")
    if isinstance(rule, LeftOut):
        return [rule, unclear]
    line = f"{rule.text}. {without_stop(text.words)} {cases}".rstrip(": ")
    if len(line) > _LONGEST:
        return [LeftOut(rule.span, rule.typed, "it does not fit on one line with what limits it"), unclear]
    return [rule._replace(text=line, item=None)]
