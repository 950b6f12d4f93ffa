import re
from collections.abc import Iterator

from skillvet.core.diagnostic import Finding, Severity
from skillvet.core.wording import series
from skillvet.model.skill import Skill
from skillvet.rules.definition import contract_rule

# Each part of the executive method, and the words that a heading for it may hold.
_SECTIONS = {
    "Core Question": "question",
    "Inputs": "input",
    "Method": r"method|procedure|workflow|process|\bsteps?\b",
    "Output": "output|deliverable|result|artifact",
    "Completion": r"complet|\bdone\b|finish|exit criteria|\bstop\b",
    "Missing Evidence": "(?:missing|insufficient|needs|lacking|without).evidence|evidence (?:gap|is missing)",
    "Boundary": r"boundar|scope|non.goals|not to use|does not do",
}


@contract_rule("SK015", "missing-section", Severity.WARNING)
def missing_section(skill: Skill) -> Iterator[Finding]:
    """SKILL.md lacks a part of the method that the routing contract gives it."""
    if not skill.body:
        return
    missing = [
        title for title, words in _SECTIONS.items() if next(skill.body.sections(re.compile(words)), None) is None
    ]
    if missing:
        message = f"There is no section for {series(missing, 'or')}"
        help = f"Add {series(f'`## {title}`' for title in missing)}. The method lives here; references only refine it."
        yield Finding(skill.body.title, message, help, subject="")
