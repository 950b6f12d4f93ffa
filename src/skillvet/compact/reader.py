"""One section, from top to bottom: its sub-headings, labels and paragraphs."""

from skillvet.compact import titles
from skillvet.compact.context import Context
from skillvet.compact.items import cases_in, read_items
from skillvet.compact.lead_ins import fold, led_into
from skillvet.compact.lines import (
    Found,
    add_remedy,
    answers_bad_line,
    is_cure,
    leans_on_what_follows,
    read_aside,
    read_line,
    unnumbered,
)
from skillvet.compact.model import LeftOut, Obligation
from skillvet.compact.outline import Node, outline
from skillvet.compact.qualifiers import is_sequel, limits_all_above, lists_exceptions, qualified
from skillvet.compact.subheadings import Subheading, read_subheading
from skillvet.compact.text import Text, without_stop
from skillvet.core.wording import word_set
from skillvet.language import clause
from skillvet.language.clause import words_of
from skillvet.language.leads import Role, blame_in, may_warn, points_at_a_list, read_lead
from skillvet.language.polarity import Blame, names_a_fault, split_head
from skillvet.model.config import Sections
from skillvet.parse.markdown.blocks import Block

_LEAD_LEVEL = 7
_LABEL_LEVEL = 8
_LONGEST_PARAGRAPH = 240
_LONGEST_NORM = 120
_LONGEST_JOINED = 300
_BACK_REFERENCES = word_set("this these those it they them that otherwise then")


def read_section(blocks: list[Block], title: titles.Title, headings: Sections) -> list[Found]:
    return _Reader(Context.under(title), headings).read(outline(blocks))


