"""`skillvet serve`."""

import os
import time
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from skillvet.cli import console
from skillvet.core.errors import SkillvetError
from skillvet.model.files import OWN_FOLDER
from skillvet.workspace.project import existing_folder, open_project
from skillvet.workspace.writing import append_line, keep_from_npm


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("root", nargs="?", metavar="ROOT", help="the repository to serve (default: here)")
    parser.add_argument(
        "--trace", metavar="FILE", help=f"append the steps there (default: a new file in {OWN_FOLDER}/traces)"
    )


def run(options: Namespace) -> int:
    if find_spec("mcp") is None:
        raise SkillvetError("`serve` needs the MCP SDK. Install skillvet with its extra, as in `pip install '.[mcp]'`")
    from skillvet import api
    from skillvet.gate.library import Library
    from skillvet.gate.server import build_server
    from skillvet.gate.session import Session

    root = existing_folder(options.root)
    library = Library(root, open_project([root]))
    # A file for each server, so that two agents' steps never interleave.
    own_trace = os.path.join(
        root, OWN_FOLDER, "traces", f"{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}-{os.getpid()}.jsonl"
    )
    trace = os.path.abspath(options.trace or own_trace)

    def append(line: str) -> None:
        if not options.trace:
            keep_from_npm(os.path.join(root, OWN_FOLDER))
        append_line(trace, line.encode())

    skills = library.routed_names()
    console.note(f"Serving {', '.join(skills) or 'no skill with a policy'}. The trace goes to {trace}.")
    build_server(Session(library, append), skills, lambda task: api.resolve(task, root).markdown()).run()
    return 0
