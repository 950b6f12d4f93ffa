"""`skillvet rules`."""

from argparse import ArgumentParser, Namespace

from skillvet.cli import console
from skillvet.core.escape import json_text
from skillvet.rules.catalog import all_rules


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: Namespace) -> int:
    if options.format == "json":
        console.emit(json_text([rule._asdict() for rule in all_rules()]))
    else:
        console.emit(
            "".join(f"{code}  {name:23} {severity:8} {summary}\n" for code, name, severity, summary in all_rules())
        )
    return 0
