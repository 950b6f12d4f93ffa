"""The pair of comments between which a registry lives inside another file."""

import re

from skillvet.core.errors import ParseError
from skillvet.core.source import Source, Span

BEGIN = "<!-- skillvet:begin -->"
END = "<!-- skillvet:end -->"
_MARKER = re.compile(r"<!--\s*skillvet[\s:-]+(?:registry[\s:-]+)?(begin|start|end)\s*-->")


def marked_region(source: Source) -> Span | None:
    """The lines between the markers. A marker inside code or inside a sentence is only talk about one."""
    if not _MARKER.search(source.text):
        return None
    from skillvet.parse.markdown.document import Document

    comments = Document(source).comments("skillvet")
    markers = [span for span in comments if _MARKER.fullmatch(source.line_at(span.start).text.strip())]
    if not markers:
        return None
    if ["end" in marker.text for marker in markers] != [False, True]:
        help = f"Keep one `{BEGIN}` line, and one `{END}` line after it."
        raise ParseError(markers[-1], "The registry's markers do not form one pair", help)
    return source.span(source.line_at(markers[0].start).end + 1, source.line_at(markers[1].start).start)


def without_registry(source: Source) -> Source:
    """With every line where it was."""
    region = marked_region(source)
    if region is None:
        return source
    return Source(source.path, source.text[: region.start] + "\n" * region.text.count("\n") + source.text[region.end :])
