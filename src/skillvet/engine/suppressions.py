"""`skillvet: ignore[...]` comments, in Markdown and in frontmatter."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from skillvet.core.diagnostic import Finding, RuleInfo
from skillvet.core.source import Span
from skillvet.core.wording import shorten
from skillvet.engine.selection import Selection
from skillvet.model.files import POLICY_FILE
from skillvet.model.skill import Skill
from skillvet.parse.node import Node
from skillvet.rules import catalog

_MARK = "skillvet:"
_DIRECTIVE = r"(?:<!--|#)\s*skillvet:\s*(?:ignore(-file)? ?\[([^\]]*)\]|(?=ignore|disable|noqa|off|skip))"
_WHOLE_FILE = 0


class _Comment(NamedTuple):
    span: Span
    selectors: list[str]
    used: set[str]


class Suppressions:
    """A comment covers its own line. One that stands alone covers the next line with text."""

    def __init__(self, skill: Skill, honoured: bool = True) -> None:
        self._skill = skill
        self._by_line: dict[tuple[str, int], list[_Comment]] = {}
        for span in _comments(skill) if honoured else ():
            if directive := re.match(_DIRECTIVE, span.text):
                selectors = (directive[2] or "").replace(",", " ").split()
                line = _WHOLE_FILE if directive[1] else _covered_line(span)
                self._by_line.setdefault((span.source.path, line), []).append(_Comment(span, selectors, set()))

    def __bool__(self) -> bool:
        return bool(self._by_line)

    def silence(self, rule: RuleInfo, finding: Finding) -> bool:
        if not self._by_line:
            return False
        source, _, end = finding.span
        is_silenced = False
        for line in (_WHOLE_FILE, *range(finding.span.line, source.position(end)[0] + 1)):
            for comment in self._by_line.get((source.path, line), ()):
                named = set(filter(rule.is_named_by, comment.selectors))
                comment.used.update(named)
                is_silenced |= bool(named)
        return is_silenced

    def unused(self, selection: Selection) -> Iterator[Finding]:
        """Only where every rule that a comment names has had its say."""
        broken = {self._skill.path(name) for name in self._skill.faults}
        ran = {rule.info for rule in catalog.skill_rules() if selection.can_report(rule.info)}
        if POLICY_FILE in self._skill.faults:
            ran &= {rule.info for rule in catalog.skill_rules(with_policy=False)}
        for (path, _), comments in self._by_line.items():
            for span, selectors, used in comments if path not in broken else ():
                if not selectors:
                    yield Finding(
                        span, "This comment names no rule", "Write `skillvet: ignore[RULE]` or `ignore-file[RULE]`."
                    )
                for selector in selectors:
                    named = {info for info in catalog.all_rules() if info.is_named_by(selector)}
                    if not named:
                        yield Finding(
                            span, str(catalog.unknown_selector(selector)).rstrip("."), "Correct it.", subject=selector
                        )
                    elif selector not in used and named & ran and all(map(selection.runs, named)):
                        message = f"There is no `{shorten(selector)}` finding here to ignore"
                        yield Finding(span, message, "Remove it from the comment.", subject=selector)


def _comments(skill: Skill) -> Iterator[Span]:
    if skill.yaml and _MARK in skill.yaml.text:
        source, start, end = skill.yaml
        texts = list(_text_spans(skill.frontmatter)) if skill.frontmatter else []
        for match in re.compile(rf"(?<!\S)#[ \t]*{_MARK}.*").finditer(source.text, start, end):
            at = bisect_right(texts, match.start(), key=lambda text: text.start) - 1
            # The comment after a `|` or `>` lies inside that value's span, on its first line.
            if (
                at < 0
                or texts[at].end <= match.start()
                or source.text[texts[at].start : match.start()].strip(" |>+-") == ""
            ):
                yield source.span(*match.span())
    for document in skill.documents:
        yield from document.comments(_MARK)


def _text_spans(node: Node) -> Iterator[Span]:
    if node.text:
        yield node.span
    for child in node.items or node.fields.values():
        yield from _text_spans(child)


def _covered_line(comment: Span) -> int:
    source, start, end = comment
    is_alone = not source.text[source.line_at(start).start : start].strip(" \t>")
    following = re.compile(r"[\s>]*+(?:(?:<!--|#) *skillvet:[^\n]*+[\s>]*+){0,10}").match(source.text, end)
    return source.position(following.end() if is_alone and following else start)[0]
