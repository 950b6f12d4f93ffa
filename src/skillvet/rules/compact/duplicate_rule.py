from collections.abc import Iterator

from skillvet.compact.repeats import with_first_statement
from skillvet.core.diagnostic import Finding, Fix, Severity
from skillvet.model.skill import Skill
from skillvet.rules.definition import rule


@rule("CR004", "duplicate-rule", Severity.WARNING)
def duplicate_rule(skill: Skill) -> Iterator[Finding]:
    """A skill states the same rule twice."""
    for obligation, first in with_first_statement(skill.extraction.obligations):
        if obligation is not first and obligation.span != first.span:
            fix = None
            if item := obligation.item:
                last_line = item.source.line_at(item.start + len(item.text.rstrip()))
                # A checklist may repeat a rule on purpose.
                fix = Fix(item.start, last_line.end + 1, "", safe=obligation.section == first.section)
            yield Finding(
                obligation.span, f"This rule is already stated on line {first.span.line}", "Keep one of them.", fix
            )
