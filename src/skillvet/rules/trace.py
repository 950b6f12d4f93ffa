"""The codes of `skillvet replay`. The gate does the judging."""

from skillvet.core.diagnostic import RuleInfo, Severity

TRACE_RULES = (
    MALFORMED_TRACE := RuleInfo(
        "TR001", "malformed-trace", Severity.ERROR, "A trace is cut off, or breaks its format."
    ),
    UNUSABLE_SKILL := RuleInfo(
        "TR002", "unusable-skill", Severity.ERROR, "A skill is unknown, or its policy has errors."
    ),
    REFUSED_LOAD := RuleInfo(
        "TR003", "refused-load", Severity.ERROR, "A load is off its route, repeated or out of order."
    ),
    REFUSED_JUDGMENT := RuleInfo(
        "TR004", "refused-judgment", Severity.ERROR, "A judgment lacks a load or its evidence."
    ),
    CHANGED_SOURCE := RuleInfo("TR005", "changed-source", Severity.ERROR, "A file is not what the trace recorded."),
    UNEXPECTED_ROUTE := RuleInfo("TR006", "unexpected-route", Severity.ERROR, "The routes are not the fixture's."),
    UNEXPECTED_TERMS := RuleInfo("TR007", "unexpected-terms", Severity.ERROR, "A judgment's words fail the fixture."),
)
