"""The registry's two forms."""

from collections.abc import Iterable

from skillvet.core.errors import SkillvetError
from skillvet.core.escape import json_text
from skillvet.model.config import RegistryFormat
from skillvet.registry.format import Block, Registry

HEADING = "## Project Standards (auto-resolved)"
CLOSING = "If a rule conflicts with the task, stop and raise it — do not silently override."
FRAME_LINES = 5
"""The heading, the header, the closing line and two blank ones."""


class TooLongError(SkillvetError):
    """The Markdown form is past its cap. This is a finding, so the exit status is 1."""


def render(registry: Registry, form: RegistryFormat, most_lines: int | None = None) -> str:
    if form == "json":
        return json_text(registry.to_data())
    shown = _shown(registry.skills)
    lines = [line for block in shown for line in block]
    if most_lines and len(lines) + FRAME_LINES > most_lines:
        raise TooLongError(
            f"The registry would have {len(lines) + FRAME_LINES:,} lines, and the cap is {most_lines}. "
            "Choose skills with `--skill NAME`, or use `--format json`, which has no cap"
        )
    header = (
        f"<source: {registry.source}, resolved at {registry.resolved_at}, {len(shown)} skills, hash {registry.hash}>"
    )
    return "\n".join([HEADING, header, "", *lines, "", CLOSING, ""])


def _shown(blocks: Iterable[Block]) -> list[tuple[str, ...]]:
    """Per-host copies of one skill say the same, and need to say it once."""
    return [lines for lines in dict.fromkeys(tuple(block.lines) for block in blocks) if lines]
