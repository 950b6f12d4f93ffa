import re
from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.wording import shorten
from skillvet.model.skill import Skill
from skillvet.parse.markdown.blocks import walk
from skillvet.rules.definition import contract_rule

_URL = re.compile(r"\b(?:(?:https?|ftp)://|www\.\w)[^\s<>()\[\]`\"]*[^\s<>()\[\]`\".,;:]", re.IGNORECASE)
_LABEL = re.compile(r"\[([^\[\]]+)\]")


@contract_rule("RF002", "url-in-source-trace", Severity.ERROR)
def url_in_source_trace(skill: Skill) -> Iterator[Finding]:
    """A Source Trace holds a web address."""
    help = "Cite the title, edition and chapter here, and keep the address in the source audit."
    for trace in filter(None, skill.source_traces.values()):
        labels = {label.lower() for inline in trace.inlines for label in _LABEL.findall(inline.content)}
        for block in walk(trace.blocks):
            # Definitions gather at the end of a file, whichever section uses them.
            is_used = block.kind == "definition" and not labels.isdisjoint(_LABEL.findall(block.lines.text.lower()))
            if block.inline:
                found = [block.inline.subspan(*place) for place in _addresses(block.inline.content)]
            elif is_used or block.kind == "html_block":
                source, at, _ = block.lines
                found = [source.span(at + start, at + end) for start, end in _addresses(block.lines.text)]
            else:
                continue
            # `[www.a.org](https://www.a.org/)` is one address.
            for span in {span.text.split("://")[-1].rstrip("/"): span for span in reversed(found)}.values():
                yield Finding(span, f"The Source Trace holds the address {shorten(span.text)}", help)


def _addresses(text: str) -> list[tuple[int, int]]:
    """A comment is a note to the maintainers, and no part of the citation."""
    shown = re.sub(r"<!--.*?(?:-->|\Z)", lambda comment: " " * len(comment[0]), text, flags=re.DOTALL)
    return [match.span() for match in _URL.finditer(shown)]
