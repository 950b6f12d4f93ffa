import re
from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.wording import shorten
from skillvet.model.skill import Skill
from skillvet.parse.markdown.blocks import walk
from skillvet.rules.definition import contract_rule

_AUTHORS = r"(?:(?:[A-ZÀ-Þ][\w.'’-]*+|and|with|et al\.?|&|van|von|de|der|eds?\.|\(?\d{4}\)?)[ ,.:]*+){0,30}"
_BOOK = (
    rf"{_AUTHORS}(?:(?<!\*)\*(?!\*)([A-Z][^*]{{2,200}})\*|_([A-Z][^_]{{2,200}})_)"
    # A sentence that goes on after the italics is a note.
    r"(?! (?!by\b)[a-z])"
    r"|([^:;]{5,200}?)(?:[,.] | \()(?:\w+ [eE]d(?:ition|\.)|ISBN)"
)
_NOTE = (
    r"(?:See|Note|Adapted|Unlike|Compare|Only|No|Not|Nothing|This|These|Our|We|Same|As)\b"
    r"|[^*_]{0,200}? (?:is|are|was|were|comes?|follows?|defers?) "
)
_PLACE = (
    r"\b(?:chap(?:ter)?s?|chs?|sec(?:tion|t)?s?|pp?|pages?|parts?|items?|lectures?|lessons?|exercises?|rules?|tips?)"
    r"\.? *(?:\d|\b[IVX]+\b|\b[A-Z]\b|[\"“‘'*]|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|on)\b)"
    r"|§|\w[\"”]? (?:chapter|section)s?\b|\d ?[-–] ?\d{1,3}\b(?![-.]\d)"
    r"|\b(?:preface|foreword|prologue|introduction|intermezzos?|epilogue|afterword|appendix|appendices)\b"
    # A section by its number alone or by its title, and the words of other languages.
    r"|\b\d{1,2}\.\d{1,2}\b|[\"“][^\"“”]{3,200}[\"”]"
    r"|\b(?:kap(?:itel)?|cap(?:[ií]tulo|itolo)?|chapitre|S)\.? *\d|[章節节页頁장]"
    # These are no books.
    r"|\b(?:paper|article|essay|talk|post|journal|proceedings|rfc|blog|docs|documentation|website|video)\b|://|www\."
)


@contract_rule("RF003", "incomplete-citation", Severity.WARNING)
def incomplete_citation(skill: Skill) -> Iterator[Finding]:
    """A Source Trace cites a book with no chapter, section or pages."""
    for trace in filter(None, skill.source_traces.values()):
        for entry in trace.entries:
            text = " ".join(word for block in walk([entry]) if block.inline for word in block.inline.content.split())
            # A note on what was adapted may name a book too, but not after its authors alone.
            book = re.match(_BOOK, text)
            if not book or text.endswith(":") or re.match(_NOTE, book[0]):
                continue
            title = book[1] or book[2] or book[3]
            rest = re.sub(r"\d{4}-\d\d-\d\d", "", text if book[3] else text.replace(title, "", 1))
            if not re.search(_PLACE, rest, re.IGNORECASE):
                help = "Add the chapter, section or pages, so that the rule can be checked against its source."
                yield Finding(
                    entry.span, f'The citation of "{shorten(title)}" names no chapter, section or pages', help
                )
