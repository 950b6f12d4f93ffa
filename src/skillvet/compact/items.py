"""Lists, with what leads into them and what nests in them."""

import re
from collections.abc import Iterator, Sequence

from skillvet.compact.context import Context
from skillvet.compact.model import LeftOut, Obligation
from skillvet.compact.outline import Node
from skillvet.compact.qualifiers import is_sequel, lists_exceptions, qualified
from skillvet.compact.tables import read_table, with_remedy
from skillvet.compact.text import CROSSES, TICKS, Text, unstruck, without_stop
from skillvet.language import clause
from skillvet.language.advice import Company, company_of
from skillvet.language.clause import words_of
from skillvet.language.leads import Role, blame_in, may_warn, points_at_a_list, read_lead
from skillvet.language.polarity import Blame, UnclearError, is_prohibition, is_remedy, names_a_fault, names_a_topic
from skillvet.language.word_classes import word_set

Found = Obligation | LeftOut

_LONGEST_FOLD = 300
_LONGEST_FRAGMENT = 120
_ONE_CHOICE = word_set("when if unless only either one order except any priority")
_EXCEPTIONS = word_set("except exception exceptions unless only but")
_CURES = word_set(
    """instead fix fixes correct better prefer preferred recommended good solution solutions best prevention
    alternative alternatives"""
)
_LEAVE = word_set("allowed permitted ok okay fine acceptable safe exception exceptions")
_POINTERS = word_set("this these following follows below like example e.g as")
_OPEN_ENDS = clause.PREPOSITIONS | word_set("is are be use run say write")
_BAD_LABEL = re.compile(rf"[*_ ]*(?:[{CROSSES}]|(?:bad|wrong|incorrect)[*_]*:)", re.IGNORECASE)
_GOOD_LABEL = re.compile("(?:good|right|correct|better): ", re.IGNORECASE)
_NUMBER = re.compile(r"(?:(?:rule|gate|anti-?pattern|mistake|pitfall) ?#?[\d.]*(?::| [—–-]|\.)|\d+[.)]) +", re.I)


def unnumbered(words: str) -> str:
    number = _NUMBER.match(words)
    return words[number.end() :] if number else words


def leans_on_what_follows(words: str) -> bool:
    """`Lay it out like this`, `The pattern is`."""
    ending = words_of(words[-40:])[-3:]
    if not {"these", "following"}.isdisjoint(words_of(words)):
        return True
    return not (_POINTERS.isdisjoint(ending) and _OPEN_ENDS.isdisjoint(ending[-1:]))


def read_line(
    text: Text, context: Context, words: str = "", node: Node | None = None, company: Company = Company.FAULTS
) -> Found:
    """One line from `text`, or from `words` in its place."""
    inner, said = context.marked(text.mark).labelled(words or text.words)
    if (standing := unstruck(said)) != said:
        said = standing.lstrip("→—–->:, ")
        if inner.blame or not clause.is_directive(said):
            return LeftOut(text.span, text.typed, "it is struck out")
    is_own = context.is_bare and context.kind == "rules" and not text.mark and not words
    if text.mark == "cross" and context.kind == "rules" and not context.blame and text.words[:3].lower() == "no ":
        inner = context  # Among rules this is a ban. Among mistakes it could be a lack.
    try:
        try:
            line = _stated(inner, said, text, company)
        except UnclearError:
            if not is_own or context.is_mixed:
                raise
            line = without_stop(text.words)  # Its own label still says which way it points.
        line = inner.place(line)
    except UnclearError as error:
        return LeftOut(text.span, text.typed, str(error))
    if inner.blame or (context.conditions and not clause.is_directive(said, surely=True)):
        is_own = False  # A fragment may finish its condition's sentence.
    lines = node.block.lines if node and node.is_whole_item else None
    return Obligation(line, context.kind, text.span, text.typed, is_own, lines)


def _stated(context: Context, words: str, text: Text, company: Company) -> str:
    if context.blame and not words.isascii() and (tick := next((tick for tick in TICKS if tick in words), "")):
        act, _, remedy = words.partition(tick)
        remedy = context.labelled(remedy.strip("\ufe0f "))[1]
        if act.count("`") % 2 == 0 and remedy and not any(cross in remedy for cross in CROSSES):
            return with_remedy(context.state(act.rstrip(" →—–-/|,;>")), without_stop(remedy))
    if text.mark == "tick" and context.kind == "anti-patterns" and not clause.is_directive(words):
        if ": " in words:
            raise UnclearError("it is a good example, and no rule")
        return f"Prefer {clause.uncapitalised(without_stop(words))}"
    if text.mark == "tick" and context.is_bare and context.kind == "rules" and words_of(words) == (clause.CODE,):
        return f"Use {words}"
    return context.state(words, text.mark == "box", company)