class _Reader:
    def __init__(self, context: Context, headings: Sections) -> None:
        self._headings = headings
        self._levels = [(0, context)]
        """The context under each open heading. A bold line is a heading below all others."""
        self._lead: Context | None = None
        self._lead_is_used = False
        self._lead_is_bold = False
        self._found: list[Found] = []
        self._run = range(0)
        """Where in `_found` the lines of the last list or paragraph stand."""
        self._heading_at = 0
        """Where in `_found` the lines under the last heading start."""
        self._ruling: int | None = None
        """Where in `_found` the last heading stands, if it is a rule."""

    @property
    def _context(self) -> Context:
        return self._lead or self._levels[-1][1]

    def read(self, nodes: list[Node]) -> list[Found]:
        index = 0
        while index < len(nodes):
            node = nodes[index]
            end = index + (node.kind != "item")
            while end < len(nodes) and nodes[end].kind == "item":
                end += 1
            following = _kind(nodes[index + 1]) if index + 1 < len(nodes) else ""
            if node.kind == "heading" and node.text:
                self._heading(node.text, node.block.level or _LABEL_LEVEL, following)
            elif node.kind == "rule":
                self._close(_LEAD_LEVEL)
            elif self._context.is_ignored:
                pass
            elif node.kind == "item":
                self._list(nodes[index:end])
                index = end - 1
            elif node.kind == "table":
                self._list([node])
            elif node.text:
                if self._paragraph(node.text, following, nodes[index + 1 : end]):
                    index = end - 1
            elif node.kind == "html" and not self._context.is_aside:
                span = node.block.span
                self._found.append(LeftOut(span, " ".join(span.text.split()), "it is inside a block of HTML"))
            else:
                self._lead_is_used = True
            index += 1
        self._join_heading()
        return self._found

    def _join_heading(self) -> None:
        """A heading that is a rule, and the first line under it, mostly say one thing. So they count once."""
        at, self._ruling = self._ruling, None
        if at is None or at + 1 >= len(self._found):
            return
        heading, first = self._found[at : at + 2]
        if isinstance(heading, Obligation) and isinstance(first, Obligation):
            topic = self._levels[-1][1].topic
            rest = first.text.removesuffix(f" ({topic})")
            if first.text.startswith(heading.text):
                del self._found[at]
            elif len(heading.text) + len(rest) <= _LONGEST_JOINED and not _is_negated_twice(heading.text, rest):
                self._found[at : at + 2] = [first._replace(text=f"{heading.text}. {rest}", item=None)]

    def _list(self, nodes: list[Node]) -> None:
        context = self._context
        start = len(self._found) - (bool(context.blame and context.is_aside) and bool(self._found))
        self._found[start:] = read_items(nodes, context, self._found[start:])
        self._run = range(start, len(self._found))
        self._lead_is_used = True

    def _close(self, level: int) -> Context:
        while self._levels[-1][0] >= level:
            self._levels.pop()
        self._lead = None
        return self._levels[-1][1]

    def _heading(self, text: Text, level: int, following: str) -> None:
        self._join_heading()
        outer = self._close(level)
        self._heading_at, self._run = len(self._found), range(0)
        heading = Subheading(outer) if outer.is_ignored else read_subheading(text, outer, following, self._headings)
        if heading.is_rule:
            self._ruling = len(self._found)
        if heading.line:
            self._found.append(heading.line)
        self._levels.append((level, heading.context))

    def _paragraph(self, text: Text, following: str, items: list[Node]) -> bool:
        """Returns whether it took the list after it along."""
        words = text.words
        has_colon = words.endswith(":")
        is_waiting = not (self._lead_is_used or self._lead_is_bold) and self._levels[-1][0] < _LEAD_LEVEL
        if text.is_bold and is_waiting and self._lead and not self._lead.is_aside:
            # A lead-in right above a bold label governs that label and the next ones.
            self._levels.append((_LEAD_LEVEL, self._lead))
            self._lead = None
        elif has_colon and not text.is_bold and any(level == _LEAD_LEVEL for level, _ in self._levels):
            self._close(_LEAD_LEVEL)
        if text.is_bold and not has_colon and not words.endswith((".", "!")):
            self._heading(text, _LABEL_LEVEL, following)
            return False
        if self._qualifies(text, items):
            return has_colon
        lead = read_lead(words.rstrip(":.")) if has_colon or following == "item" else None
        is_lead = has_colon or (lead is not None and (lead.role == Role.BAD or not words.endswith((".", "!", "?"))))
        if is_lead and text.is_bold and not (self._context.is_aside and self._levels[-1][0] == _LABEL_LEVEL):
            self._close(_LABEL_LEVEL)
        elif self._lead and (self._lead_is_used or (is_lead and self._lead.is_aside)):
            self._lead = None
        elif self._lead and is_lead:
            # Two lead-ins in a row: the first governs all that follow.
            context = self._lead
            self._close(_LABEL_LEVEL)
            self._levels.append((_LABEL_LEVEL, context))
        context = self._context
        if not is_lead:
            warned = _warned(words, context) if following == "item" and not context.blame else None
            if warned is None or warned.stems == context.stems:
                self._prose(text, context)
            if warned:
                self._lead, self._lead_is_used = warned, False
            return False
        if folded := fold(text, items, context):
            self._found.append(folded)
            return True
        is_reasoned = "because" in words_of(words[-30:])[-3:]
        if lead and lead.role == Role.OTHER and (following in ("code", "paragraph", "diagnosis") or is_reasoned):
            if clause.is_directive(words) and not context.is_aside:
                self._shown_by_example(text, context, is_reasoned)
                return is_reasoned
            if following == "code" or is_reasoned:
                return is_reasoned
        self._lead, self._lead_is_used = led_into(text, context), False
        self._lead_is_bold = text.is_bold
        return False

    def _qualifies(self, text: Text, items: list[Node]) -> bool:
        """Put a paragraph that limits the rules before it on their lines. Returns whether it was one."""
        if limits_all_above(text.words) and (above := self._found[self._heading_at :]) and not items:
            self._found[self._heading_at :] = [
                qualified(line, text)[0] if isinstance(line, Obligation) else line for line in above
            ]
            return True
        if not self._run or self._run.stop != len(self._found) or self._context.is_aside:
            return False
        has_colon = text.words.endswith(":")
        if not (items and lists_exceptions(text.words) if has_colon else is_sequel(text.words)):
            return False
        cases = items if has_colon else []
        if len(self._run) == 1 and not any(item.children for item in cases):
            self._found[-1:] = qualified(self._found[-1], text, cases_in(cases))
        elif text.words.startswith(("But", "However", "No ")):
            return False  # It may be a rule of its own.
        else:
            self._found.append(LeftOut(text.span, text.typed, "it limits a rule above it, and does not say which"))
        return True

    def _shown_by_example(self, text: Text, context: Context, is_reasoned: bool) -> None:
        """A rule that ends in a colon, with code, examples or reasons after it."""
        words = text.words.rstrip(":")
        if is_reasoned:
            words = words.rpartition(". ")[0] or words[: words.lower().rfind("because")].rstrip(", ")
        opening = words_of(words)
        if len(opening) < 6 or len(words) > _LONGEST_PARAGRAPH or leans_on_what_follows(words):
            self._found.append(LeftOut(text.span, text.typed, "it depends on the example under it"))
        else:
            self._found.append(read_line(text, context._replace(blame=min(context.blame, Blame.LOOSE)), words))

    def _prose(self, text: Text, context: Context) -> None:
        inner, said = context.marked(text.mark).labelled(text.words)
        opening = words_of(said)
        is_short = len(said) <= _LONGEST_PARAGRAPH
        is_remedy = is_cure(text, context, inner) or answers_bad_line(text, said, self._found)
        if not opening or (is_short and is_remedy and add_remedy(self._found, said)):
            return
        is_marked = bool(text.mark) or said != text.words
        if inner.is_aside:
            self._found += read_aside(text, context) if is_short and not is_marked else ()
        elif points_at_a_list(opening) or (context.blame and not is_marked and _speaks_of_faults(opening)):
            return
        elif context.blame and not is_marked and text.typed.startswith("**"):
            # A bold fault and its explanation: the bullets after it explain too.
            said = unnumbered(said)
            is_sure = names_a_fault(said) or context.blame > Blame.NAMED
            judged = context if is_sure else context._replace(blame=Blame.LOOSE)
            self._found.append(read_line(text, judged, said if is_short else split_head(said)[0]))
            self._lead, self._lead_is_used = context._replace(is_aside=True), True
        elif (
            is_marked
            or clause.is_directive(said)
            or _is_norm(said, context)
            or (self._lead and self._lead.blame and is_short)
        ):
            if not is_short:
                self._found.append(LeftOut(text.span, text.typed, "it is a long paragraph; make its rules bullets"))
            elif opening[0] in _BACK_REFERENCES or "above" in opening:
                self._found.append(LeftOut(text.span, text.typed, "it leans on the text before it"))
            elif not is_marked and not self._lead and context.blame:
                self._found.append(read_line(text, context._replace(blame=Blame.LOOSE)))
            else:
                self._found.append(read_line(text, context))
                self._run = range(len(self._found) - 1, len(self._found))


