"""All the rules. A group is imported when it is first needed, and a file's rule has the name of the file."""

import os
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from skillvet.core.diagnostic import RuleInfo, Severity
from skillvet.rules.definition import Rule

if TYPE_CHECKING:
    from skillvet.model.repository import Repository
    from skillvet.model.skill import Skill

_FAMILIES = ("SK", "PO", "RF", "CR", "SV", "TR")

UNUSED_SUPPRESSION = RuleInfo("SV001", "unused-suppression", Severity.WARNING, "An ignore comment has no effect.")
RULE_CRASHED = RuleInfo("SV002", "rule-crashed", Severity.ERROR, "skillvet failed, so a file was not fully checked.")


def skill_rules(with_policy: bool = True) -> list[Rule["Skill"]]:
    return [*_group("skill"), *_group("reference"), *_group("compact"), *(_group("policy") if with_policy else ())]


def repository_rules() -> list[Rule["Repository"]]:
    return _group("repository")


@cache
def all_rules() -> list[RuleInfo]:
    from skillvet.rules.trace import TRACE_RULES

    infos = [rule.info for rule in skill_rules()] + [rule.info for rule in repository_rules()]
    infos += [UNUSED_SUPPRESSION, RULE_CRASHED, *TRACE_RULES]
    return sorted(infos, key=lambda info: (_FAMILIES.index(info.code[:2]), info.code))


def unknown_selector(selector: str) -> str | None:
    """What to tell the user if it names no rule."""
    from skillvet.core.wording import did_you_mean, shorten

    if any(info.is_named_by(selector) for info in all_rules()):
        return None
    known = [word for info in all_rules() for word in (info.name, info.code)]
    return f"No rule is called `{shorten(selector)}`.{did_you_mean(selector, known) or ' `skillvet rules` lists them.'}"


@cache
def _group(group: str) -> list[Rule[Any]]:
    files = os.listdir(os.path.join(os.path.dirname(__file__), group))
    names = sorted(name[:-3] for name in files if name.endswith(".py") and name[0].isalpha())
    return [getattr(import_module(f"skillvet.rules.{group}.{name}"), name) for name in names]
