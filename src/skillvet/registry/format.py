"""The one definition of the registry's JSON form, version 1."""

from dataclasses import dataclass
from typing import Any, Literal

from skillvet.model.strict import Strict


@dataclass(frozen=True)
class RuleLine(Strict):
    """One obligation."""

    text: str
    section: Literal["rules", "gates", "anti-patterns", "checklist"]
    line: int
    """Its line in the file at `path`."""


@dataclass(frozen=True)
class Block(Strict):
    """A skill, or one section of AGENTS.md, CLAUDE.md or CONTRIBUTING.md."""

    name: str
    description: str
    path: str
    rules: tuple[RuleLine, ...]
    triggers: tuple[str, ...]
    """The "Use when" lines that fit beside the rules."""
    omitted: tuple[RuleLine, ...]
    """The obligations past the cap."""
    kind: Literal["skill", "document"] = "skill"

    @property
    def lines(self) -> list[str]:
        return [f"- [{self.name}] {text}" for text in (*(rule.text for rule in self.rules), *self.triggers)]


@dataclass(frozen=True)
class Registry(Strict):
    """A repository's compact rules."""

    version: Literal[1]
    source: str
    resolved_at: str
    hash: str
    """SHA-256 of the names, descriptions and rules. Not of the time, the paths or the line numbers."""
    skills: tuple[Block, ...]

    def to_data(self) -> dict[str, Any]:
        def plain(block: Block) -> dict[str, Any]:
            rules = {"rules": list(map(vars, block.rules)), "omitted": list(map(vars, block.omitted))}
            return vars(block) | rules | {"triggers": list(block.triggers)}

        return vars(self) | {"skills": list(map(plain, self.skills))}
