"""Answers to the questions that rules ask about files outside a skill's own."""

import os
import unicodedata

from skillvet.core.paths import is_within
from skillvet.workspace.reading import read_bytes


class Disk:
    """Letter case is compared with folder listings, so that every file system gives the same answer."""

    def __init__(self, top: str) -> None:
        self._top = top
        self._listings: dict[str, dict[str, list[str]] | None] = {}
        self._spellings: dict[str, str | None] = {}

    def spelling(self, path: str) -> str | None:
        if "\0" in path or len(path) > 4096 or path.count(os.sep) > 200:
            return None
        normal = os.path.normpath(path)
        found = self._spell(normal)
        # After a symbolic link, `..` leads somewhere else than it seems to.
        return normal if found is None and ".." in path and os.path.exists(path) else found

    def text(self, path: str) -> str:
        content = read_bytes(path)
        return content.decode("utf-8", "replace") if isinstance(content, bytes) else ""

    def _spell(self, path: str) -> str | None:
        if path not in self._spellings:
            self._spellings[path] = self._look_up(path)
        return self._spellings[path]

    def _look_up(self, path: str) -> str | None:
        parent, name = os.path.split(path)
        if not name or is_within(self._top, path):
            return path
        folder = self._spell(parent)
        if folder is None:
            return None
        listing = self._listing(folder)
        if listing is None:
            return path  # The folder is reported as unreadable; what is in it cannot be known.
        spellings = listing.get(_fold(name), [])
        found = os.path.join(folder, name if name in spellings else min(spellings, default=""))
        return found if spellings and os.path.exists(found) else None

    def _listing(self, folder: str) -> dict[str, list[str]] | None:
        if folder not in self._listings:
            listing: dict[str, list[str]] = {}
            self._listings[folder] = listing
            try:
                for name in os.listdir(folder):
                    listing.setdefault(_fold(name), []).append(name)
            except PermissionError:
                self._listings[folder] = None
            except OSError:
                pass
        return self._listings[folder]


def _fold(name: str) -> str:
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name).lower()
