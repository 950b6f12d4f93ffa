"""What a terminal sees."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.support import SKILLVET

pty = pytest.importorskip("pty")


def with_patience(seconds):
    start = f"from skillvet.cli import console, run; console._PATIENCE = {seconds}; run()"
    return [sys.executable, "-c", start, "check"]


def on_terminal(command, **variables):
    screen, terminal = pty.openpty()
    env = os.environ | {"TERM": "xterm"} | variables
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=terminal, stderr=terminal, env=env):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux's way to say that the other end is closed
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()


@pytest.mark.parametrize(
    ("variables", "is_coloured"),
    [({}, True), ({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)],
)
def test_colour(repo, variables, is_coloured):
    repo.skill(body="[a](gone.md)\n")
    assert ("\x1b[1;31merror SK012" in on_terminal([*SKILLVET, "check"], **variables)) == is_coloured


def test_progress_bar_is_cleared_before_the_report(repo):
    for name in "abc":
        repo.skill(name, "[a](gone.md)\n")
    bar, _, report = on_terminal(with_patience(0), NO_COLOR="1").rpartition("\r\x1b[K")
    assert " of 3 skills" in bar
    assert report.startswith("skills/a/SKILL.md:5:1")


def test_no_bar_on_a_short_run_or_a_pipe(repo):
    repo.skill()
    assert on_terminal(with_patience(600)) == "No problems in 1 skill.\r\n"
    assert subprocess.run(with_patience(0), capture_output=True).stderr == b"No problems in 1 skill.\n"


def test_diff_sends_no_escape_to_a_terminal(repo):
    repo.skill(body="\x1b[31m\n", description="A: b")
    assert " \\x1b[31m" in on_terminal([*SKILLVET, "check", "--diff"])


@pytest.mark.parametrize("shell", ["bash", "zsh", "tcsh"])
def test_completion_knows_the_flags(repo, shell):
    assert "changed-since" in repo.run("completion", shell).out


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [("che", "check"), ("check --write", "--write-baseline"), ("check --format sa", "sarif"), ("check ski", "skills")],
)
def test_bash_completes(repo, typed, offered):
    repo.skill()
    repo.write("completion", repo.run("completion", "bash").out)
    script = f"""source ./completion; COMP_WORDS=(skillvet {typed}); COMP_CWORD={len(typed.split())}
        _shtab_skillvet; echo "${{COMPREPLY[@]}}" """
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout.split() == [offered]
