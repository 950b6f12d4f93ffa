import os
import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import quote as escape
from urllib.parse import unquote

from skillvet.core.diagnostic import Finding, Fix, Severity
from skillvet.core.wording import shorten
from skillvet.model.skill import Skill
from skillvet.parse.markdown.document import Document
from skillvet.parse.markdown.inline import Link
from skillvet.rules.definition import rule

_SKILL_FOLDER = re.compile(r"(?:\{baseDir\}|\$\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT)\}?)(?=/)")
# An address, a path that depends on where the skill is installed, or a slot to be filled in.
_NOT_A_PATH = re.compile(r"^(?:[a-zA-Z][\w+.-]*:|[/\\~#?@]|www\.)|[{}<>$*|\[\]\"]|%[A-Z_]{3,}%|\.\.\.|…")


@rule("SK012", "broken-link", Severity.ERROR)
def broken_link(skill: Skill) -> Iterator[Finding]:
    """A relative link leads to no file."""
    for document in skill.documents:
        yield from _broken_links(skill, document)


def _broken_links(skill: Skill, document: Document) -> Iterator[Finding]:
    folder = os.path.dirname(document.source.path)
    verdicts: dict[str, str | None] = {}

    def is_broken(target: str) -> bool:
        if target not in verdicts:
            verdicts[target] = _mended(skill, folder, target)
        return verdicts[target] != target

    for link in document.links(is_broken):
        if mended := verdicts[link.target]:
            yield _misspelt(link, mended)
        elif not _is_stand_in(link):
            help = "Correct the path, or add the file. If the link is only an example, put it in backticks."
            yield Finding(link.span, f"The link to `{shorten(link.target, 120)}` leads to no file", help)


def _mended(skill: Skill, folder: str, target: str) -> str | None:
    """The target itself if it is sound or no path, its right spelling if it has one, and else None."""
    variable = _SKILL_FOLDER.match(target)
    prefix = variable[0] + "/" if variable else ""
    typed = target[len(prefix) :].partition("#")[0].partition("?")[0]
    if not typed or _NOT_A_PATH.search(typed):
        return target
    mended = None
    for base in dict.fromkeys([skill.files.folder] if variable else [folder, skill.files.folder]):
        for path in dict.fromkeys((unquote(typed), typed)):
            steps = path.replace("\\", "/").split("/")
            found = skill.surroundings.spelling(os.path.join(base, *steps))
            if found is not None:
                right = "/".join(_respelt(steps, found.split(os.sep)))
                if unicodedata.normalize("NFC", right) == unicodedata.normalize("NFC", path):
                    return target
                right = right if path == typed else escape(right)
                mended = mended or prefix + right + target[len(prefix) + len(typed) :]
    return mended


def _respelt(steps: list[str], on_disk: list[str]) -> list[str]:
    """The link's own steps in the letter case that they have on disk."""
    respelt = steps.copy()
    for index in reversed(range(len(steps))):
        if steps[index] == "..":
            break
        if steps[index] not in ("", "."):
            respelt[index] = on_disk.pop()
    return respelt


def _misspelt(link: Link, mended: str) -> Finding:
    at = link.destination.text.find(link.target)
    start = link.destination.start + at
    fix = Fix(start, start + len(link.target), mended) if at >= 0 else None
    fault = "has a backslash, so it works only on Windows" if "\\" in link.target else "has the wrong letter case"
    return Finding(
        link.span, f"The link to `{shorten(link.target, 120)}` {fault}", f"Write `{shorten(mended, 120)}`.", fix
    )


def _is_stand_in(link: Link) -> bool:
    """`[text](url)` shows what a link looks like, and `[Note]: words` was never meant as one."""
    target = link.target.lower()
    if link.is_definition:
        return link.span.text.lstrip("> -*").startswith("[^") or not re.search(r"\.\w+(?:#|$)|/", target)
    return "path/to/" in target or bool(
        re.fullmatch(r"(?:[a-z]+[-_])*(?:url|uri|link|href|path)(?:[-_]\w+)*\d*", target)
    )
