import re
from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Fix, Severity
from skillvet.core.wording import shorten
from skillvet.model import frontmatter_fields as fields
from skillvet.model.skill import Skill
from skillvet.parse.yaml_quotes import as_text
from skillvet.rules.definition import rule


@rule("SK006", "invalid-name", Severity.ERROR)
def invalid_name(skill: Skill) -> Iterator[Finding]:
    """The name is not lower-case letters, digits and single inner hyphens."""
    if not skill.text("name") or not (fault := fields.name_fault(skill.text("name"))):
        return
    span = skill.fields["name"].span
    better = "-".join(re.findall(r"[^\W_]+", skill.text("name").lower()))
    if not fields.name_fault(skill.folder_name):
        better = skill.folder_name
    message = f"The name `{shorten(skill.text('name'))}` {fault}"
    if not better or fields.name_fault(better):
        yield Finding(span, message, "Use lower-case letters, digits and hyphens.")
    else:
        yield Finding(
            span, message, f"Write `{shorten(better)}`.", Fix(span.start, span.end, as_text(better), safe=False)
        )
