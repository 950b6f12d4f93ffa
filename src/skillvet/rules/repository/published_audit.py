import os
import re
from collections.abc import Callable, Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.paths import is_within
from skillvet.core.source import whole_file
from skillvet.model.files import REFERENCES, SKILL_FILE
from skillvet.model.repository import Repository
from skillvet.rules.definition import repository_rule

_AUDIT = re.compile(r"(?:source|integration|fidelity)[-_ .]?audit|(?:^|/)audits?/.*\.md$", re.IGNORECASE)


@repository_rule("RF005", "published-audit", Severity.ERROR)
def published_audit(repository: Repository) -> Iterator[Finding]:
    """The npm package would ship a source audit."""
    for package in repository.packages():
        for name in audits_among(package.files, package.folder, repository.is_marked_as_audit):
            message = f"The package would ship the source audit `{name}`"
            if listed := package.manifest.fields.get("files"):
                entry = next((item for item in listed.items if is_within(name, item.text.strip("./*"))), listed)
                help = f'Audits are for maintainers. Add "!{name}" at the end of `files`, or move the audit.'
                yield Finding(entry.span, message, help, subject=name)
            else:
                help = "Audits are for maintainers. List what ships in package.json's `files`, or add it to .npmignore."
                yield Finding(whole_file(os.path.join(package.folder, *name.split("/"))), message, help)


def audits_among(names: list[str], folder: str, is_marked: Callable[[str], bool]) -> Iterator[str]:
    """A skill may be about audits, so the name of its folder and those of its references say nothing."""
    skills = {name.rpartition("/")[0] for name in names if name.endswith(f"/{SKILL_FILE}")}
    for name in names:
        parents = (name[:at] for at in reversed(range(len(name))) if name[at] == "/")
        inner = name.removeprefix(next((f"{parent}/" for parent in parents if parent in skills), ""))
        is_program = inner.endswith((".js", ".mjs", ".cjs", ".ts", ".py", ".sh"))
        is_named = _AUDIT.search(inner) and not is_program and not inner.startswith(REFERENCES)
        if is_named or is_marked(os.path.join(folder, *name.split("/"))):
            yield name
