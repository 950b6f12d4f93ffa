"""A skill's files as plain data, whether they come from a disk or an editor."""

import os
from typing import NamedTuple, Protocol

SKILL_FILE = "SKILL.md"
POLICY_FILE = "reference-policy.json"
REFERENCES = "references/"
PROJECT_DOCUMENTS = ("AGENTS.md", "CLAUDE.md", "CONTRIBUTING.md")
OWN_FOLDER = ".skillvet"
ATTESTATION_FILE = os.path.join(OWN_FOLDER, "attestation.json")


class Unreadable(NamedTuple):
    reason: str
    help: str


Content = bytes | Unreadable


class SkillFiles(NamedTuple):
    folder: str
    entry: str
    """`SKILL.md`, as it is really spelt."""
    contents: dict[str, Content]
    """The entry, the policy and the Markdown references, by `/` path from the folder."""
    others: tuple[str, ...] = ()
    """The skill's other files, unread."""

    @property
    def path(self) -> str:
        return self.path_of(self.entry)

    def path_of(self, name: str) -> str:
        return _inside(self.folder, name.replace("/", os.sep))


class Surroundings(Protocol):
    """All that a rule may ask about files outside `SkillFiles`. The cache keeps the answers, and asks again."""

    def spelling(self, path: str) -> str | None:
        """The path in the letter case that it has on disk, or None if there is no such file in any case."""

    def text(self, path: str) -> str:
        """A file's text, or nothing if it has none."""


def is_reference(path: str) -> bool:
    return path.startswith(REFERENCES) and path.lower().endswith(".md")


class Location(NamedTuple):
    """A skill that has been found and not yet read."""

    folder: str
    entry: str
    names: tuple[str, ...] = ()
    """All its files, by `/` path from the folder."""

    @property
    def path(self) -> str:
        return _inside(self.folder, self.entry)


def _inside(folder: str, name: str) -> str:
    """`os.path.join`, at a tenth of its cost."""
    return folder.removesuffix(os.sep) + os.sep + name
