"""`skillvet explain`."""

from argparse import ArgumentParser, Namespace

from skillvet.cli import console
from skillvet.core.errors import SkillvetError
from skillvet.rules.catalog import all_rules, unknown_selector
from skillvet.workspace.rule_pages import rule_page


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rule", metavar="RULE", help="a name or a code")


def run(options: Namespace) -> int:
    for rule in all_rules():
        if options.rule.lower() in (rule.name, rule.code.lower()):
            console.emit(rule_page(rule))
            return 0
    raise SkillvetError(
        unknown_selector(options.rule) or f"`{options.rule}` is a group. `skillvet rules` lists its rules"
    )