def _kind(node: Node) -> str:
    """Its kind, with labels told apart from prose."""
    if node.text and node.kind != "heading":
        if node.text.words.startswith(("Problem:", "Symptom:", "Why it's bad", "Why bad", "Why it fails")):
            return "diagnosis"
        if node.kind == "paragraph" and node.text.words.endswith(":"):
            return "lead"
    return node.kind


def _speaks_of_faults(words: clause.Words) -> bool:
    """`Full list of anti-patterns` is about the section, and no fault."""
    return not {"anti-patterns", "antipatterns", "pitfalls", "mistakes"}.isdisjoint(clause.first_clause(words))


def _is_norm(sentence: str, context: Context) -> bool:
    """`One concern per commit.` is a rule although it commands nothing."""
    if not context.is_bare or len(sentence) > _LONGEST_NORM or ". " in sentence or ": " in sentence:
        return False
    from skillvet.language.mood import Mood, judge

    return judge(sentence).mood is Mood.NORM


def _is_negated_twice(heading: str, line: str) -> bool:
    return not (clause.NEGATIONS.isdisjoint(words_of(heading)) or clause.NEGATIONS.isdisjoint(words_of(line)))


def _warned(sentence: str, context: Context) -> Context | None:
    """`The following are forbidden.` governs a list although it has no colon."""
    words = words_of(sentence)
    if ". " in sentence and (lead := read_lead(sentence.partition(". ")[0])).role == Role.BAD:
        # A bare "Never do this." may point back at an example, with the remedies after it.
        is_forward = not {"any", "these", "following"}.isdisjoint(clause.first_clause(words))
        return context.led_by(lead if is_forward else lead._replace(blame=Blame.LOOSE))
    is_pointing = not {"these", "following", "below"}.isdisjoint(words)
    if words and "." not in words[:-1] and len(sentence) <= _LONGEST_NORM:
        # "In CI only." and "Use these only as a last resort." are conditions.
        is_scope = words[0] in clause.CONDITION_WORDS | {"only"} and not clause.is_directive(sentence)
        if is_scope or (is_pointing and "only" in words):
            return context.after(without_stop(sentence))
    if not is_pointing:
        return None
    if blame := blame_in(sentence) or (Blame.LOOSE if "avoid" in words or words[:2] == ("never", "do") else None):
        return context._replace(blame=blame, opener="")
    if may_warn(words) and {"rules", "rule"}.isdisjoint(words) and "." not in words[:-1]:
        return context.after(without_stop(sentence))
    return None
