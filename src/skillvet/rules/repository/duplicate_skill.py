import os
from collections import defaultdict
from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.source import whole_file
from skillvet.core.wording import shorten
from skillvet.model.files import Location
from skillvet.model.repository import Repository
from skillvet.rules.definition import repository_rule


@repository_rule("SK009", "duplicate-skill", Severity.ERROR)
def duplicate_skill(repository: Repository) -> Iterator[Finding]:
    """Two skills in one folder have the same name."""
    groups: defaultdict[tuple[str, str], list[Location]] = defaultdict(list)
    for location, name in sorted(repository.names().items()):
        if name:
            groups[os.path.dirname(location.folder), name].append(location)
    checked = {location.folder for location in repository.checked}
    for (_, name), (first, *later) in groups.items():
        for location in later:
            if checked.isdisjoint((first.folder, location.folder)):
                continue
            other = os.path.basename(first.folder)
            message = f"The skill in `{other}` is also named `{shorten(name)}`, so a host loads only one of them"
            node = repository.load(location).fields.get("name")
            yield Finding(node.span if node else whole_file(location.path), message, "Give each its own name.")
