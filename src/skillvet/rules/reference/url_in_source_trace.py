import re
from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.wording import shorten
from skillvet.model.skill import Skill
from skillvet.parse.markdown.blocks import walk
from skillvet.rules.definition import contract_rule

_URL = re.compile(r"\b(?:(?:https?|ftp)://|www\.\w)[^\s<>()\[\]`\"]*[^\s<>()\[\]`\".,;:]", re.IGNORECASE)


@contract_rule("RF002", "url-in-source-trace", Severity.ERROR)
def url_in_source_trace(skill: Skill) -> Iterator[Finding]:
    """A Source Trace holds a web address."""
    help = "Cite the title, edition and chapter here, and keep the address in the source audit."
    for trace in filter(None, skill.source_traces.values()):
        for block in walk(trace.blocks):
            if block.inline:
                found = [block.inline.subspan(*match.span()) for match in _URL.finditer(block.inline.content)]
            elif block.kind == "definition" or (block.kind == "html_block" and "<!--" not in block.content):
                source, start, end = block.lines
                found = [source.span(*match.span()) for match in _URL.finditer(source.text, start, end)]
            else:
                continue
            # `[https://a](https://a)` is one address.
            for span in {span.text: span for span in reversed(found)}.values():
                yield Finding(span, f"The Source Trace holds the address {shorten(span.text)}", help)