def read_items(nodes: Sequence[Node], context: Context, before: Sequence[Found] = ()) -> list[Found]:
    """A run of bullets, and the paragraphs, code and tables among them. A remedy may join the line `before` them."""
    company = _company(nodes) if Blame.NONE < context.blame < Blame.MARKED else Company.FAULTS
    # Ticks say "do this" only against crosses. Alone, they are just bullets.
    is_decorated = all(node.text is None or node.text.mark != "cross" for node in nodes)
    found = list(before)
    current = context
    for index, node in enumerate(nodes):
        text = node.text
        if node.kind == "table" and not current.is_aside:
            found += read_table(node.block, current)
        if text is None or not text.words:
            continue
        if index and found and not current.is_aside and _is_sequel(node):
            found[-1:] = qualified(found[-1], text, cases_in(node.children))
            continue
        if text.words.endswith(":") and not node.children and index + 1 < len(nodes):
            lead = read_lead(text.words[:-1])
            if lead.role in (Role.BAD, Role.GOOD) or lead.condition or node.kind == "paragraph":
                current = led_into(text, context)
                continue
        inner, said = current.marked(text.mark).labelled(text.words)
        if (is_cure(text, current, inner) or answers_bad_line(text, said, found)) and add_remedy(found, said):
            continue
        if node.children:
            found += _read_parent(node, text, current, company)
        elif inner.is_aside and (current.is_aside or current.blame or current.kind != "rules"):
            found += read_aside(text, current)
        else:
            line = read_line(text, current, node=node, company=company)
            if is_decorated and current.is_bare and isinstance(line, Obligation) and line.section == "rules":
                is_plain_bullet = text.mark == "tick" and line.text == without_stop(text.words)
                line = line._replace(sets_own_mood=line.sets_own_mood or is_plain_bullet)
            found.append(line)
    return found


def _company(nodes: Sequence[Node]) -> Company:
    lines = [words_of(node.text.words) for node in nodes if node.text]
    others = [clause.first_clause(words) for words in lines if not is_prohibition(words)]
    return company_of(others, prohibitions=len(lines) - len(others))


def _is_sequel(node: Node) -> bool:
    if node.text is None or node.text.mark or any(child.children or not child.text for child in node.children):
        return False
    words = node.text.words
    return lists_exceptions(words) if node.children else is_sequel(words) and not words.endswith(":")


def cases_in(items: Sequence[Node]) -> str:
    return "; ".join(without_stop(item.text.words) for item in items if item.text)


def is_cure(text: Text, outer: Context, inner: Context) -> bool:
    """Whether the line is the remedy for the bad act before it, and leans on that act."""
    if inner.blame:
        return is_remedy(text.words) and (outer.is_aside or text.words.startswith("Instead"))
    return bool(outer.blame) and (outer.is_aside or text.words.startswith(("Instead", "Fix", "Solution")))


def answers_bad_line(text: Text, said: str, found: Sequence[Found]) -> bool:
    """`Good: three commits` says nothing without the `Bad:` line before it. A run of bad lines has no one answer."""
    if text.mark == "cross" or not (text.mark == "tick" or _GOOD_LABEL.match(text.words)):
        return False
    before = [
        bool(_BAD_LABEL.match(line.typed)) and "Instead: " not in getattr(line, "text", "") for line in found[-2:]
    ]
    return before in ([True], [False, True]) and not clause.is_directive(said, surely=True)


def add_remedy(found: list[Found], remedy: str) -> bool:
    last = found[-1] if found else None
    if not isinstance(last, Obligation) or len(last.text) > _LONGEST_FOLD or remedy.endswith(":"):
        return False
    found[-1] = last._replace(text=with_remedy(last.text, without_stop(remedy)), item=None)
    return True


def read_aside(text: Text, context: Context) -> Iterator[Found]:
    """Among examples and explanations, only the explanation of a bad act can hold a rule."""
    words = words_of(text.words)
    if not context.blame or context.labelled(text.words)[0] != context:
        return
    if is_prohibition(words) and len(text.words) <= _LONGEST_FOLD:
        yield read_line(text, context._replace(is_aside=False))
    elif clause.is_command(words) and not text.words.endswith(":"):
        yield LeftOut(text.span, text.typed, "it could be part of the bad act above it, or the remedy")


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
    if not _CURES.isdisjoint(opening) or _gives_leave(opening):
        return context._replace(blame=Blame.NONE, is_aside=False).after(words)
    if len(opening) <= 4 and not clause.is_command(opening) and clause.is_english(words):
        if not opening or not _LEAVE.isdisjoint(opening):
            return context._replace(is_aside=bool(opening))
        # Under the name of an anti-pattern, the bullets may as well be its cure.
        is_name = context.blame == Blame.NAMED and not names_a_topic(opening)
        return context._replace(topic=words, blame=Blame.LOOSE if is_name else context.blame)
    is_intro = not {"these", "following", "below"}.isdisjoint(opening) and not clause.is_command(opening)
    return context if is_intro or is_prohibition(opening) else context._replace(blame=Blame.LOOSE)


