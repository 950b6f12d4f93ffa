"""What a line that leads into a list does to it: sets its context, or folds it into one rule."""

from collections.abc import Sequence

from skillvet.compact.context import Context
from skillvet.compact.lines import LONGEST_FOLD, Found, read_line, unnumbered
from skillvet.compact.model import LeftOut
from skillvet.compact.outline import Node
from skillvet.compact.text import Text, without_stop
from skillvet.core.wording import word_set
from skillvet.language import clause
from skillvet.language.clause import words_of
from skillvet.language.leads import Role, blame_in, may_warn, points_at_a_list, read_lead
from skillvet.language.polarity import Blame, is_prohibition, names_a_topic

_LONGEST_FRAGMENT = 120
_ONE_CHOICE = word_set("when if unless only either one order except any priority")
_CURES = word_set(
    """instead fix fixes correct better prefer preferred recommended good solution solutions best prevention
    alternative alternatives"""
)
_LEAVE = word_set("allowed permitted ok okay fine acceptable safe exception exceptions")


def led_into(text: Text, context: Context) -> Context:
    """The context of the lines under a lead-in."""
    words = unnumbered(text.words).rstrip(": ")
    lead = read_lead(words)
    if lead.role == Role.OTHER and ". " in words:
        # Only the last sentence leads in, unless those before it restrict the list.
        last = read_lead(words.rpartition(". ")[2])
        lead = last if last.role in (Role.BAD, Role.ASIDE) else lead
    if lead.role != Role.OTHER:
        inner = context.led_by(lead)
        return inner if lead.role == Role.BAD else inner.marked(text.mark)
    context = context.marked(text.mark)
    opening = words_of(words)
    if blame := blame_in(words):
        context = context._replace(blame=blame, opener="", is_aside=False)
        return context._replace(topic=words) if len(opening) <= 6 and "these" not in opening else context
    if not context.blame:
        is_remark = opening and points_at_a_list(opening) and clause.NEGATIONS.isdisjoint(opening)
        if is_remark and clause.CONDITION_WORDS.isdisjoint(opening) and not {"only", "to"} & set(opening):
            return context.after(words) if opening[0] == "these" and may_warn(opening) else context
        if opening[:3] == ("these", "are", "not") and opening[3:4] in (
            ("suggestions",),
            ("optional",),
            ("negotiable",),
        ):
            return context
        return context.after(words) if words else context
    if is_prohibition(opening) and not {"these", "following"} & set(opening):
        return context._replace(blame=Blame.NONE).after(words)
    if opening[:2] == ("instead", "of") and opening[2:3] in (("these",), ("the",)):
        return context._replace(blame=Blame.LOOSE)
    if not _CURES.isdisjoint(opening) or gives_leave(opening):
        return context._replace(blame=Blame.NONE, is_aside=False).after(words)
    if len(opening) <= 4 and not clause.is_command(opening) and clause.is_english(words):
        if not opening or not _LEAVE.isdisjoint(opening):
            return context._replace(is_aside=bool(opening))
        # Under the name of an anti-pattern, the bullets may as well be its cure.
        is_name = context.blame == Blame.NAMED and not names_a_topic(opening)
        return context._replace(topic=words, blame=Blame.LOOSE if is_name else context.blame)
    is_intro = not {"these", "following", "below"}.isdisjoint(opening) and not clause.is_command(opening)
    return context if is_intro or is_prohibition(opening) else context._replace(blame=Blame.LOOSE)


def gives_leave(words: clause.Words) -> bool:
    """`You may`, `It is fine to`, `Ask first`, `OK in tests`: an end to the ban above."""
    if not words or not clause.NEGATIONS.isdisjoint(words):
        return False
    said = tuple(word for word in words if word not in ("it", "it's", "this", "that", "these", "is", "are", "but"))
    if said[:1] and said[0] in _LEAVE - {"exception", "exceptions", "safe"}:
        return len(said) == 1 or said[1] in clause.PREPOSITIONS
    return said in (("you", "may"), ("you", "can"), ("ask", "first"), ("feel", "free", "to"), ("safe", "to"))


def fold(text: Text, children: Sequence[Node], context: Context) -> Found | None:
    """`Never commit:` and its objects make one line. So do the alternatives after `only when:`."""
    stem = unnumbered(text.words).rstrip(": ")
    opening = words_of(stem)
    if not children or not opening or read_lead(stem).role != Role.OTHER or blame_in(stem) or context.is_aside:
        return None
    items = [child.text for child in children if child.text and not child.children and not child.text.mark]
    if len(items) < len(children) or (context.kind == "checklist" and _ONE_CHOICE.isdisjoint(opening[-4:])):
        return None
    is_order = clause.is_directive(stem) or (len(opening) == 1 and clause.opens_with_verb(opening))
    are_fragments = context.kind == "rules" and len(items) > 1 and 4 * sum(map(_is_fragment, items)) > 3 * len(items)
    if not is_order and (context.blame or not are_fragments or points_at_a_list(opening)):
        return None
    if context.blame and not is_prohibition(opening) and (context.blame < Blame.MARKED or "these" in opening):
        return None
    words = f"{stem}: {'; '.join(without_stop(item.words) for item in items)}"
    if _ONE_CHOICE.isdisjoint(opening[-5:]) and "order" not in opening:
        if len(words) > LONGEST_FOLD * (1 + 3 * are_fragments) or 4 * sum(map(_stands_by_itself, items)) >= len(items):
            return None
    elif len(words) > 4 * LONGEST_FOLD:
        return LeftOut(text.span, text.typed, "its list only makes sense whole, and is too long for one line")
    if context.blame and not is_prohibition(opening):
        words = clause.after_opener(context.opener or "Do not", words)
    return read_line(text, context._replace(blame=Blame.NONE, opener="") if context.blame else context, words)


def _stands_by_itself(item: Text) -> bool:
    """In lower case, `build output` is more likely a thing than an order."""
    words = words_of(item.words)
    if ":" in words[1:6]:
        return clause.is_sure_command(words[words.index(":") + 1 :]) or is_prohibition(words)
    if item.words[:1].isupper():
        return clause.is_command(words) or is_prohibition(words)
    return is_prohibition(words) or (len(words) > 2 and clause.is_sure_command(words))


def _is_fragment(item: Text) -> bool:
    words = words_of(item.words)
    if len(item.words) > _LONGEST_FRAGMENT or words[:1] == ("no",) or not clause.is_english(item.words):
        return False
    if ":" in words[1:6]:  # `Join tables: dashed border`
        return not (_stands_by_itself(item) or clause.has_finite_verb(words[words.index(":") + 1 :]))
    return not (clause.is_directive(item.words, surely=True) or clause.has_finite_verb(words))
