import os
import re
from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.source import Source, Span
from skillvet.core.wording import shorten
from skillvet.model import frontmatter_fields as fields
from skillvet.model.hosts import HOSTS, Host
from skillvet.model.skill import Skill
from skillvet.rules.definition import rule

_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


@rule("SK018", "unportable-skill", Severity.WARNING)
def unportable_skill(skill: Skill) -> Iterator[Finding]:
    """A host named with `--host` would skip or refuse the skill."""
    if not (skill.frontmatter and skill.source):
        return
    for name in dict.fromkeys(skill.config.hosts):
        host = HOSTS[name]
        for span, cause, help in (*_in_fields(skill, host), *_in_file(skill, skill.source, host)):
            message = f"{host.title} {host.verdict} this skill: {cause}"
            yield Finding(span, message, help, subject=f"{name} {shorten(span.text)}")


def _in_fields(skill: Skill, host: Host) -> Iterator[tuple[Span, str, str]]:
    for key, node in skill.fields.items():
        if host.specified_keys_only and key not in fields.SPECIFIED:
            yield node.span, f"it does not accept the key `{shorten(key)}`", "Move it under `metadata`, or remove it."
        elif host.no_tags and key in fields.REQUIRED and (tag := _TAG.search(node.text)):
            yield node.span, f"the {key} holds the XML tag `{shorten(tag[0])}`", "Remove the angle brackets."
        elif host.no_inner_dashes and "---" in node.span.text:
            yield node.span, "it ends the frontmatter at the `---` in this value", "Use another dash."
        elif host.no_flow_lists and any(inner.style == "flow" for _, inner in [(key, node), *node.walk_fields()]):
            yield node.span, "it does not read `[a, b]` or `{a: b}`", "Write the items without brackets."
    if name := skill.text("name"):
        span = skill.fields["name"].span
        if host.name_is_folder and not fields.same_name(name, skill.folder_name):
            yield span, f"the name differs from the folder, `{shorten(skill.folder_name)}`", "Rename one of them."
        if word := next((word for word in host.reserved_words if word in name.lower()), None):
            yield span, f"the name holds the reserved word `{word}`", "Rename the skill."


def _in_file(skill: Skill, source: Source, host: Host) -> Iterator[tuple[Span, str, str]]:
    if host.no_byte_order_mark and source.has_bom:
        yield source.line_at(0), "the file starts with a byte order mark", "Save it as UTF-8 without BOM."
    for folder in host.one_level_in:
        _, found, below = skill.files.folder.replace(os.sep, "/").rpartition(f"/{folder}/")
        if found and "/" in below:
            yield source.line_at(0), f"it looks only one level into `{folder}`", "Move the skill up."