def _gives_leave(words: clause.Words) -> bool:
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
        if len(words) > _LONGEST_FOLD * (1 + 3 * are_fragments) or 4 * sum(map(_stands_by_itself, items)) >= len(items):
            return None
    elif len(words) > 4 * _LONGEST_FOLD:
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


def _read_parent(node: Node, text: Text, context: Context, company: Company) -> list[Found]:
    words = text.words.rstrip(": ")
    has_colon = text.words.endswith(":")
    children = [child for child in node.children if child.kind != "code"]
    if not children:
        if has_colon and leans_on_what_follows(words):
            return [LeftOut(text.span, text.typed, "it depends on the code block under it")]
        return [] if context.is_aside else [read_line(text, context, words if has_colon else "", company=company)]
    lead, opening = read_lead(words), words_of(words)
    if lead.role != Role.OTHER and (has_colon or not lead.condition or "," not in opening):
        return read_items(children, led_into(text, context))
    if has_colon and (folded := fold(text, children, context)):
        return [folded]
    inner = context.marked(text.mark).labelled(words)[0]
    is_label = (has_colon or text.is_bold or len(opening) <= 3) and not text.words.endswith(".")
    if inner.blame:
        details = [child.text.words for child in children if child.text]
        is_cured = bool(opening) and not names_a_topic(opening)
        is_cured = is_cured and any(is_remedy(detail) or not inner.labelled(detail)[0].blame for detail in details)
        if is_label and not names_a_fault(words) and inner == context and not is_cured:
            return read_items(children, led_into(text, context))
        # What has a fix under it is a fault.
        found = [read_line(text, context.marked("cross") if is_cured else context, words, company=company)]
        return _with_details(found, children, inner._replace(is_aside=True))
    if has_colon or (is_label and not clause.is_directive(words) and opening[:1] != ("no",)):
        return read_items(children, led_into(text, context))
    return _with_details([read_line(text, context)], children, context)


def _with_details(found: list[Found], children: list[Node], context: Context) -> list[Found]:
    """What nests in a rule leans on it, so it goes on the same line while there is room."""
    details = Context("rules", is_aside=context.is_aside, blame=context.blame)
    for index, child in enumerate(children):
        text, parent = child.text, found[0]
        if text is None:
            found += read_items([child], context)
            continue
        opening = words_of(text.words)
        inner, said = details.marked(text.mark).labelled(text.words)
        if text.words.endswith(":") and not child.children:
            return found + read_items(children[index:], context)
        is_exception = bool(opening) and (opening[0] in _EXCEPTIONS or _gives_leave(opening))
        if is_exception or (details.blame and (not inner.blame or is_remedy(said))):
            extra = read_items([child._replace(text=text)], Context("rules"))
        elif details.blame:
            found += read_aside(text, context)
            continue
        elif inner.is_aside or not any(word.isalpha() for word in opening) or _is_explanation(child, said):
            continue
        else:
            extra = read_items([child], details)
        for detail in extra:
            parent = found[0]
            if isinstance(detail, LeftOut):
                found.append(detail)
            elif isinstance(parent, Obligation) and len(parent.text) + len(detail.text) < _LONGEST_FOLD * (
                1 + 3 * is_exception
            ):
                line = with_remedy(parent.text, detail.text) if details.blame and not is_exception else ""
                found[0] = parent._replace(text=line or f"{parent.text}; {detail.text}")
            elif clause.is_directive(detail.text) and len(context.stems) + len(context.conditions) == 0:
                found.append(detail._replace(section=context.kind, sets_own_mood=False))
            else:
                found.append(LeftOut(detail.span, detail.typed, "it leans on the line above, and does not fit on it"))
    return found


def _is_explanation(node: Node, words: str) -> bool:
    is_prose = node.kind == "paragraph" or clause.has_finite_verb(words_of(words))
    return is_prose and not clause.is_directive(words) and _EXCEPTIONS.isdisjoint(words_of(words))
