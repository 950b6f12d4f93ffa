"""One section, from top to bottom: its sub-headings, labels and paragraphs."""

from skillvet.compact import titles
from skillvet.compact.context import Context
from skillvet.compact.items import (
    Found,
    add_remedy,
    fold,
    is_cure,
    led_into,
    read_aside,
    read_items,
    read_line,
    unnumbered,
)
from skillvet.compact.model import LeftOut
from skillvet.compact.outline import Node, outline
from skillvet.compact.text import Text
from skillvet.language import clause
from skillvet.language.clause import word_set, words_of
from skillvet.language.leads import Role, blame_in, points_at_a_list, read_lead
from skillvet.language.polarity import Blame, is_prohibition, names_a_fault
from skillvet.model.config import Sections
from skillvet.parse.markdown.blocks import Block

_LABEL_LEVEL = 7
_LONGEST_PARAGRAPH = 240
_LONGEST_TOPIC = 60
_BACK_REFERENCES = word_set("this these those it they them that otherwise then")
_QUALIFIERS = word_set("optional allowed permitted ask may exceptions exception deprecated unsafe dangerous")


def read_section(blocks: list[Block], title: titles.Title, headings: Sections) -> list[Found]:
    return _Reader(Context.under(title), headings).read(outline(blocks))


class _Reader:
    def __init__(self, context: Context, headings: Sections) -> None:
        self._headings = headings
        self._levels = [(0, context)]
        """The context under each open heading. A bold line is a heading below all others."""
        self._lead: Context | None = None
        self._lead_is_used = False
        self._found: list[Found] = []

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
            following = nodes[index + 1].kind if index + 1 < len(nodes) else ""
            if node.kind == "heading" and node.text:
                self._heading(node.text, node.block.level, following)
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
        return self._found

    def _list(self, nodes: list[Node]) -> None:
        self._found += read_items(nodes, self._context)
        self._lead_is_used = True

    def _close(self, level: int) -> Context:
        while self._levels[-1][0] >= level:
            self._levels.pop()
        self._lead = None
        return self._levels[-1][1]

    def _heading(self, text: Text, level: int, following: str) -> None:
        outer = self._close(level)
        self._levels.append((level, outer if outer.is_ignored else self._under(text, outer, following)))

    def _under(self, text: Text, outer: Context, following: str) -> Context:
        words = unnumbered(text.words).rstrip(": ")
        opening = words_of(words)
        is_situations = opening[:1] == ("when",) and "use" in opening[:4] and "to" in opening[:3]
        if is_situations or titles.configured_as(words, self._headings) in ("ignore", "triggers"):
            return outer._replace(is_ignored=True)
        lead = read_lead(words)
        if lead.role == Role.ASIDE or (titles.is_example(words) and not clause.is_directive(words)):
            return outer._replace(is_ignored=True)
        if title := titles.read_title(words, self._headings):
            inner = Context.under(title)
            return inner._replace(conditions=outer.conditions + inner.conditions, topic=inner.topic or outer.topic)
        if lead.role != Role.OTHER or not opening:
            return led_into(text, outer)
        inner, said = outer.marked(text.mark).labelled(words)
        is_group = following in ("heading", "item", "table")
        if blame_in(words) and said == words and not is_prohibition(opening):
            return led_into(text, outer)
        if inner.blame:
            is_marked = said != words or text.mark == "cross"
            if is_marked and is_group and len(opening) <= 2 and not names_a_fault(said):
                return inner._replace(topic=said)
            if is_marked or names_a_fault(words) or (not is_group and outer.blame > Blame.NAMED):
                self._found.append(read_line(text, outer._replace(is_aside=False), words))
                return inner._replace(is_aside=True)
            if is_group:
                return led_into(text, outer)
            self._found.append(LeftOut(text.span, text.typed, "it could be a fault or only a topic"))
            return outer._replace(blame=Blame.LOOSE, topic=words)
        is_rule = clause.is_directive(said) and (len(opening) > 2 or not is_group) or opening[0] == "no"
        if is_rule and _QUALIFIERS.isdisjoint(opening[:1]) and not inner.is_aside:
            self._found.append(read_line(text, outer._replace(is_aside=False), words))
            if is_prohibition(opening) and following == "item":
                return inner._replace(stems=(*inner.stems, words))
            return inner._replace(topic=words if len(words) <= _LONGEST_TOPIC else inner.topic)
        is_topic = clause.NEGATIONS.isdisjoint(opening) and _QUALIFIERS.isdisjoint(opening)
        if is_topic and following in ("code", "") and len(opening) > 2:
            self._found.append(LeftOut(text.span, text.typed, "it names a topic, and its rule is only shown as code"))
        if is_topic and (words.isascii() and len(opening) > 1 or clause.is_english(words)):
            return inner._replace(topic=words)
        return inner._replace(stems=(*inner.stems, words))

    def _paragraph(self, text: Text, following: str, items: list[Node]) -> bool:
        """Returns whether it took the list after it along."""
        words = text.words
        has_colon = words.endswith(":")
        if text.is_bold and not has_colon and not words.endswith((".", "!")):
            self._heading(text, _LABEL_LEVEL, following)
            return False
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
            self._prose(text, context)
            if following == "item" and not context.blame and (blame := _warns_of_list(words)):
                self._lead, self._lead_is_used = context._replace(blame=blame, opener=""), False
            return False
        if folded := fold(text, items, context):
            self._found.append(folded)
            return True
        if following == "code" and lead and lead.role == Role.OTHER:
            if clause.is_directive(words) and not context.is_aside:
                self._found.append(LeftOut(text.span, text.typed, "it depends on the code block under it"))
            return False
        self._lead, self._lead_is_used = led_into(text, context), False
        return False

    def _prose(self, text: Text, context: Context) -> None:
        inner, said = context.marked(text.mark).labelled(text.words)
        opening = words_of(said)
        is_short = len(said) <= _LONGEST_PARAGRAPH
        if not opening or (is_short and is_cure(text, context, inner) and add_remedy(self._found, said)):
            return
        is_marked = bool(text.mark) or said != text.words
        if inner.is_aside:
            self._found += read_aside(text, context) if is_short and not is_marked else ()
        elif points_at_a_list(opening):
            return
        elif context.blame and not is_marked and text.typed.startswith("**") and names_a_fault(unnumbered(said)):
            label = text.typed.split("**")[1]
            has_label = said.startswith(label) and not label.endswith((".", ":")) and said[len(label) :][1:2].isupper()
            self._found.append(read_line(text, context, unnumbered(label if has_label else said)))
        elif is_marked or clause.is_directive(said) or (self._lead and self._lead.blame and is_short):
            if not is_short:
                self._found.append(LeftOut(text.span, text.typed, "it is a long paragraph; make its rules bullets"))
            elif opening[0] in _BACK_REFERENCES or "above" in opening:
                self._found.append(LeftOut(text.span, text.typed, "it leans on the text before it"))
            elif not is_marked and not self._lead and context.blame:
                self._found.append(read_line(text, context._replace(blame=Blame.LOOSE)))
            else:
                self._found.append(read_line(text, context))


def _warns_of_list(sentence: str) -> Blame:
    """`The following are forbidden.` governs a list although it has no colon."""
    words = words_of(sentence)
    if {"these", "following", "below"}.isdisjoint(words):
        return Blame.NONE
    return blame_in(sentence) or (Blame.LOOSE if "avoid" in words or words[:2] == ("never", "do") else Blame.NONE)
