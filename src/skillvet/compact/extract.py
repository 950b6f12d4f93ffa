"""The extractor's entry points. Most skills have no section of rules, so its readers are imported on demand."""

import re
from collections.abc import Callable, Iterable, Iterator

from skillvet.compact import titles
from skillvet.compact.model import Extraction, LeftOut, Obligation
from skillvet.compact.titles import Title
from skillvet.model.config import Sections
from skillvet.parse.markdown.blocks import Block
from skillvet.parse.markdown.document import Document, Section

ANY = re.compile("")
_FEW_SECTIONS = 50
_TRIGGER_HINT = "when|trigger"
_TRIGGER_TITLES = frozenset(
    f"{opening} {ending}".strip()
    for verb in ("use", "apply", "activate", "invoke", "load", "trigger")
    for opening in (f"when to {verb}", f"{verb} when", f"{verb} this skill when", f"when should i {verb}")
    for ending in ("", "it", "this", "this skill", "the skill", "me", "and when not to")
) | {"triggers", "trigger conditions", "when it activates", "when it applies", "when this skill applies"}


def extract_obligations(document: Document, headings: Sections) -> Extraction:
    """All obligations in the order of the text, repeats included."""
    found: list[Obligation | LeftOut] = []
    read_to = 0
    hint = titles.hint(titles.HINT, headings)
    if not _may_hold(document, hint, lambda title: titles.read_title(title, headings)):
        return Extraction([], [])
    for section, parents in sections_of(document, hint, headings):
        title = titles.read_title(section.title.content, headings) if section.heading.lines.start >= read_to else None
        if title is None or (title := in_place(title, parents, headings)) is None:
            continue
        # "# Elixir Anti-Patterns" names the skill, and not all that is in it.
        blocks = own_blocks(section) if section.heading.level == 1 and title.topic else section.blocks
        if title.is_doubtful and title.kind == "checklist" and not any("[ ] " in block.lines.text for block in blocks):
            continue
        lines = _read(blocks, title, headings) if blocks else []
        if blocks and not (title.is_doubtful and title.kind == "rules" and _only_describe(lines)):
            found += lines
            read_to = blocks[-1].lines.end
    return sorted_out(found)


def extract_triggers(document: Document, headings: Sections) -> list[str]:
    """Whole lines, such as "Use when rotating a signing key"."""
    lines: list[str] = []
    hint = titles.hint(_TRIGGER_HINT, headings)
    if not _may_hold(document, hint, lambda title: _names_triggers(title, headings)):
        return []
    for section, parents in sections_of(document, hint, headings):
        if not _names_triggers(section.title.content, headings):
            continue
        kind = titles.configured_as(section.title.content, headings)
        # Under "## Caching", "### When to use" is about caching, and not about the skill.
        title = in_place(Title("rules"), parents, headings)
        if title and (kind or "skill" in section.title.content.lower() or not title.topic):
            from skillvet.compact.triggers import read_triggers

            lines += read_triggers(section.blocks)
    return list(dict.fromkeys(lines))


def _may_hold(document: Document, hint: re.Pattern[str], is_wanted: Callable[[str], object]) -> bool:
    """Whether a line as typed could be a wanted heading. Most skills have none, and are then never parsed."""
    for offset in document.possible_headings(hint):
        line = document.source.line_at(offset).text.strip()
        if not line.startswith("#") or is_wanted(line.strip("# \t")):
            return True
    return False


def sections_of(document: Document, hint: re.Pattern[str], headings: Sections) -> Iterator[tuple[Section, list[Block]]]:
    """The sections that match the hint, each with the headings above it that can matter, nearest first."""
    sections = list(document.sections(hint))
    if len(sections) <= _FEW_SECTIONS and hint is not ANY:
        for section in sections:
            yield section, section.parents if section.heading.level > 2 or headings.ignore else []
        return
    # Looking back from each of many would take quadratic time.
    parents: list[Block] = []
    for section in document.sections(ANY):
        parents = [parent for parent in parents if parent.level < section.heading.level]
        if hint.search(section.title.content.lower()):
            yield section, parents
        parents = [section.heading, *parents]


def _names_triggers(title: str, headings: Sections) -> bool:
    kind = titles.configured_as(title, headings)
    return kind == "triggers" if kind else " ".join(titles.title_words(title)) in _TRIGGER_TITLES


def _read(blocks: list[Block], title: Title, headings: Sections) -> list[Obligation | LeftOut]:
    from skillvet.compact.reader import read_section

    return read_section(blocks, title, headings)


def _only_describe(lines: list[Obligation | LeftOut]) -> bool:
    from skillvet.language.clause import is_directive

    orders = sum(isinstance(line, Obligation) and is_directive(line.text) for line in lines)
    return 2 * orders <= len(lines) or (len(lines) == 1 and isinstance(lines[0], Obligation) and not lines[0].item)


def own_blocks(section: Section) -> list[Block]:
    """Those before its first sub-heading."""
    blocks = section.blocks
    return blocks[: next((index for index, block in enumerate(blocks) if block.level), len(blocks))]


def in_place(title: Title, parents: list[Block], headings: Sections) -> Title | None:
    """The title with the scope of the headings above it; None if they make it an example."""
    for parent in parents:
        words = parent.inline.content[: titles.LONGEST] if parent.inline else ""
        if titles.configured_as(words, headings) == "ignore":
            return None
        if parent.level > 1:
            if titles.is_example(words) or ("when" in words.lower() and "to use" in words.lower()):
                return None
            title = titles.within(title, words)
    return title


def sorted_out(found: Iterable[Obligation | LeftOut]) -> Extraction:
    extraction = Extraction([], [])
    for line in found:
        if isinstance(line, Obligation):
            extraction.obligations.append(line)
        else:
            extraction.left_out.append(line)
    return extraction
