"""`skillvet completion`."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterator

from skillvet.cli import console
from skillvet.cli.parser import whole_parser


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))


def run(options: Namespace) -> int:
    import shtab

    parser = whole_parser()
    for argument in _arguments(parser):
        if argument.metavar in ("PATH", "FILE", "ROOT", "TRACE", "FIXTURE"):
            vars(argument)["complete"] = shtab.FILE
    console.emit(shtab.complete(parser, options.shell) + "\n")
    return 0


def _arguments(parser: ArgumentParser) -> Iterator[Action]:
    for action in parser._actions:
        yield action
        if isinstance(action.choices, dict):
            for command in action.choices.values():
                yield from _arguments(command)
