from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.model.skill import Skill
from skillvet.rules.definition import contract_rule


@contract_rule("RF001", "missing-source-trace", Severity.ERROR)
def missing_source_trace(skill: Skill) -> Iterator[Finding]:
    """A reference has no `Source Trace` section, or an empty one."""
    help = "Cite each source by author, title, edition and chapter, or say which reference holds the citations."
    for path, reference in skill.references.items():
        trace = skill.source_traces[path]
        if trace is None:
            yield Finding(reference.title, "The reference has no `Source Trace` section", help, subject="")
        elif trace.is_empty:
            yield Finding(trace.heading.span, "The Source Trace is empty", help, subject="")
