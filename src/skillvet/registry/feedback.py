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
_VALUES = "|".join(_DIAGNOSES).replace("-", "[-_ ]?")
_KEY = r"(?<!/)skill[-_ ]?resolution"
# As JSON, YAML, XML, a label, a sentence, a table row, or a heading with the value under it.
_FIELD = re.compile(
    rf"(?P<key>{_KEY})(?: ?\(.{{0,30}}?\))?"
    rf"(?P<link> ?(?:(?:value|status) ?)?(?:[:=|>\n(→-]|\b(?:is|was)\b)?)[\W_]{{0,20}}?"
    rf"(?P<value>(?:{_VALUES})(?![a-z0-9]|-\w)|(?!{_KEY})[^\W_][\w-]*)"
    rf"(?P<menu> ?(?:[|/]|,? ?or\b|,) ?(?:{_VALUES})\b(?! (?!or\b)\w))?"
)
_DECORATION = {**dict.fromkeys(map(ord, "\\\"'“”‘’*`\0\ufeff\r")), **dict.fromkeys(map(ord, "‐‑–—"), "-")}


def diagnose(reply: str) -> Diagnosis:
    """The last value counts, since a reply may quote its instructions first."""
    values = _values(reply)
    if not values:
        return Diagnosis("missing", "ask", _MISSING)
    if values[-1] not in _DIAGNOSES:
        return Diagnosis(
            "unknown", "ask", f"`{values[-1][:40]}` is none of {', '.join(_DIAGNOSES)}. Ask the worker again."
        )
    return Diagnosis(values[-1], *_DIAGNOSES[values[-1]])


def _values(reply: str) -> list[str]:
    """A list of the choices is no value, whether on one line or on four."""
    text = re.sub(r"\\[nrt]", "\n", reply.lower()).translate(_DECORATION)
    text = _with_columns_as_rows(re.sub(r"[^\S\n]+", " ", re.sub(r"(?<!\w)_+|(?<!_)_+(?!\w)", "", text)))
    values: list[str] = []
    for match in _FIELD.finditer(text):
        value = re.sub("^fallback[_ ]?(?=[pr])", "fallback-", match["value"])
        # "Skill resolution: went well" is prose, and must not outvote the field.
        is_field = match["key"] == "skill_resolution" and match["link"].strip() in (":", "=", ">")
        if not match["menu"] and (is_field or (value in _DIAGNOSES and match["link"].strip(" "))):
            values.append(value)
            if set(values[-len(_DIAGNOSES) :]) == set(_DIAGNOSES):
                del values[-len(_DIAGNOSES) :]
    return values


def _with_columns_as_rows(text: str) -> str:
    """In a table's header the next cell is another title, and the value is two lines down."""
    lines = text.split("\n")
    for at, (header, rule, row) in enumerate(zip(lines, lines[1:], lines[2:], strict=False)):
        if "|" in rule and "-" in rule and not rule.strip("|-: "):
            cells = zip(header.strip("| ").split("|"), row.strip("| ").split("|"), strict=False)
            if column := next((f"{title}: {cell}" for title, cell in cells if re.search(_KEY, title)), None):
                lines[at] = header if re.search(_VALUES, header) else column
    return "\n".join(lines)
