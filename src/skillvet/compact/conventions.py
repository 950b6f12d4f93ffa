"""The rules in a project's documents, whose headings promise less than a skill's."""

from skillvet.compact.extract import ANY, in_place, own_blocks, sections_of, sorted_out
from skillvet.compact.model import DocumentBlock, LeftOut, Obligation
from skillvet.compact.reader import read_section
from skillvet.compact.titles import (
    ASIDE,
    CONVENTIONS,
    NOT_OURS,
    THINGS,
    Title,
    configured_as,
    read_title,
    title_words,
    trimmed,
)
from skillvet.core.wording import word_set
from skillvet.language.clause import is_directive
from skillvet.model.config import Sections
from skillvet.parse.markdown.document import Document

_DESCRIPTIONS = word_set("install installation setup system license licence structure hardware start started user")
_PRACTICES = word_set(
    "testing tests security commits commit messages pull requests request prs git workflow naming formatting "
    "branches branching error handling code review and do dos important"
)
_REMARKS = word_set("notes tips reminders considerations")


def extract_document_blocks(document: Document, headings: Sections) -> list[DocumentBlock]:
    """One block for each section of rules or conventions in an AGENTS.md, CLAUDE.md or CONTRIBUTING.md."""
    blocks: list[DocumentBlock] = []
    read_to = 0
    for section, parents in sections_of(document, ANY, headings):
        if section.heading.lines.start < read_to:
            continue
        convention = _read_convention_title(section.title.content, headings)
        if convention is None or (title := in_place(convention[0], parents, headings)) is None:
            continue
        promises_rules = convention[1]
        body = section.blocks if promises_rules and section.heading.level > 1 else own_blocks(section)
        found = read_section(body, title, headings)
        if not promises_rules:
            found = [line for line in found if _is_rule(line)]
        if found:
            blocks.append(DocumentBlock(section.title.plain, section.heading.span.line, sorted_out(found)))
            read_to = body[-1].lines.end
    return blocks


def _read_convention_title(title: str, headings: Sections) -> tuple[Title, bool] | None:
    """What a heading announces, and whether it promises rules or only a topic that has some."""
    if found := read_title(title, headings):
        return found._replace(topic=""), not found.is_doubtful or found.kind == "rules"
    words = title_words(ASIDE.split(trimmed(title), 1)[0])
    if not words or configured_as(title, headings) or not (_DESCRIPTIONS | NOT_OURS).isdisjoint(words):
        return None
    if CONVENTIONS.isdisjoint(words) or not THINGS.isdisjoint(words[-2:-1]):
        is_practice = _PRACTICES.issuperset(words) or (words[-1] in _REMARKS and words[0] in _PRACTICES)
        return (Title("rules"), False) if is_practice else None
    return Title("rules"), words[-1] not in ("guide", "instructions", "requirements") or "style" in words


def _is_rule(line: Obligation | LeftOut) -> bool:
    """Whether it is one by its own words, under a heading that promises none."""
    if isinstance(line, LeftOut):
        return is_directive(line.typed, surely=True)
    return is_directive(line.text) or line.text.startswith(("No ", "NO "))
