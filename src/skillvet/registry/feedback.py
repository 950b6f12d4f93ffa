"""What a worker's `skill_resolution` says about the resolver."""

import re
from typing import NamedTuple


class Diagnosis(NamedTuple):
    skill_resolution: str
    action: str
    """`proceed`, `reinject`, `escalate` or `ask`."""
    diagnosis: str


_DIAGNOSES = {
    "injected": ("proceed", "The rules were present and followed. Proceed."),
    "fallback-registry": ("reinject", "The cache is stale or the injection was malformed. Rebuild and re-inject."),
    "fallback-path": (
        "reinject",
        "The registry lookup failed, so the worker read SKILL.md files. If you use Engram, check its health. "
        "Re-resolve from disk and re-inject.",
    ),
    "none": ("escalate", "Emergency: the worker had no rules. Escalate to the user before continuing."),
}
_MISSING = "The reply has no skill_resolution, so the rules may never have arrived. Ask the worker for it."
_VALUES = "|".join(_DIAGNOSES).replace("-", "[-_ ]")
# As JSON, YAML, a bold label, a table row, or a heading with the value under it.
_FIELD = re.compile(
    rf"""skill\\?[_ -]resolution[\\"'*`_ ]{{0,8}}[:=|>\n][\s\\"'“*`_]{{0,20}}"""
    rf"(?P<value>(?:{_VALUES})(?![a-z0-9-])|[^\W_][\w-]*)"
    rf"""(?P<menu>[\\"'”*`_ ]{{0,8}}(?:[|/,]|or\b)[\\"'“*`_ ]{{0,8}}(?:{_VALUES})\b)?""",
    re.IGNORECASE,
)


def diagnose(reply: str) -> Diagnosis:
    """The last value counts, since a reply may quote its instructions first. A list of the choices is no value."""
    values = [re.sub("[_ ]", "-", match["value"].lower()) for match in _FIELD.finditer(reply) if not match["menu"]]
    if not values:
        return Diagnosis("missing", "ask", _MISSING)
    if values[-1] not in _DIAGNOSES:
        return Diagnosis(
            "unknown", "ask", f"`{values[-1][:40]}` is none of {', '.join(_DIAGNOSES)}. Ask the worker again."
        )
    return Diagnosis(values[-1], *_DIAGNOSES[values[-1]])
