"""What git says has changed."""

import os
import subprocess

from skillvet.core.errors import SkillvetError

_NAMES = ("diff", "--name-only", "--no-renames", "--no-ext-diff", "--no-relative", "-z")


def changed_since(ref: str, repository: str) -> list[str]:
    """Every path that differs from where this branch left `ref`, uncommitted and untracked ones included."""
    _git(repository, "rev-parse", "--git-dir")  # Outside a repository, the hint below would mislead.
    commit = ""
    try:
        commit = _git(repository, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").strip()
        base = _git(repository, "merge-base", commit, "HEAD").strip()
    except SkillvetError:
        cause = f"This branch has no commit in common with `{ref}`" if commit else f"git knows no commit `{ref}`"
        hint = "A shallow clone lacks the history; on GitHub, check out with `fetch-depth: 0`."
        raise SkillvetError(f"{cause}. {hint}") from None
    changed = _git(repository, *_NAMES, base, "--")
    return _paths(repository, changed + _git(repository, "ls-files", "--others", "--exclude-standard", "-z"))


def deleted_by_commit(repository: str) -> list[str]:
    """pre-commit passes no deleted file, nor the old name of a renamed one."""
    first, last = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    change = ("--end-of-options", f"{first}...{last}") if first and last else ("--cached",)
    return _paths(repository, _git(repository, *_NAMES, "--diff-filter=D", *change, "--"))


def is_untracked(path: str, repository: str) -> bool:
    return bool(_git(repository, "--literal-pathspecs", "ls-files", "--others", "--exclude-standard", "--", path))


def _paths(repository: str, listing: str) -> list[str]:
    return [os.path.normpath(os.path.join(repository, name)) for name in listing.split("\0") if name]


def _git(repository: str, *arguments: str) -> str:
    try:
        done = subprocess.run(["git", *arguments], cwd=repository, capture_output=True, stdin=subprocess.DEVNULL)
    except OSError as error:
        raise SkillvetError(f"git cannot be run: {error.strerror}") from None
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise SkillvetError(f"git: {reason.removeprefix('fatal: ') or 'no common commit'}")
    return os.fsdecode(done.stdout)
