from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.source import whole_file
from skillvet.model.repository import Repository
from skillvet.rules.definition import repository_rule


@repository_rule("CR005", "stale-registry", Severity.ERROR)
def stale_registry(repository: Repository) -> Iterator[Finding]:
    """The configured registry file is out of date."""
    if stale := repository.stale_registry():
        path, fault = stale
        yield Finding(whole_file(path), fault, "Run `skillvet registry`, and commit the result.")
