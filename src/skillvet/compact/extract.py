"""The extractor's entry points. Most skills have no section of rules, so its readers are imported on demand."""

from collections.abc import Iterable

from skillvet.compact import titles
from skillvet.compact.model import DocumentBlock, Extraction, LeftOut, Obligation
from skillvet.compact.titles import Title
from skillvet.model.config import Sections
from skillvet.parse.markdown.blocks import Block
from skillvet.parse.markdown.document import Document, Section

_TRIGGER_HINT = "when|trigger|use cases"
_TRIGGER_TITLES = frozenset(
    f"{opening} {ending}".strip()
    for verb in ("use", "apply", "activate", "invoke", "load", "trigger")
    for opening in (f"when to {verb}", f"{verb} when", f"{verb} this skill when", f"when should i {verb}")
    for ending in ("", "it", "this", "this skill", "the skill", "me", "and when not to")
)


def extract_obligations(document: Document, headings: Sections) -> Extraction:
    """All obligations in the order of the text, repeats included."""
    found: list[Obligation | LeftOut] = []
    read_to = 0
    for section in document.sections(titles.hint(titles.HINT, headings)):
        title = titles.read_title(section.title.content, headings) if section.heading.lines.start >= read_to else None
        if title is None or (title := _in_place(section, title, headings)) is None:
            continue
        # "# Elixir Anti-Patterns" names the skill, and not all that is in it.
        blocks = _own_blocks(section) if section.heading.level == 1 and title.topic else section.blocks
        if blocks:
            found += _read(blocks, title, headings)
            read_to = blocks[-1].lines.end
    return _sorted_out(found)


def extract_triggers(document: Document, headings: Sections) -> list[str]:
    """Whole lines, such as "Use when rotating a signing key"."""
    lines: list[str] = []
    for section in document.sections(titles.hint(_TRIGGER_HINT, headings)):
        kind = titles.configured_as(section.title.content, headings)
        is_built_in = kind is None and " ".join(titles.title_words(section.title.content)) in _TRIGGER_TITLES
        if not (kind == "triggers" or is_built_in):
            continue
        # Under "## Caching", "### When to use" is about caching, and not about the skill.
        title = _in_place(section, Title("rules"), headings)
        if title and (kind or "skill" in section.title.content.lower() or not title.topic):
            from skillvet.compact.triggers import read_triggers

            lines += read_triggers(section.blocks)
    return list(dict.fromkeys(lines))


def extract_document_blocks(document: Document, headings: Sections) -> list[DocumentBlock]:
    """One block for each section of rules or conventions in an AGENTS.md, CLAUDE.md or CONTRIBUTING.md."""
    from skillvet.language.clause import is_directive

    blocks: list[DocumentBlock] = []
    read_to = 0
    for section in document.sections(titles.hint("", Sections())):
        if section.heading.lines.start < read_to:
            continue
        convention = titles.read_convention_title(section.title.content, headings)
        if convention is None or (title := _in_place(section, convention[0], headings)) is None:
            continue
        promises_rules = convention[1]
        body = section.blocks if promises_rules and section.heading.level > 1 else _own_blocks(section)
        found = _read(body, title, headings)
        if not promises_rules:
            found = [line for line in found if isinstance(line, Obligation) and is_directive(line.text)]
        if found:
            blocks.append(DocumentBlock(section.title.plain, section.heading.span.line, _sorted_out(found)))
            read_to = body[-1].lines.end
    return blocks


def _read(blocks: list[Block], title: Title, headings: Sections) -> list[Obligation | LeftOut]:
    from skillvet.compact.reader import read_section

    return read_section(blocks, title, headings)


def _own_blocks(section: Section) -> list[Block]:
    """Those before its first sub-heading."""
    blocks = section.blocks
    return blocks[: next((index for index, block in enumerate(blocks) if block.level), len(blocks))]


def _in_place(section: Section, title: Title, headings: Sections) -> Title | None:
    """The title with the scope of the headings above it; None if they make it an example."""
    if section.heading.level <= 2 and not headings.ignore:
        return title
    for parent in section.parents:
        words = parent.inline.content if parent.inline else ""
        if titles.configured_as(words, headings) == "ignore":
            return None
        if parent.level > 1:
            if titles.is_example(words) or "when" in words.lower() and "to use" in words.lower():
                return None
            title = titles.within(title, words)
    return title


def _sorted_out(found: Iterable[Obligation | LeftOut]) -> Extraction:
    extraction = Extraction([], [])
    for line in found:
        if isinstance(line, Obligation):
            extraction.obligations.append(line)
        else:
            extraction.left_out.append(line)
    return extraction
