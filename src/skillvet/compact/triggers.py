"""The situations in a When-to-use section, each as a whole line."""

import re
from collections.abc import Iterator, Sequence

from skillvet.compact.outline import Node, outline
from skillvet.compact.text import Text, without_stop
from skillvet.core.wording import word_set
from skillvet.language import clause
from skillvet.language.clause import uncapitalised, words_of
from skillvet.language.polarity import split_head
from skillvet.parse.markdown.blocks import Block

_REFUSALS = clause.NEGATIONS | word_set(
    "skip exceptions exception except instead out unsuitable inappropriate overkill wrong bad poor unnecessary "
    "don'ts exclusions excluded alternatives limitations non-goals anti-patterns elsewhere"
)
_INVITATIONS = word_set("use when trigger triggers activate invoke load apply always good ideal best typical examples")
_OWN_OPENERS = word_set("when whenever before after during if for to as at on in any anytime every while once")
_USE = re.compile(
    r"(?:use|load|invoke|activate|trigger|apply|run)(?: (?:this|the|it)(?: skill)?)?(?: especially)?"
    r" ((?:only )?(?:when|whenever|if|for|to|before|after|any time)\b.*)",
    re.IGNORECASE,
)
_REFERRAL = re.compile(
    r"\b(?:use|prefer|see|try|load|choose|switch to) (?:an?other|a different|(?:the )?(?!this|the)\S+) skill\b"
    r"|^(?:use|prefer) `[^`]+` (?:if|when|for)\b",
    re.IGNORECASE,
)
_LONGEST = 240


def read_triggers(blocks: list[Block]) -> Iterator[str]:
    return _read(outline(blocks), "")


def _read(nodes: Sequence[Node], stem: str) -> Iterator[str]:
    refused_level = 0
    is_refused = False
    for index, node in enumerate(nodes):
        text = node.text
        if text is None or not (words := words_of(text.words)):
            continue
        if node.kind == "heading":
            if not refused_level or node.block.level <= refused_level:
                is_refused, stem = _refuses(text), ""
                refused_level = node.block.level if is_refused else 0
        elif refused_level:
            continue
        elif node.kind == "paragraph" or (text.words.endswith(":") and not node.children):
            leads = text.words.endswith(":") or text.is_bold
            use = _USE.match(text.words.rstrip(":"))
            if _refuses(text) and (leads or not use or _refuses_later(text.words)):
                is_refused = True
            elif not _INVITATIONS.isdisjoint(words[:2]):
                is_refused = False
            if leads:
                stem = use[1] if use else ""
                is_refused = is_refused or len(stem) > _LONGEST
                if "all" in words and not is_refused:
                    yield from _all_of(stem, nodes[index + 1 : index + 12])
                    is_refused = True
            elif use and len(text.words) <= _LONGEST and not points_down(words):
                yield f"Use {without_stop(use[1])}"
        elif is_refused or text.mark == "cross" or _is_refusal(text):
            continue
        elif node.children and text.words.endswith(":"):
            if not _refuses(text):
                use = _USE.match(text.words[:-1])
                parts = "; ".join(without_stop(child.text.words) for child in node.children if child.text)
                yield from _read(node.children, use[1]) if use else _line(f"{text.words} {parts}".rstrip(": "), stem)
        else:
            yield from _line(without_stop(text.words), stem)


def points_down(words: clause.Words) -> bool:
    return "following" in words or "below" in words


def _all_of(stem: str, nodes: Sequence[Node]) -> Iterator[str]:
    parts = []
    for node in nodes:
        if node.kind != "item" or node.text is None:
            break
        parts.append(without_stop(node.text.words))
    if stem and parts:
        yield f"Use {stem}: {'; '.join(parts)}"


def _refuses(text: Text) -> bool:
    is_foreign = not clause.is_english(text.words)
    if text.mark == "cross" or is_foreign or _REFERRAL.search(text.words, 0, _LONGEST):
        return True
    return not _REFUSALS.isdisjoint(words_of(text.words))


def _refuses_later(words: str) -> bool:
    return not _REFUSALS.isdisjoint(words_of(split_head(words)[2]))


def _is_refusal(text: Text) -> bool:
    """`Not for hotfixes` and `Hotfixes: use another skill instead` are no situations. `Tests do not pass` is."""
    words = words_of(text.words)
    if words[0] in ("not", "never", "don't", "avoid", "skip", "except") or words[:2] == ("do", "not"):
        return True
    if _REFERRAL.search(text.words, 0, _LONGEST) or ("above" in words and "the above" in text.words):
        return True
    said = " ".join(words)
    refusals = ("not use", "don't use", "not to use", "not this skill", "not needed", "out of scope", "skip this")
    return any(refusal in said for refusal in refusals) or ("instead" in words and "instead of" not in said)


def _line(words: str, stem: str) -> Iterator[str]:
    opening = words_of(words)
    if len(words) > _LONGEST or not opening:
        return
    if use := _USE.match(words):
        yield f"Use {use[1]}"
    elif not clause.is_english(words):
        yield f"Use when: {words}"
    elif len(stem.split()) > 1 and not points_down(words_of(stem)) and opening[0] not in _OWN_OPENERS:
        runs_on = stem.endswith((" to", " about", " user", " you", " involves"))
        yield f"Use {stem} {uncapitalised(words)}" if runs_on else f"Use {stem}: {words}"
    elif opening[0] == clause.QUOTE:
        yield f"Use when asked {words}"
    elif opening[0] in _OWN_OPENERS and (opening[0] not in ("any", "every") or "time" in opening[:2]):
        yield f"Use {uncapitalised(words)}"
    elif clause.is_gerund(opening):
        yield clause.after_opener("Use when", words)
    elif opening[0] in ("you", "you're", "you've", "user", "users") or clause.has_finite_verb(opening):
        yield f"Use when {uncapitalised(words)}"
    elif (
        clause.is_sure_command(opening)
        and opening[0] != "need"
        and "needs" not in opening[:2]
        and "-" not in opening[0]
    ):
        yield clause.after_opener("Use to", words)
    else:
        yield f"Use when: {words}"
