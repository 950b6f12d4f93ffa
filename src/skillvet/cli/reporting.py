"""The output flags that `check` and `replay` share."""

import os
from argparse import ArgumentParser, Namespace

from skillvet.cli import console
from skillvet.report.report import FORMATS, Report


def add_report_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=FORMATS, default="text", metavar="FORMAT", help=", ".join(FORMATS))
    parser.add_argument("--output-file", type=_file, metavar="FILE", help="write the report there, and not to stdout")


def _file(name: str) -> str | None:
    """`-` is stdout, as for `registry --output`."""
    return None if name == "-" else name


def show(report: Report, options: Namespace) -> None:
    report = report._replace(colour=not options.output_file and console.wants_colour())
    console.emit(report.render(options.format), options.output_file)
    if options.format == "github" and (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        from skillvet.report.github import job_summary
        from skillvet.workspace.writing import append_text

        try:
            append_text(path, job_summary(report))
        except OSError as error:
            console.note(f"note: The job summary was not written: {error.strerror}")
