"""One source of rules after extraction, before any cap. This is what the cache keeps."""

import os
from typing import Any, NamedTuple

from skillvet.core.paths import is_within, relative
from skillvet.model.config import Caps
from skillvet.registry.format import Block, RuleLine


class Note(NamedTuple):
    """Something that was skipped, omitted or left out, or that ships though it is hedged."""

    path: str
    """Absolute. Empty if the note is about no one file."""
    line: int
    """0 if it is about no one line."""
    message: str
    is_fault: bool = True
    """Whether `--strict` fails on it."""

    def describe(self, folder: str) -> str:
        if not self.path:
            return self.message
        return f"{shown_path(self.path, folder)}{f':{self.line}' * bool(self.line)}: {self.message}"

    def __str__(self) -> str:
        return self.describe(os.getcwd())


class Compiled(NamedTuple):
    name: str
    """Empty if the file cannot be used; `remarks` then says why."""
    description: str
    rules: list[Any]
    """The fields of a `RuleLine` each."""
    triggers: list[str]
    remarks: list[Any]
    """The fields of a `Note` each, less the path."""
    is_document: bool = False
    path: str = ""

    @classmethod
    def from_row(cls, row: list[Any], path: str) -> "Compiled":
        return cls._make([*row[:-1], path])

    def block(self, caps: Caps, path: str) -> Block:
        rules = tuple(RuleLine(*rule) for rule in self.rules)
        room = max(0, min(caps.triggers, caps.rules) - len(rules))
        kept, omitted = rules[: caps.rules], rules[caps.rules :]
        triggers = tuple(self.triggers[:room])
        return Block(
            self.name,
            self.description,
            path,
            kept,
            triggers,
            omitted,
            "document" if self.is_document else "skill",
        )

    def notes(self, caps: Caps) -> list[Note]:
        return sorted([*(Note(self.path, *remark) for remark in self.remarks), *self._omissions(caps)])

    def losses(self, caps: Caps) -> list[Note]:
        """The notes on what the block lacks. A hedged line is in it, and is its author's concern."""
        remarks = (Note(self.path, *remark) for remark in self.remarks)
        return sorted([*(note for note in remarks if not note.is_fault), *self._omissions(caps)])

    def _omissions(self, caps: Caps) -> list[Note]:
        past = self.rules[caps.rules :]
        return [Note(self.path, line, f"omitted, past the cap of {caps.rules}: {text}") for text, _, line in past]


def shown_path(path: str, folder: str) -> str:
    """From the folder, or for a personal skill from the home folder."""
    home = os.path.expanduser("~")
    return (
        f"~/{relative(path, home)}" if is_within(path, home) and not is_within(path, folder) else relative(path, folder)
    )
