from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Fix, Severity
from skillvet.core.wording import nearest, shorten
from skillvet.model import frontmatter_fields as fields
from skillvet.model.skill import Skill
from skillvet.rules.definition import rule

_MOST_SUGGESTIONS = 100


@rule("SK008", "unknown-field", Severity.WARNING)
def unknown_field(skill: Skill) -> Iterator[Finding]:
    """No host documents this frontmatter key."""
    known = skill.project.known_fields
    for index, (key, node) in enumerate(skill.fields.items()):
        intended = skill.misspelt_fields.get(key)
        if key in known or intended in fields.REQUIRED:
            continue
        message = f"No host reads the key `{shorten(key)}`"
        if intended:
            fix = Fix(node.key.start, node.key.end, intended)
            yield Finding(node.key, f"{message}; did you mean `{intended}`?", f"Write `{intended}`.", fix)
            continue
        if index < _MOST_SUGGESTIONS and (near := nearest(key, known.difference(skill.fields), cutoff=0.8)):
            message += f"; did you mean `{near}`?"
        yield Finding(node.key, message, "Move it under `metadata`, or list it in `frontmatter.extra-fields`.")
