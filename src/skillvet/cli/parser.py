"""The list of commands. Each command's module adds its own arguments."""

import argparse
import os
import sys
from functools import partial
from importlib import import_module
from typing import NoReturn

from skillvet import __version__
from skillvet.cli import console
from skillvet.core.escape import inert
from skillvet.core.wording import did_you_mean

COMMANDS = {
    "check": "lint skills",
    "registry": "compile the repository's compact registry",
    "explain": "show one rule's page",
    "rules": "list the rules",
    "init": "set up a repository, or write a skill's starter policy",
    "routes": "show the routes as a table or a Mermaid graph",
    "resolve": "print the rules that apply to one task",
    "feedback": "judge the skill_resolution in a worker's reply",
    "serve": "enforce the routing contract as MCP tools",
    "replay": "check a recorded trace against the routing contract",
    "attest": "record the digests of audited references",
    "completion": "print a shell completion script",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None = None) -> None:
        # With a width of its own, argparse does not import shutil.
        layout = partial(argparse.HelpFormatter, width=100, max_help_position=32)
        super().__init__(prog, description=description, formatter_class=layout, allow_abbrev=False)

    def _print_message(self, message: str, file: object = None) -> None:
        """argparse's own takes a failed write for a success."""
        if file is sys.stdout:
            console.emit(message)
        else:
            console.note(*message.splitlines())

    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized arguments: --"):
            message += "." + did_you_mean(message.split()[2].partition("=")[0], self._option_string_actions)
        self.exit(2, f"{inert(f'error: {message}')}\nSee `{self.prog} --help`.\n")


def parse(arguments: list[str]) -> argparse.Namespace:
    if not arguments or arguments[0] not in COMMANDS:
        parser = whole_parser(with_arguments=False)
        if arguments and not arguments[0].startswith("-"):
            parser.error(f"There is no command `{arguments[0]}`.{did_you_mean(arguments[0], COMMANDS)}")
        parser.parse_args(arguments)
        parser.exit(2, parser.format_help())
    name, *rest = arguments
    if "--pre-commit" in rest:
        # pre-commit puts no `--` before the file names.
        rest = [os.path.join(os.curdir, one) if one.startswith("-") and os.path.lexists(one) else one for one in rest]
    parser = _Parser(f"skillvet {name}", COMMANDS[name].capitalize())
    _add_arguments(name, parser)
    return parser.parse_args(rest) if "--" in rest else parser.parse_intermixed_args(rest)


def whole_parser(with_arguments: bool = True) -> argparse.ArgumentParser:
    parser = _Parser("skillvet", "A linter and rule registry for repositories of agent skills.")
    parser.add_argument("--version", action="version", version=f"skillvet {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if with_arguments:
            _add_arguments(name, command)
    return parser


def _add_arguments(name: str, parser: argparse.ArgumentParser) -> None:
    module = import_module(f"skillvet.cli.{name}")
    module.add_arguments(parser)
    parser.set_defaults(run=module.run)
