"""The rules of one skill, run on files that need not be on disk."""

from collections.abc import Iterable

from skillvet.core.diagnostic import Diagnostic, Finding, RuleInfo
from skillvet.core.source import whole_file
from skillvet.core.wording import shorten
from skillvet.engine.selection import Selection
from skillvet.engine.suppressions import Suppressions
from skillvet.model.files import SkillFiles, Surroundings
from skillvet.model.project import Project
from skillvet.model.skill import Skill
from skillvet.rules import catalog
from skillvet.rules.definition import Rule


class Linter:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._selection = Selection(project)
        self._rules: dict[bool, list[Rule[Skill]]] = {}

    def lint(
        self, files: SkillFiles, surroundings: Surroundings, honour_comments: bool = True
    ) -> tuple[str, list[Diagnostic]]:
        """The skill's name, and its diagnostics."""
        path = files.path
        try:
            skill = Skill(files, self._project, surroundings)
            suppressions = Suppressions(skill, honour_comments)
        except Exception as error:
            return "", [crash(path, "Parsing", error)]
        diagnostics: list[Diagnostic] = []
        for info, check in self._selected(skill.has_policy):
            try:
                if findings := list(check(skill)):
                    diagnostics += self._report(info, findings, suppressions)
            except Exception as error:
                diagnostics.append(crash(path, f"The rule {info.name}", error))
        if suppressions and self._selection.runs(catalog.UNUSED_SUPPRESSION):
            unused = list(suppressions.unused(self._selection))
            diagnostics += self._report(catalog.UNUSED_SUPPRESSION, unused, suppressions)
        return skill.text("name"), diagnostics

    def _report(self, rule: RuleInfo, findings: Iterable[Finding], suppressions: Suppressions) -> list[Diagnostic]:
        return self._selection.diagnose(rule, (one for one in findings if not suppressions.silence(rule, one)))

    def _selected(self, with_policy: bool) -> list[Rule[Skill]]:
        if with_policy not in self._rules:
            rules = catalog.skill_rules(with_policy)
            self._rules[with_policy] = [rule for rule in rules if self._selection.runs(rule.info)]
        return self._rules[with_policy]


def crash(path: str, what: str, error: Exception) -> Diagnostic:
    """Cannot be ignored, since that would turn a failure into a pass."""
    if isinstance(error, MemoryError):
        raise error
    message = f"{what} failed here ({type(error).__name__}: {shorten(str(error))})"
    help = "This is a fault in skillvet. Please report it, with the file."
    return Diagnostic.of(catalog.RULE_CRASHED, Finding(whole_file(path), message, help))
