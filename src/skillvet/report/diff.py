"""A fix as a patch that `git apply` takes."""

import os
import re
from collections.abc import Iterator
from difflib import unified_diff

from skillvet.core.paths import relative


def render(path: str, repository: str, before: bytes, after: bytes) -> Iterator[str]:
    """As in `git diff`, the path starts at the repository's root, and git patches no file through a link."""
    name = relative(os.path.realpath(path), os.path.realpath(repository))
    old_name, new_name = _quoted(f"a/{name}"), _quoted(f"b/{name}")
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", content.decode()) for content in (before, after))
    end = "\t" * (" " in name)
    yield f"diff --git {old_name} {new_name}\n"
    for line in unified_diff(old, new, old_name + end, new_name + end):
        yield from [line] if line.endswith("\n") else [f"{line}\n", "\\ No newline at end of file\n"]


def _quoted(name: str) -> str:
    if name.isprintable() and not re.search(r'["\\]', name):
        return name
    escaped = re.sub(rb'[^ -~]|["\\]', lambda match: b"\\%03o" % match[0][0], os.fsencode(name))
    return f'"{escaped.decode()}"'
