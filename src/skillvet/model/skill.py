"""One skill, parsed as far as its files allow."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from skillvet.compact.model import Extraction, Obligation
from skillvet.compact.repeats import without_repeats
from skillvet.core.errors import ParseError, UnreadableError
from skillvet.core.source import Source, whole_file
from skillvet.core.wording import is_typo, letters
from skillvet.model.files import POLICY_FILE, SkillFiles, Surroundings, Unreadable, is_reference
from skillvet.model.project import Project
from skillvet.parse.decode import decode
from skillvet.parse.frontmatter import parse_fields, split_frontmatter
from skillvet.parse.markdown.document import Document
from skillvet.parse.node import Node

if TYPE_CHECKING:
    from skillvet.model.policy import Policy
    from skillvet.parse.source_trace import SourceTrace

T = TypeVar("T")


class Skill:
    """A part that does not parse is None, with its cause in `faults`. That silences the rules that need it."""

    def __init__(self, files: SkillFiles, project: Project, surroundings: Surroundings) -> None:
        self.files = files
        self.project = project
        self.config = project.config
        self.surroundings = surroundings
        self.faults: dict[str, ParseError] = {}
        self.sources: dict[str, Source] = {}
        for name in files.contents:
            if source := self._attempt(name, self._decode, name):
                self.sources[name] = source

        self.source = self.sources.get(files.entry)
        parts = self.source and self._attempt(files.entry, split_frontmatter, self.source)
        self.yaml = parts[0] if parts else None
        self.frontmatter = self._attempt(files.entry, parse_fields, parts[0]) if parts else None
        self.body = self._attempt(files.entry, Document, self.source, parts[1]) if parts else None

        self.reference_paths = [name for name in files.contents if is_reference(name)]
        self.references: dict[str, Document] = {}
        for name in self.reference_paths:
            if name in self.sources and (document := self._attempt(name, Document, self.sources[name])):
                self.references[name] = document

        self.has_policy = POLICY_FILE in files.contents
        self.policy: Policy | None = None
        if POLICY_FILE in self.sources:
            from skillvet.model import policy

            self.policy = self._attempt(POLICY_FILE, policy.Policy, self.sources[POLICY_FILE])

    @property
    def folder_name(self) -> str:
        return os.path.basename(self.files.folder)

    @property
    def is_under_contract(self) -> bool:
        return self.has_policy or self.config.profile == "routed"

    @property
    def fields(self) -> dict[str, Node]:
        return self.frontmatter.fields if self.frontmatter else {}

    def text(self, key: str) -> str:
        """A frontmatter value, or nothing if it is absent or not text."""
        return self.fields[key].text.strip() if key in self.fields else ""

    @property
    def name(self) -> str:
        """What hosts call it. Those that need no `name` take the folder's."""
        return self.text("name") or self.folder_name

    @property
    def documents(self) -> list[Document]:
        return [*filter(None, [self.body]), *self.references.values()]

    def path(self, name: str) -> str:
        return self.files.path_of(name)

    @cached_property
    def misspelt_fields(self) -> dict[str, str]:
        """Each key that is a slip for a known one that is absent."""
        known = self.project.known_fields
        return {
            key: intended
            for key in self.fields
            if key not in known and len(key) < 50
            for intended in sorted(known)
            if intended not in self.fields and is_typo(key, intended)
        }

    @cached_property
    def misnamed_policy(self) -> str | None:
        spellings = (letters(POLICY_FILE), letters(POLICY_FILE) + "txt")
        return next((name for name in self.files.others if "/" not in name and letters(name) in spellings), None)

    @cached_property
    def source_traces(self) -> dict[str, "SourceTrace | None"]:
        from skillvet.parse.source_trace import find_source_trace

        return {path: find_source_trace(reference) for path, reference in self.references.items()}

    @cached_property
    def extraction(self) -> Extraction:
        from skillvet.compact.extract import extract_obligations

        return extract_obligations(self.body, self.config.sections) if self.body else Extraction([], [])

    @cached_property
    def obligations(self) -> list[Obligation]:
        """Each obligation once."""
        return without_repeats(self.extraction.obligations)

    def _decode(self, name: str) -> Source:
        content = self.files.contents[name]
        if isinstance(content, Unreadable):
            raise UnreadableError(whole_file(self.path(name)), *content)
        return decode(self.path(name), content)

    def _attempt(self, name: str, parse: Callable[..., T], *arguments: object) -> T | None:
        try:
            return parse(*arguments)
        except ParseError as error:
            self.faults.setdefault(name, error)
            return None
