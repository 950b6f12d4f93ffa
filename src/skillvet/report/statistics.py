"""How often each rule fired."""

from collections import Counter

from skillvet.core.escape import json_text
from skillvet.report.report import Report


def render(report: Report, as_json: bool) -> str:
    counts = Counter((diagnostic.code, diagnostic.rule, diagnostic.severity) for diagnostic in report.diagnostics)
    fixable = Counter(diagnostic.code for diagnostic in report.diagnostics if report.is_fixable(diagnostic))
    rows = [
        (*rule, number, fixable[rule[0]]) for rule, number in sorted(counts.items(), key=lambda row: (-row[1], row[0]))
    ]
    if as_json:
        from skillvet.report.json import to_data

        keys = ("code", "rule", "severity", "count", "fixable")
        return json_text(to_data(report) | {"statistics": [dict(zip(keys, row, strict=True)) for row in rows]})
    return "".join(
        f"{number:>5}  {code}  {severity:7}  {name}{f' ({fixes} fixable)' if fixes else ''}\n"
        for code, name, severity, number, fixes in rows
    )
