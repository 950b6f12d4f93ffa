"""Why frontmatter is not valid YAML, in the words of the person who typed it."""

import json
import re

from skillvet.core.diagnostic import Fix
from skillvet.core.errors import ParseError
from skillvet.core.source import Span
from skillvet.parse.yaml_quotes import quote
from skillvet.parse.yaml_values import YamlSyntaxError

_ENTRY = re.compile(r"^( *(?:- +)?)([\w.-]{1,100}) *:(?: +|$)", re.MULTILINE)
_TIGHT_ENTRY = re.compile(r"^ *([\w-]{1,100})(:(?=[^\s/])|：| *=)", re.MULTILINE)
_NEEDS_QUOTES = "Put the whole value in quotes."


def explain(region: Span, error: YamlSyntaxError) -> ParseError:
    source = region.source
    offset = max(region.start, min(error.offset, region.end - 1))
    here = source.span(offset, offset + 1)
    line = source.line_at(offset)
    if error.problem == "control character":
        return ParseError(here, f"YAML does not allow the control character U+{ord(here.text):04X}", "Remove it.")
    if (conflict := source.text.find("\n<<<<<<<", region.start - 1, region.end)) >= 0:
        return ParseError(source.line_at(conflict + 1), "A merge conflict is still marked here", "Resolve it.")
    if body := _first_markdown(source.span(region.start, line.end)):
        message = "The frontmatter has no closing `---` before the text begins"
        return ParseError(body, message, "Add a line of `---` after the last key.")
    if "\t" in line.text[: len(line.text) - len(line.text.lstrip())]:
        return ParseError(line, "This line is indented with a tab, which YAML does not allow", "Indent with spaces.")

    is_stray_line = "expected ':'" in error.problem
    if is_stray_line:
        line = source.line_at(error.began)
    for suspect in (line, source.line_at(max(region.start, line.start - 1))):
        if tight := _TIGHT_ENTRY.match(suspect.text):
            return ParseError(
                suspect, f"The key `{tight[1]}` needs a colon and then a space", f"Write `{tight[1]}: ...`."
            )
    if not is_stray_line:
        # An open quote or bracket is noticed late, so try the value in which the trouble began first.
        is_open = source.text[error.began : error.began + 1] in ("'", '"', "[", "{")
        if cause := _blame_value(region, error.began if is_open else offset, offset, error.problem):
            return cause
    if _ENTRY.match(line.text):
        return ParseError(line, "This key is not indented like the keys beside it", "Line it up with them.")
    return ParseError(
        line,
        "This line is neither `key: value` nor an indented continuation of one",
        "Indent it under the value that it continues, or give it a key.",
    )


def _first_markdown(region: Span) -> Span | None:
    """A heading or a sentence after a blank line, which shows that a later `---` is only a rule in the body."""
    match = re.search(r"\n\n+(#{1,6} .*)\n\n*(?![\w-]+:|#|\s)(?=.)", region.text)
    return region.source.span(region.start + match.start(1), region.start + match.end(1)) if match else None


def _blame_value(region: Span, began: int, offset: int, problem: str) -> ParseError | None:
    text = region.source.text
    entries = list(_ENTRY.finditer(text, region.start, region.source.line_at(began).end))
    if not entries:
        return None
    # A wrapped line of a value may itself look like an entry: `  Triggers: a, b`.
    entry = entries[0]
    for later in entries[1:]:
        has_value = text[entry.end() : entry.end() + 1] not in ("\n", "#")
        if not (has_value and len(later[1]) > len(entry[1])):
            entry = later
    wrapped = re.compile(rf"\s*?(\S.*(?:\n+ {{{len(entry[1]) + 1},}}\S.*)*)").match(text, entry.end(), region.end)
    if (
        not wrapped
        or (_ENTRY.match(text, region.source.line_at(wrapped.start(1)).start) or entry).start() != entry.start()
    ):
        return None
    value = region.source.span(wrapped.start(1), wrapped.start(1) + len(wrapped[1].rstrip()))
    if not value.start <= began <= value.end:
        return None
    return _value_fault(entry[2], value, region.source.span(offset, offset + 1), problem)


def _value_fault(key: str, value: Span, here: Span, problem: str) -> ParseError | None:
    typed = value.text
    first = typed[0]
    # Quoting would take in a comment, or a key that is merely indented too far.
    is_plain_prose = " #" not in typed and not re.search(r"\n +[a-z][\w-]*:\s", typed)
    fix = quote(value, safe=is_plain_prose)
    if first in "\"'":
        if "escape" in problem or "hexdecimal" in problem:
            message = f"The {key} holds a backslash, which starts an escape inside double quotes"
            return ParseError(here, message, "Double the backslash, or use single quotes.")
        if first not in typed[1:]:
            return ParseError(value, f"The quote that opens the {key} is never closed", f"End the value with {first}.")
        message = f"The {key} goes on after its closing quote"
        if typed.endswith(first):
            inner = typed[1:-1]
            requoted = Fix(value.start, value.end, json.dumps(inner, ensure_ascii=False), safe=False)
            help = "Write each inner quote as " + ('`\\"`.' if first == '"' else "`''`.")
            return ParseError(
                value,
                f"The {key} holds a {first} that ends its quotes early",
                help,
                None if "\n" in inner else requoted,
            )
        return ParseError(value, message, _NEEDS_QUOTES, fix._replace(safe=False))
    if first in "|>":
        if re.match(r"[|>][+\-0-9]{0,2} *(\n|#|$)", typed):
            return ParseError(
                here, f"The lines of the {key} are not indented alike", "Indent them as far as the first."
            )
        return ParseError(
            value, f"The {key} has text on the same line as `{first}`", "Start it on the next line, indented."
        )
    if first in "[{*&!%@`,]}" or typed.startswith(("- ", "? ")):
        # `[a, b` may be a list that lacks its bracket, and `- a` a list on the wrong line.
        is_text = first in "*%@`" or (key == "argument-hint" and typed.endswith(("]", ">")))
        message = f"The {key} starts with '{first}', which YAML reads as syntax, so it needs quotes"
        return ParseError(value, message, _NEEDS_QUOTES, fix._replace(safe=fix.safe and is_text))
    if colon := re.search(r":(\s|$)", typed):
        at = value.source.span(value.start + colon.start(), value.start + colon.start() + 1)
        if not is_plain_prose and "\n" in typed[: colon.start()]:
            message = f"This key is indented under `{key}`, which already has a value"
            return ParseError(
                value.source.line_at(at.start), message, "Line it up with the other keys, or quote the value.", fix
            )
        cause = "contains ': '" if colon[1] == " " else "has a line that ends in ':'"
        return ParseError(at, f"The {key} {cause}, so it needs quotes", _NEEDS_QUOTES, fix)
    if " #" in typed:
        return ParseError(
            value, f"The {key} contains ' #', which starts a comment, so it needs quotes", _NEEDS_QUOTES, fix
        )
    return None
