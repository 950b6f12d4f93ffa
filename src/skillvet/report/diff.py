"""A fix as a patch that `git apply` takes."""

import re
from collections.abc import Iterator
from difflib import unified_diff


def render(path: str, before: bytes, after: bytes) -> Iterator[str]:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", content.decode()) for content in (before, after))
    end = "\t" * (" " in path)
    for line in unified_diff(old, new, f"a/{path}{end}", f"b/{path}{end}"):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
