"""The extractor's entry points."""

import re

from skillvet.compact.model import DocumentBlock, Extraction, Obligation, SectionKind
from skillvet.model.config import Sections
from skillvet.parse.markdown.blocks import Block, walk
from skillvet.parse.markdown.document import Document


def _bullets(blocks: list[Block], kind: SectionKind) -> list[Obligation]:
    found = []
    for item in walk(blocks):
        if item.kind == "list_item" and item.children and (inline := item.children[0].inline):
            typed = " ".join(inline.content.split())
            found.append(Obligation(typed.removesuffix("."), kind, inline.span, typed, kind == "rules", item.lines))
    return found


def extract_obligations(document: Document, headings: Sections) -> Extraction:
    found = []
    for section in document.sections(re.compile("rules|gates")):
        if section.title.content in ("Rules", "Gates"):
            found += _bullets(section.blocks, "rules" if section.title.content == "Rules" else "gates")
    return Extraction(found, [])


def extract_triggers(document: Document, headings: Sections) -> list[str]:
    return []


def extract_document_blocks(document: Document, headings: Sections) -> list[DocumentBlock]:
    return []
