"""Tables of rules, of gates, and of bad acts with their remedies: one line a row."""

from collections.abc import Iterator
from typing import Literal

from skillvet.compact.context import Context
from skillvet.compact.model import LeftOut, Obligation
from skillvet.compact.text import Text, unstruck, without_stop
from skillvet.core.wording import word_set
from skillvet.language import clause
from skillvet.language.clause import words_of
from skillvet.language.leads import Role, names_bad_things, read_lead
from skillvet.language.polarity import Blame, UnclearError
from skillvet.parse.markdown.blocks import Block

Column = Literal["bad", "good", "rule", "condition", "aside", "detail"]

_RULES = word_set("rule rules requirement gate check criterion criteria guideline convention constraint principle item")
_REMEDIES = word_set("fix instead correct better prefer preferred solution remedy use action alternative recommended")
_CONDITIONS = word_set("when if situation scenario condition case trigger")
_ASIDES = word_set("why example examples anti-example explanation rationale reason risk id no severity problem impact")
_LEAVE = word_set("allowed permitted ok okay safe acceptable")
_BANS = frozenset(("forbidden", "prohibited", "banned", "never", "not allowed", "must not", "denied", "avoid", "don't"))
_SUCCESSIONS = (("deprecated", "replacement"), ("deprecated", "use"), ("deprecated", "use instead"))
_REWRITES = (("before", "after"), ("old", "new"))
_SCOPES = (("when",), ("if",), ("to",), ("for",))
_LONGEST_HEADER = 120
_SIGNS = {"tick": "✓ ", "cross": "✗ "}


def read_table(table: Block, context: Context) -> Iterator[Obligation | LeftOut]:
    head, *rows = [row for part in table.children for row in part.children]
    headers = _cells(head)
    columns = [_column(header) for header in headers]
    names = [header.words.lower() for header in headers]
    # Among rules, "Before" and "After" may be the two moments of a step.
    for old, new in _SUCCESSIONS + (_REWRITES if context.blame else ()):
        if old in names and new in names:
            columns[names.index(old)], columns[names.index(new)] = "bad", "good"
    if context.blame and "bad" not in columns:
        named = ("pattern", "practice", "name", "problem", "issue", "smell", "action")
        first = next((at for at, name in enumerate(names) if name in named), None)
        if first is not None and first <= 1 and columns[0] != "condition":
            # Among pitfalls, a practice may as well be the advice.
            is_either = context.blame == Blame.LOOSE and names[first] in ("practice", "action")
            columns[first] = "rule" if is_either else "bad"
    elif names[:1] in (["problem"], ["risk"]) and "rule" in columns and "bad" not in columns:
        columns[0] = "condition"
    if not {"bad", "good", "rule"} & set(columns) or any(len(header.words) > _LONGEST_HEADER for header in headers):
        yield LeftOut(head.span, head.span.text, "no column of this table is headed as a rule, a bad act or a remedy")
        return
    for row in rows:
        cells = [cell for cell in zip(columns, headers, _cells(row), strict=False) if _is_filled(cell[2])]
        if any(column != "aside" for column, _, _ in cells):
            try:
                yield Obligation(_line(cells, context), context.kind, row.span, row.span.text, sets_own_mood=False)
            except UnclearError as error:
                yield LeftOut(row.span, row.span.text, str(error))


def _is_filled(cell: Text) -> bool:
    return bool(cell.mark or cell.words.strip("-—– "))


def _cells(row: Block) -> list[Text]:
    return [Text(cell.inline) for cell in row.children if cell.inline]


def _column(header: Text) -> Column:
    words = words_of(header.words)
    role = read_lead(header.words).role
    if not _ASIDES.isdisjoint(words) or not (words or header.mark):
        return "aside"
    if words[-1:] in _SCOPES and words[0] in ("use", "avoid", "do", "don't", "not", "never", "skip"):
        return "detail"  # "Avoid when" heads situations, and no bad acts.
    if header.mark == "cross" or role == Role.BAD or words in (("instead", "of"), ("rather", "than")):
        return "bad"
    if names_bad_things(words):
        # "How to avoid" heads the cure, and "What goes wrong" the harm.
        return "good" if words[0] == "how" else "aside" if "goes" in words else "bad"
    if header.mark == "tick" or role == Role.GOOD or not _REMEDIES.isdisjoint(words):
        return "good" if words[:1] != ("required",) else "detail"
    if not _RULES.isdisjoint(words):
        return "rule"
    return "aside" if role == Role.ASIDE else "condition" if not _CONDITIONS.isdisjoint(words[:1]) else "detail"


