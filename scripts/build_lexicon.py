"""Regenerate the English word list, and its licence notice, from WordNet 3.0.

    apt-get install wordnet-base
    python scripts/build_lexicon.py [/usr/share/wordnet]

Each line of the result is `WORD TAGS [BASE]`, in byte order, so that it can be searched without being parsed.
TAGS pairs each part of speech (n, v, a, r) with its share of the word's uses, in tenths: `test n6v3`.
An irregular form has the tag `x` (of a verb) or `s` (a plural), and names its base: `written a9x0 write`.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent / "src/skillvet/language"
PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
SENSE_KEY_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
PLAIN_WORD = re.compile(r"[a-z]{2,}")
CREDIT = """\
lexicon.txt is derived from WordNet 3.0 (Princeton University, https://wordnet.princeton.edu/) by
scripts/build_lexicon.py: its one-word common lemmas, their parts of speech and frequencies, and its irregular forms.
WordNet's licence follows.

"""


def records(path: Path) -> Iterator[list[str]]:
    """The fields of each line, without the indented licence header."""
    return (line.split() for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))


def count_uses(wordnet: Path) -> dict[str, Counter[str]]:
    """Tagged uses by part of speech. Each sense counts as one use, which ranks the words that were never tagged."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for name, tag in PARTS_OF_SPEECH.items():
        # The data files keep capitals, unlike the indexes, so names and abbreviations can be left out.
        for fields in records(wordnet / f"data.{name}"):
            for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
                word = lemma.partition("(")[0]
                if PLAIN_WORD.fullmatch(word):
                    uses[word][tag] += 1
    for sense_key, _, count in records(wordnet / "cntlist.rev"):
        word, _, sense = sense_key.partition("%")
        tag = SENSE_KEY_TYPES[sense[0]]
        if tag in uses.get(word, ()):
            uses[word][tag] += int(count)
    return dict(uses)


def irregular_forms(wordnet: Path, uses: dict[str, Counter[str]]) -> dict[str, tuple[str, str]]:
    """Each irregular form's tag and base. A verb's form wins over a plural that is spelt the same."""
    forms = {}
    for name, tag in (("noun", "s"), ("verb", "x")):
        for form, *bases in records(wordnet / f"{name}.exc"):
            known = [base for base in bases if base != form and PARTS_OF_SPEECH[name] in uses.get(base, ())]
            if known and PLAIN_WORD.fullmatch(form):
                forms[form] = (tag, max(known, key=lambda base: uses[base].total()))
    return forms


def entries(wordnet: Path) -> Iterator[str]:
    uses = count_uses(wordnet)
    forms = irregular_forms(wordnet, uses)
    for word in sorted(uses.keys() | forms.keys()):
        counts = uses.get(word, Counter())
        tags = "".join(f"{tag}{min(9, 10 * count // counts.total())}" for tag, count in counts.items())
        yield f"{word} {tags}" + ("{}0 {}".format(*forms[word]) if word in forms else "")


def licence(wordnet: Path) -> str:
    header = [line for line in (wordnet / "index.verb").read_text("utf-8").splitlines() if line.startswith(" ")]
    return "".join(re.sub(r"^\s*\d+", "", line).strip() + "\n" for line in header)


def main() -> None:
    parser = argparse.ArgumentParser(description="Regenerate the English word list from WordNet 3.0.")
    parser.add_argument("wordnet", nargs="?", type=Path, default=Path("/usr/share/wordnet"))
    wordnet = parser.parse_args().wordnet
    (PACKAGE / "lexicon.txt").write_text("".join(f"{entry}\n" for entry in entries(wordnet)), "ascii", newline="\n")
    (PACKAGE / "lexicon.LICENSE").write_text(CREDIT + licence(wordnet), "ascii", newline="\n")


if __name__ == "__main__":
    main()
