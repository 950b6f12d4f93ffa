import os
import re
from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Fix, Severity
from skillvet.core.source import Source
from skillvet.core.wording import series, shorten
from skillvet.model import frontmatter_fields as fields
from skillvet.model.hosts import Host, named_hosts
from skillvet.model.skill import Skill
from skillvet.parse.node import Node
from skillvet.rules.definition import rule
from skillvet.rules.skill.name_mismatch import differs_from_folder, name_after_folder
from skillvet.rules.skill.unknown_field import intended_key

_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


@rule("SK018", "unportable-skill", Severity.WARNING)
def unportable_skill(skill: Skill) -> Iterator[Finding]:
    """A host named with `--host` would skip or refuse the skill."""
    if not (skill.frontmatter and skill.source):
        return
    hosts_by_cause: dict[Finding, list[Host]] = {}
    for host in named_hosts(skill.config):
        for cause in (*_in_fields(skill, host), *_in_name(skill, host), *_in_file(skill, skill.source, host)):
            hosts_by_cause.setdefault(cause, []).append(host)
    for cause, (first, *others) in hosts_by_cause.items():
        verdicts = [f"{host.title.replace('The ', 'the ')} {host.verdict}" for host in others]
        message = f"{series([f'{first.title} {first.verdict}', *verdicts])} this skill: {cause.message}"
        yield cause._replace(message=message, subject=cause.message)


def _in_fields(skill: Skill, host: Host) -> Iterator[Finding]:
    for key, node in skill.fields.items():
        if host.specified_keys_only and key not in fields.SPECIFIED:
            if not intended_key(skill, key):
                cause = f"the key `{shorten(key)}` is not in the specification"
                yield Finding(node.span, cause, "Move it under `metadata`, or remove it.")
        elif host.no_tags and key in fields.REQUIRED and (tag := _TAG.search(node.text)):
            yield Finding(node.span, f"the {key} holds the XML tag `{shorten(tag[0])}`", "Remove the angle brackets.")
        elif host.no_inner_dashes and "---" in node.span.text:
            yield Finding(node.span, f"it ends the frontmatter at the `---` in `{shorten(key)}`", "Use another dash.")
        # Brackets around text are a misread or an invalid value for every host.
        elif host.no_flow_lists and key not in fields.TEXT and _has_brackets(node):
            cause = f"it does not read the `[a, b]` or `{{a: b}}` in `{shorten(key)}`"
            yield Finding(node.span, cause, "Write the items without brackets.")


def _has_brackets(node: Node) -> bool:
    return node.style == "flow" or any(inner.style == "flow" for _, inner in node.walk_fields())


def _in_name(skill: Skill, host: Host) -> Iterator[Finding]:
    if name := skill.text("name"):
        span = skill.fields["name"].span
        if host.name_is_folder and differs_from_folder(skill):
            cause = f"the name differs from the folder, `{shorten(skill.folder_name)}`"
            yield Finding(span, cause, "Rename one of them.", name_after_folder(skill))
        if word := next((word for word in host.reserved_words if word in name.lower()), None):
            yield Finding(span, f"the name holds the reserved word `{word}`", "Rename the skill.")


def _in_file(skill: Skill, source: Source, host: Host) -> Iterator[Finding]:
    first = source.line_at(0)
    if host.no_byte_order_mark and source.has_bom:
        yield Finding(first, "the file starts with a byte order mark", "Save it as UTF-8 without BOM.", Fix(-1, 0, ""))
    for folder in host.one_level_in:
        _, found, below = skill.files.folder.replace(os.sep, "/").rpartition(f"/{folder}/")
        if found and "/" in below:
            yield Finding(first, f"it looks only one level into `{folder}`", "Move the skill up.")
