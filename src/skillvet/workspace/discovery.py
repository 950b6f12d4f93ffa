"""Finding the skills below a folder, in any layout."""

import os
import re
from typing import NamedTuple

from skillvet.core.paths import ancestors, is_within
from skillvet.model.files import POLICY_FILE, SKILL_FILE, Location, Unreadable, is_reference
from skillvet.workspace.ignores import Ignores, Patterns, is_ignored, with_ignore_file
from skillvet.workspace.reading import read_bytes, why_unreadable

DEPENDENCY_FOLDERS = frozenset(
    """.git .hg .svn node_modules bower_components .yarn .pnpm-store .venv site-packages __pycache__ __pypackages__
    .tox .nox .mypy_cache .pytest_cache .ruff_cache""".split()
)
# A skill may have one of these names.
_USUALLY_DEPENDENCIES = frozenset(("venv", "vendor"))
RESOURCE_FOLDERS = frozenset(("assets", "templates", "references", "examples"))
# As editors and Windows misname it.
_ENTRY_NAMES = frozenset(("skill.md", "skill.md.txt", "skill.md.md", "skill .md"))


class _Owner(NamedTuple):
    """The skill whose folder the walk is in."""

    names: list[str]
    below: str = ""
    in_resources: bool = False


class Discovery:
    """Collects skills over one or more walks, each real folder once."""

    def __init__(self, exclude: Patterns | None = None, honours_gitignore: bool = True) -> None:
        self.unreadable: dict[str, Unreadable] = {}
        self._exclude = exclude
        self._honours_gitignore = honours_gitignore
        self._found: dict[str, tuple[str, list[str]]] = {}
        self._links: list[tuple[str, Ignores]] = []
        self._may_repeat = False

    def walk(self, top: str, ignores: Ignores = (), nested: bool = True) -> None:
        """Without `nested`, only the skill at `top` is wanted."""
        self._may_repeat |= bool(self._found)
        pending: list[tuple[str, Ignores, _Owner | None]] = [(top, ignores, None)]
        while pending:
            folder, ignores, owner = pending.pop()
            entries = self._list(folder, was_asked_for=folder == top)
            if ".gitignore" in entries and self._honours_gitignore:
                ignores = with_ignore_file(ignores, folder)
            entry = None if owner and owner.in_resources else entry_among(folder, entries)
            if entry and not self._is_left_out(ignores, entries[entry].path, is_folder=False):
                if not nested and folder != top:
                    continue
                self._may_repeat |= entries[entry].is_symlink()
                owner = _Owner([])
                self._found[folder] = entry, owner.names
            for name, item in entries.items():
                # A folder in the place of a skill's file is read as one, and then reported.
                is_own = name == entry or (owner and (name == POLICY_FILE or is_reference(owner.below + name)))
                if is_own or not (item.is_dir(follow_symlinks=False) or self._enters_link(item, ignores, owner)):
                    # Only Markdown is judged, so the other files need not be held against the patterns.
                    is_judged = name[-3:].lower() == ".md"
                    if owner and not (is_judged and self._is_left_out(ignores, item.path, is_folder=False)):
                        owner.names.append(owner.below + name)
                elif not is_dependency(folder, name) and not self._is_left_out(ignores, item.path, is_folder=True):
                    is_resource = name in RESOURCE_FOLDERS
                    inner = owner and _Owner(owner.names, f"{owner.below}{name}/", owner.in_resources or is_resource)
                    pending.append((item.path, ignores, inner))

    def locations(self) -> list[Location]:
        """Links are followed last, so that a skill is reported under its real path if it has one here."""
        direct = set(self._found)
        followed: set[str] = set()
        while self._links:
            links, self._links = sorted(self._links, key=lambda link: link[0]), []
            for link, ignores in links:
                real = os.path.realpath(link)
                leads_up = is_within(os.path.realpath(os.path.dirname(link)), real)
                if real not in followed and not leads_up and _leads_to_skills(link):
                    followed.add(real)
                    self.walk(link, ignores)
        found = [Location(folder, entry, tuple(sorted(names))) for folder, (entry, names) in self._found.items()]
        if self._may_repeat or followed:
            first: dict[str, Location] = {}
            for one in sorted(
                found, key=lambda one: (one.folder not in direct, os.path.islink(one.path), len(one.folder), one)
            ):
                first.setdefault(os.path.realpath(one.path), one)
            found = list(first.values())
        return sorted(found)

    def _list(self, folder: str, was_asked_for: bool) -> dict[str, os.DirEntry[str]]:
        try:
            with os.scandir(folder) as listing:
                entries = {item.name: item for item in listing}
        except OSError as error:
            self.unreadable[folder] = why_unreadable(folder, error, "folder")
            return {}
        is_environment = "pyvenv.cfg" in entries and SKILL_FILE not in entries
        return {} if is_environment and not was_asked_for else entries

    def _is_left_out(self, ignores: Ignores, path: str, is_folder: bool) -> bool:
        if self._exclude and self._exclude.verdict(path, is_folder):
            return True
        return is_ignored(ignores, path, is_folder) if ignores else False

    def _enters_link(self, item: os.DirEntry[str], ignores: Ignores, owner: _Owner | None) -> bool:
        """A skill's `references` may be a link. Other links to folders wait until the real ones are walked."""
        if not item.is_symlink() or self._is_left_out(ignores, item.path, is_folder=True):
            return False
        if os.path.isdir(item.path):
            if owner and not owner.below and item.name == "references":
                return True
            if not (owner and owner.in_resources) and item.name not in DEPENDENCY_FOLDERS:
                self._links.append((item.path, ignores))
        elif os.path.basename(os.path.dirname(item.path)) == "skills":
            try:
                os.stat(item.path)
            except OSError as error:
                self.unreadable[item.path] = why_unreadable(item.path, error)
        return False


def is_dependency(folder: str, name: str) -> bool:
    if name in _USUALLY_DEPENDENCIES:
        return os.path.basename(folder) != "skills" and not os.path.lexists(os.path.join(folder, name, SKILL_FILE))
    return name in DEPENDENCY_FOLDERS


def entry_among(folder: str, names: "dict[str, os.DirEntry[str]] | list[str]") -> str | None:
    """The name of the folder's SKILL.md. A `skill.md` may also be a page about skills, so it has to look the part."""
    if SKILL_FILE in names:
        return SKILL_FILE
    misnamed = min((name for name in names if name.strip().lower() in _ENTRY_NAMES), default=None)
    if misnamed is None or os.path.basename(os.path.dirname(folder)) == "skills":
        return misnamed
    content = read_bytes(os.path.join(folder, misnamed))
    head = content[:4096] if isinstance(content, bytes) else b""
    has_fields = all(re.search(rb"\n%b:" % key, head) for key in (b"name", b"description"))
    return misnamed if has_fields and head.lstrip(b"\xef\xbb\xbf").startswith(b"---") else None


def is_work_tree(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))


def work_tree_of(folder: str) -> str:
    """The top of the git work tree that holds a folder, or nothing."""
    return next(filter(is_work_tree, ancestors(folder)), "")


def list_names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _leads_to_skills(link: str) -> bool:
    """A link to anywhere else, such as `/` or a build folder, is not worth a walk."""
    names = list_names(link)
    if os.path.basename(link) == "skills" or "skills" in names or entry_among(link, names):
        return True
    return any(os.path.lexists(os.path.join(link, name, SKILL_FILE)) for name in names)
