import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

from skillvet.core.diagnostic import Finding, Severity
from skillvet.model.files import REFERENCES
from skillvet.model.skill import Skill
from skillvet.rules.definition import rule
from skillvet.rules.skill.broken_link import meant_files

_NAME = re.compile(r"[\w.%-]+")
_FOLDER = re.compile(r"references/((?:[\w.-]+/)*+)(?:[\w.-]*+[*{<$\[]|(?![\w-]|\.\w))")
_WHOLE_FOLDER = re.compile(r"references[`*\"']* (?:folder|director)|\]\((?:\./)?references\)")
_FOR_PEOPLE = re.compile(r"/(?:LICEN[CS]E|NOTICE|COPYING|ATTRIBUTION)[\w.-]*$")
_TEXT_FILES = (".md", ".mdx", ".txt", ".json", ".yaml", ".yml", ".toml", ".py", ".sh", ".js", ".mjs", ".ts", ".ps1")


@rule("RF004", "orphan-reference", Severity.WARNING)
def orphan_reference(skill: Skill) -> Iterator[Finding]:
    """In a skill with no policy, nothing leads to a reference."""
    if not skill.references or skill.is_under_contract or skill.misnamed_policy or skill.faults or not skill.source:
        return
    unreached = _Unreached(skill)
    unreached.follow(skill.source.text)
    for name in skill.files.others:
        if unreached.paths and name.endswith(_TEXT_FILES):
            unreached.follow(skill.surroundings.text(skill.path(name)))
    if unreached.paths:
        # A link that misses its file by a letter is reported as broken.
        unreached.follow(" ".join(meant_files(skill)))
    # An index that nothing leads to is one fault, however much it lists.
    listed = {path for other in unreached.paths for path in unreached.named_in(skill.sources[other].text) - {other}}
    for path in sorted(unreached.paths, key=lambda path: (path in listed, path)):
        if path in unreached.paths:
            message = f"Nothing in the skill leads to `{path}`, so an agent will not read it"
            help = "Link to it from SKILL.md and say when to read it, or delete it."
            yield Finding(skill.references[path].title, message, help, subject="")
            unreached.follow(skill.sources[path].text)


class _Unreached:
    def __init__(self, skill: Skill) -> None:
        self.paths = {path for path in skill.references if not _FOR_PEOPLE.search(path)}
        self._skill = skill
        self._by_name: defaultdict[str, set[str]] = defaultdict(set)
        for path in self.paths:
            name = path.rpartition("/")[2].lower()
            self._by_name[name].add(path)
            # Without its ending, a name counts unless it is an ordinary word.
            self._by_name[name[:-3] if not name[:-3].isalpha() else f"`{name[:-3]}`"].add(path)

    def follow(self, text: str) -> None:
        pending = [text]
        while pending and self.paths:
            reached = self.named_in(pending.pop())
            self.paths -= reached
            pending += [self._skill.sources[path].text for path in reached]

    def named_in(self, text: str) -> set[str]:
        if len(self.paths) < 100 and all(path.rpartition("/")[2] in text for path in self.paths):
            return set(self.paths)
        if _WHOLE_FOLDER.search(text):
            return set(self.paths)
        lower = unicodedata.normalize("NFC", unquote(text)).lower()
        # Many names are cheaper to look up among the words, and a few to search for.
        words = {word.strip(".") for word in _NAME.findall(lower)} if len(self._by_name) > 400 else None
        named = {
            path
            for name, paths in self._by_name.items()
            if not paths.isdisjoint(self.paths)
            and (name.strip("`") in words if words and " " not in name else unicodedata.normalize("NFC", name) in lower)
            for path in paths
        }
        # "See references/" and "references/<language>.md" lead to all that is there.
        folders = tuple({REFERENCES + match[1] for match in _FOLDER.finditer(text)})
        return {path for path in self.paths if path in named or path.startswith(folders)}
