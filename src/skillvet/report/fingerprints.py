"""Identities by which a code host follows a finding from commit to commit."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256

from skillvet.report.report import Report


def fingerprints(report: Report) -> Iterator[str]:
    """One for each diagnostic: all different, and none changed by a moved line."""
    seen: Counter[tuple[str, ...]] = Counter()
    for diagnostic in report.diagnostics:
        identity = report.repository_path(diagnostic), diagnostic.code, diagnostic.route, diagnostic.subject
        seen[identity] += 1
        yield sha256(ascii((identity, seen[identity])).encode()).hexdigest()[:32]
