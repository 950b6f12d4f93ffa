"""The pages of rules-docs/, from a wheel or from a checkout."""

import os

import skillvet
from skillvet.core.diagnostic import RuleInfo
from skillvet.workspace.reading import require_source


def rule_page(rule: RuleInfo) -> str:
    package = os.path.dirname(skillvet.__file__)
    folder = os.path.join(package, "rules-docs")
    if not os.path.isdir(folder):
        folder = os.path.join(package, os.pardir, os.pardir, "rules-docs")
    return require_source(os.path.join(folder, f"{rule.name}.md")).text
