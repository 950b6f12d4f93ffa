"""How a rule is declared. The decorator says what the rule is given, and when."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from skillvet.core.diagnostic import Finding, RuleInfo, Severity

if TYPE_CHECKING:
    from skillvet.model.policy import Policy
    from skillvet.model.repository import Repository
    from skillvet.model.skill import Skill

Subject = TypeVar("Subject")
Check = Callable[[Subject], Iterable[Finding]]


class Rule(NamedTuple, Generic[Subject]):
    info: RuleInfo
    check: Check[Subject]


def rule(code: str, name: str, severity: Severity) -> Callable[[Check["Skill"]], Rule["Skill"]]:
    """For every skill. The function's docstring is the rule's summary."""
    return lambda check: Rule(_info(code, name, severity, check), check)


def contract_rule(code: str, name: str, severity: Severity) -> Callable[[Check["Skill"]], Rule["Skill"]]:
    """For a skill under the routing contract."""
    return lambda check: Rule(
        _info(code, name, severity, check), lambda skill: check(skill) if skill.is_under_contract else ()
    )


def policy_rule(
    code: str, name: str, severity: Severity
) -> Callable[[Callable[["Skill", "Policy"], Iterable[Finding]]], Rule["Skill"]]:
    """For a skill whose policy parses."""
    return lambda check: Rule(
        _info(code, name, severity, check), lambda skill: check(skill, skill.policy) if skill.policy else ()
    )


def repository_rule(code: str, name: str, severity: Severity) -> Callable[[Check["Repository"]], Rule["Repository"]]:
    """Once a run, and never from the cache."""
    return lambda check: Rule(_info(code, name, severity, check), check)


def _info(code: str, name: str, severity: Severity, check: object) -> RuleInfo:
    return RuleInfo(code, name, severity, (check.__doc__ or "").strip())
