"""Lists, and what nests in them."""

from collections.abc import Sequence

from skillvet.compact.context import Context
from skillvet.compact.lead_ins import fold, gives_leave, led_into
from skillvet.compact.lines import (
    LONGEST_FOLD,
    Found,
    add_remedy,
    answers_bad_line,
    is_cure,
    leans_on_what_follows,
    read_aside,
    read_line,
)
from skillvet.compact.model import LeftOut, Obligation
from skillvet.compact.outline import Node
from skillvet.compact.qualifiers import is_sequel, lists_exceptions, qualified
from skillvet.compact.tables import read_table, with_remedy
from skillvet.compact.text import Text, without_stop
from skillvet.core.wording import word_set
from skillvet.language import clause
from skillvet.language.advice import Company, company_of
from skillvet.language.clause import words_of
from skillvet.language.leads import Role, read_lead
from skillvet.language.polarity import Blame, is_prohibition, is_remedy, names_a_fault, names_a_topic

_EXCEPTIONS = word_set("except exception exceptions unless only but")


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
        text = child.text
        if text is None:
            found += read_items([child], context)
            continue
        opening = words_of(text.words)
        inner, said = details.marked(text.mark).labelled(text.words)
        if text.words.endswith(":") and not child.children:
            return found + read_items(children[index:], context)
        is_exception = bool(opening) and (opening[0] in _EXCEPTIONS or gives_leave(opening))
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
            elif isinstance(parent, Obligation) and len(parent.text) + len(detail.text) < LONGEST_FOLD * (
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
