import json
from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Fix, Severity
from skillvet.core.wording import shorten
from skillvet.model.files import REFERENCES
from skillvet.model.policy import REFERENCE_PATH, Policy
from skillvet.model.skill import Skill
from skillvet.rules.definition import policy_rule


@policy_rule("PO005", "invalid-reference-path", Severity.ERROR)
def invalid_reference_path(skill: Skill, policy: Policy) -> Iterator[Finding]:
    """A route's path is not directly `references/NAME.md`."""
    for route in policy.routes:
        for node in route.references:
            if REFERENCE_PATH.fullmatch(node.text):
                continue
            meant = plain_form(node.text)
            help, fix = "Put the file directly in the skill's `references/` folder, and name it so.", None
            if node.text in skill.files.contents:
                help = "Move or rename the file to that form, with `.md` in lower case."
            elif meant in skill.files.contents and REFERENCE_PATH.fullmatch(meant):
                is_same_file = node.text.strip().replace("\\", "/").removeprefix("./") == meant
                help = f"Write `{shorten(meant)}`."
                fix = Fix(node.span.start, node.span.end, json.dumps(meant, ensure_ascii=False), safe=is_same_file)
            yield route.finding(f"`{shorten(node.text)}` is not of the form `references/NAME.md`", help, node, fix)


def plain_form(path: str) -> str:
    """The reference that a malformed path probably means."""
    name = path.strip().replace("\\", "/").partition("#")[0].rpartition("/")[2]
    return REFERENCES + (name if name.lower().endswith(".md") else f"{name}.md")
