"""Running other people's programs."""

import os
import shutil
import subprocess
import sysconfig
from typing import NamedTuple

import pytest

SCRIPTS = sysconfig.get_path("scripts")


class Done(NamedTuple):
    status: int
    output: str
    """stdout and stderr, as a terminal would mix them."""


def run(*command, check=False, **options):
    done = subprocess.run(
        [str(part) for part in command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=900,
        **options,
    )
    assert not (check and done.returncode), done.stdout
    return Done(done.returncode, done.stdout)


def path_with(folder=SCRIPTS):
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def tool(name):
    return shutil.which(name, path=path_with()) or pytest.skip(f"{name} is not installed")
