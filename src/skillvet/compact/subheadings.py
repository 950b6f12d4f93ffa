"""A heading or a bold label inside a section of rules: a topic, a lead-in, a fault, or a rule itself."""

from typing import NamedTuple

from skillvet.compact import titles
from skillvet.compact.context import Context
from skillvet.compact.lead_ins import led_into
from skillvet.compact.lines import Found, read_line, unnumbered
from skillvet.compact.model import LeftOut
from skillvet.compact.text import Text, without_stop
from skillvet.core.wording import word_set
from skillvet.language import clause
from skillvet.language.clause import words_of
from skillvet.language.leads import Role, blame_in, may_warn, read_lead
from skillvet.language.polarity import Blame, is_prohibition, names_a_fault, names_a_topic
from skillvet.model.config import Sections

_LONGEST_TOPIC = 60
_QUALIFIERS = word_set("optional allowed permitted ask may exceptions exception deprecated unsafe dangerous")


class Subheading(NamedTuple):
    context: Context
    """For what stands under it."""
    line: Found | None = None
    is_rule: bool = False


def read_subheading(text: Text, outer: Context, following: str, headings: Sections) -> Subheading:
    words = unnumbered(text.words).rstrip(": ")
    opening = words_of(words)
    is_situations = opening[:1] == ("when",) and "use" in opening[:4] and "to" in opening[:3]
    if is_situations or titles.configured_as(words, headings) in ("ignore", "triggers"):
        return Subheading(outer._replace(is_ignored=True))
    lead = read_lead(words)
    if lead.role == Role.ASIDE or (titles.is_example(words) and not clause.is_directive(words)):
        return Subheading(outer._replace(is_ignored=True))
    if (title := titles.read_title(words, headings)) and not title.is_doubtful:
        inner = Context.under(title)
        return Subheading(
            inner._replace(conditions=outer.conditions + inner.conditions, topic=inner.topic or outer.topic)
        )
    if lead.role != Role.OTHER or not opening:
        return Subheading(led_into(text, outer))
    inner, said = outer.marked(text.mark).labelled(words)
    is_group = following in ("heading", "item", "table")
    is_numbered_fault = words != text.words.rstrip(": ") and text.words.lower().startswith(("mistake", "anti"))
    if outer.blame and (is_numbered_fault or (following == "diagnosis" and not names_a_topic(opening))):
        outer = inner = outer.marked("cross")
    if blame_in(words) and said == words and not is_prohibition(opening):
        return Subheading(led_into(text, outer))
    if inner.blame == Blame.TOLD and opening[0] == "without" and is_group:
        return Subheading(inner._replace(topic=words))
    if inner.blame:
        is_marked = said != words or text.mark == "cross"
        if is_marked and is_group and len(opening) <= 2 and not names_a_fault(said):
            return Subheading(inner._replace(topic=said))
        if is_marked or names_a_fault(words) or (not is_group and outer.blame > Blame.NAMED):
            return Subheading(inner._replace(is_aside=True), read_line(text, outer._replace(is_aside=False), words))
        if is_group:
            return Subheading(led_into(text, outer))
        doubt = LeftOut(text.span, text.typed, "it could be a fault or only a topic")
        return Subheading(outer._replace(blame=Blame.LOOSE, topic=words), doubt)
    is_rule = opening[0] == "no" or (clause.is_directive(said, surely=True) and (len(opening) > 2 or not is_group))
    if is_rule and _QUALIFIERS.isdisjoint(opening[:1]) and not inner.is_aside:
        rule = read_line(text, outer._replace(is_aside=False), words)
        if is_prohibition(opening) and following == "item":
            return Subheading(inner.after(words), rule, is_rule=True)
        topic = without_stop(words) if len(words) <= _LONGEST_TOPIC else inner.topic
        return Subheading(inner._replace(topic=topic), rule, is_rule=True)
    is_topic = clause.NEGATIONS.isdisjoint(opening) and _QUALIFIERS.isdisjoint(opening) and not may_warn(opening)
    line = None
    if is_topic and following in ("code", "") and len(opening) > 2:
        is_gate = outer.kind == "gates" and clause.has_finite_verb(opening)
        if (is_gate or clause.is_command(opening)) and not inner.is_aside:
            line = read_line(text, outer, words)
        else:
            line = LeftOut(text.span, text.typed, "it names a topic, and its rule is only in code")
    if is_topic and clause.is_english(words):
        return Subheading(inner._replace(topic=words), line)
    return Subheading(inner.after(words), line)