def _line(cells: list[tuple[Column, Text, Text]], context: Context) -> str:
    def said(wanted: Column) -> list[str]:
        return [without_stop(cell.words) for column, _, cell in cells if column == wanted and cell.words]

    if any(cell.words.startswith("[") and cell.words.endswith("]") for _, _, cell in cells):
        raise UnclearError("it is a template to fill in")
    if any(column not in ("bad", "aside") and unstruck(cell.words) != cell.words for column, _, cell in cells):
        raise UnclearError("it is struck out")
    good = context._replace(blame=Blame.NONE, opener="", is_mixed=False)
    remedy = "; ".join(said("good"))
    details = [
        f"{header.words}: {_SIGNS.get(cell.mark, '')}{without_stop(cell.words)}".rstrip()
        for column, header, cell in cells
        if column == "detail" or (column == "condition" and cells[0][0] == "rule")
    ]
    verdicts = [(header, cell) for column, header, cell in cells if column == "detail" and _says_no(cell)]
    if bad := next(((header, cell) for column, header, cell in cells if column == "bad"), None):
        line = _forbidding(*bad, remedy, context)
        details = said("rule") + details
    elif verdicts or any(cell.mark == "cross" for _, _, cell in cells):
        act = ": ".join(said("rule")) or remedy
        if not (act and len(verdicts) == len(details) == 1 and _is_ban(*verdicts[0])):
            raise UnclearError("its row holds a cross or a no, so it may be no rule to follow")
        line, details = context._replace(blame=Blame.TOLD, opener="").state(act), []
    elif said("rule"):
        # Among anti-patterns, a column of rules may hold either.
        ruled = context._replace(blame=Blame.LOOSE) if context.blame == Blame.NAMED else context
        line = ruled.state(": ".join(said("rule"))) + (f" — {remedy}" if remedy else "")
    elif remedy and cells[0][0] == "detail":
        line, details = f"{details[0]} — {remedy}", details[1:]
    elif remedy and (said("condition") or details or clause.is_directive(remedy)) and not _has_cause(cells):
        line = good.state(remedy)
    else:
        raise UnclearError("its row does not say what to do, or when")
    if said("condition") and cells[0][0] != "rule":
        situation = "; ".join(said("condition"))
        line = f"{situation if words_of(situation)[:1] in (('if',), ('when',)) else 'When: ' + situation} — {line}"
    return context.place(f"{line} ({'; '.join(details)})" if details else line)


def _says_no(cell: Text) -> bool:
    return cell.mark == "cross" or without_stop(cell.words).lower() in _BANS | {"no"}


def _is_ban(header: Text, cell: Text) -> bool:
    """`Allowed? No` forbids. `Required? No` does not."""
    return without_stop(cell.words).lower() in _BANS or not _LEAVE.isdisjoint(words_of(header.words))


def _has_cause(cells: list[tuple[Column, Text, Text]]) -> bool:
    """A fix for a symptom is no rule without that symptom."""
    return cells[0][0] == "aside" and not cells[0][2].words.isdigit()


def _forbidding(header: Text, cell: Text, remedy: str, context: Context) -> str:
    lead = read_lead(header.words)
    bad = context._replace(blame=max(lead.blame, Blame.MARKED), opener=lead.opener)
    try:
        return with_remedy(bad.state(cell.words), remedy) if remedy else bad.state(cell.words)
    except UnclearError:
        if remedy and clause.is_english(remedy):
            return f"{remedy} ({header.words or '✗'}: {without_stop(cell.words)})"
        raise


def with_remedy(prohibition: str, remedy: str) -> str:
    is_whole = clause.is_directive(remedy, surely=True) or "instead" in remedy.lower()
    return f"{prohibition}. {remedy[:1].upper() + remedy[1:] if is_whole else 'Instead: ' + remedy}"
