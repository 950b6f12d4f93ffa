"""Wall time and peak memory of skillvet beside its peers, on any folder of skills.

    python benchmarks/speed.py SKILLS [--routed PACKAGE] [--agnix PATH] [--skillsaw PATH] [--runs N]

Measure a skillvet that is installed from a wheel, as users have it. The commands take turns in shuffled order, on
copies of the folder, and each figure is the median. The peers run other rules than skillvet does. Needs POSIX.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

COPIES = 10


class Work(NamedTuple):
    command: list[str]
    folder: Path
    prepare: Callable[[], object] = lambda: None


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run_once(work: Work, environment: dict[str, str]) -> Cost:
    work.prepare()
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(work.command, cwd=work.folder, env=environment, **quiet)
    # The usage that wait4 reports covers the largest process, workers included.
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(work.command)} failed in {work.folder} with status {process.returncode}")
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def measure(works: dict[str, Work], runs: int, cache: Path) -> dict[str, Cost]:
    environment = os.environ | {"XDG_CACHE_HOME": str(cache), "HOME": str(cache)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    # The first round fills the caches, and is not counted.
    shuffled = (random.Random(seed).sample(list(works), len(works)) for seed in range(runs + 1))
    rounds = [{name: run_once(works[name], environment) for name in names} for names in shuffled][1:]
    return {
        name: Cost(statistics.median(one[name].seconds for one in rounds), max(one[name].megabytes for one in rounds))
        for name in works
    }


def plan(arguments: argparse.Namespace, scratch: Path) -> dict[str, Work]:
    skills = Path(shutil.copytree(arguments.skills, scratch / "skills", copy_function=shutil.copyfile))
    entries = sorted(skills.rglob("SKILL.md"), key=lambda path: path.stat().st_size)
    if not entries:
        sys.exit(f"No SKILL.md under {arguments.skills}")
    plain = [path for path in entries if not path.with_name("reference-policy.json").exists()] or entries
    typical = plain[len(plain) // 2]
    one = Path(shutil.copytree(typical.parent, scratch / "one" / typical.parent.name))
    for number in range(COPIES):
        shutil.copytree(skills, scratch / "copies" / str(number))

    edited = Path(shutil.copytree(skills, scratch / "edited"))

    def edit() -> None:
        with open(edited / typical.relative_to(skills), "ab") as file:
            file.write(b"\nOne more line.\n")

    check = [arguments.skillvet, "check"]
    resolve = [arguments.skillvet, "resolve", "--all-project-skills", "--task", "review a pull request for security"]
    works = {
        "no cache": Work([*check, "--no-cache"], skills),
        "one file changed": Work(check, edited, edit),
        "cached": Work(check, skills),
        "resolve, cached": Work(resolve, skills),
        "one skill": Work([*check, "--no-cache"], one),
        "ten copies": Work([*check, "--no-cache"], scratch / "copies"),
    }
    if arguments.routed:
        routed = Path(shutil.copytree(arguments.routed, scratch / "routed"))
        works["routed"] = Work([*check, "--no-cache"], routed)
    if arguments.agnix:
        works["agnix"] = Work([arguments.agnix, "."], skills)
    if arguments.skillsaw:
        works["skillsaw, one skill"] = Work([arguments.skillsaw, "lint", "."], one)
        if arguments.routed:
            works["skillsaw, routed"] = Work([arguments.skillsaw, "lint", "."], routed)
        if arguments.with_slow:
            works["skillsaw"] = Work([arguments.skillsaw, "lint", "."], skills)
    return works


COMPARISONS = [
    ("no cache", "agnix", 1.0),
    ("cached", "agnix", 0.5),
    ("one file changed", "agnix", 0.5),
    ("routed", "skillsaw, routed", 0.6),
    ("one skill", "skillsaw, one skill", 0.35),
    ("ten copies", "no cache", 11),
    ("resolve, cached", "cached", 1.0),
    ("no cache", "skillsaw", 0.25),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("skills", type=Path)
    parser.add_argument("--routed", type=Path, help="a package whose skills have policies")
    for program in ("skillvet", "agnix", "skillsaw"):
        parser.add_argument(f"--{program}", type=os.path.abspath, default=shutil.which(program), metavar="PATH")
    parser.add_argument("--with-slow", action="store_true", help="also run skillsaw on all of SKILLS")
    parser.add_argument("--runs", type=int, default=11)
    arguments = parser.parse_args()
    if not arguments.skillvet:
        parser.error("skillvet is not on the PATH")
    with tempfile.TemporaryDirectory() as scratch:
        costs = measure(plan(arguments, Path(scratch)), arguments.runs, Path(scratch, "cache"))
    print("| work | seconds | MB | against | seconds | ratio | target |\n" + "| --- " * 7 + "|")
    for name, other, target in COMPARISONS:
        if name in costs and other in costs:
            (seconds, megabytes), theirs = costs[name], costs[other].seconds
            cells = f"{seconds:.3f}", f"{megabytes:.0f}", other, f"{theirs:.3f}", f"{seconds / theirs:.2f}"
            print(f"| {name} | {' | '.join(cells)} | {target}{' (missed)' * (seconds / theirs > target)} |")
        elif name in costs and other != "skillsaw":
            print(f"| {name} | {costs[name].seconds:.3f} | {costs[name].megabytes:.0f} | | | | |")


if __name__ == "__main__":
    main()
