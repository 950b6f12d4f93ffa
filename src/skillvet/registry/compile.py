"""From a file's text to its rules."""

import re
from dataclasses import replace
from typing import Any

from skillvet.compact.extract import extract_triggers
from skillvet.compact.model import Extraction
from skillvet.compact.repeats import without_repeats
from skillvet.core.escape import visible
from skillvet.core.source import Source
from skillvet.core.wording import shorten
from skillvet.model.config import Sections
from skillvet.model.skill import Skill
from skillvet.parse.markdown.document import Document
from skillvet.registry.compiled import Compiled
from skillvet.registry.render import HEADING


def compile_skill(skill: Skill) -> Compiled:
    if fault := skill.faults.get(skill.files.entry):
        return unusable(fault.finding.span.line, fault.finding.message)
    rules, remarks = _rules(skill.extraction)
    triggers = extract_triggers(skill.body, skill.config.sections) if skill.body else []
    # The name stands between brackets on every line.
    name = visible(re.sub(r"[\s\[\]]+", " ", skill.name[:200]).strip()) or "unnamed"
    return Compiled(name, " ".join(skill.text("description").split()), rules, list(map(visible, triggers)), remarks)


def compile_document(source: Source, stem: str, headings: Sections) -> list[Compiled]:
    """Raises `ParseError`. A registry that was pasted into the document is not read back."""
    from skillvet.compact.conventions import extract_document_blocks

    document = Document(source)
    headings = replace(headings, ignore=(*headings.ignore, HEADING.lstrip("# ")))
    blocks: dict[str, tuple[str, Extraction]] = {}
    for title, _, extraction in extract_document_blocks(document, headings):
        slug = "-".join(re.findall(r"[^\W_]+", re.sub(r"^\W*\d[\d.]*[.)]? ", "", title[:80].lower().replace("'", ""))))
        _, merged = blocks.setdefault(f"{stem}:{slug}", (title, Extraction([], [])))
        merged.obligations.extend(extraction.obligations)
        merged.left_out.extend(extraction.left_out)
    found = [(name, title, *_rules(extraction)) for name, (title, extraction) in blocks.items()]
    return [Compiled(name, title, rules, [], remarks, is_document=True) for name, title, rules, remarks in found]


def unusable(line: int, cause: str) -> Compiled:
    return Compiled("", "", [], [], [[line, f"skipped: {cause[0].lower()}{cause[1:]}"]])


def _rules(extraction: Extraction) -> tuple[list[Any], list[Any]]:
    remarks: list[Any] = [
        [lost.span.line, f"left out, {lost.reason}: {shorten(lost.typed, 100)}", False] for lost in extraction.left_out
    ]
    obligations = without_repeats(extraction.obligations)
    if obligations:
        from skillvet.language.verdict import Mood
        from skillvet.model.mood import mood_of

        hedged = (obligation for obligation in obligations if mood_of(obligation).mood is Mood.HEDGED)
        remarks += [[one.span.line, f"hedged, and ships as typed: {shorten(one.typed, 100)}"] for one in hedged]
    return [[visible(one.text), one.section, one.span.line] for one in obligations], remarks
