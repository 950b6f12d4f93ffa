from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Fix, Severity
from skillvet.core.wording import shorten
from skillvet.model import frontmatter_fields as fields
from skillvet.model.skill import Skill
from skillvet.rules.definition import rule


@rule("SK007", "name-mismatch", Severity.WARNING)
def name_mismatch(skill: Skill) -> Iterator[Finding]:
    """The name differs from the skill's folder."""
    name, folder = skill.text("name"), skill.folder_name
    if not name or fields.same_name(name, folder) or fields.name_fault(name) or len(name) > fields.LONGEST["name"]:
        return
    # Whoever clones a repository chooses the name of its top folder.
    if skill.files.folder == skill.project.repository and skill.surroundings.spelling(skill.path(".git")):
        return
    span = skill.fields["name"].span
    message = f"The name is `{name}`, but the folder is `{shorten(folder)}`"
    fix = None if fields.name_fault(folder) else Fix(span.start, span.end, folder, safe=False)
    yield Finding(span, message, "Rename one of them. Some hosts skip a skill whose two names differ.", fix)
