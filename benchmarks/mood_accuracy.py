"""Measure `judge` on labelled files: JSON Lines with `text` and `label`. Lines labelled unclear are skipped.

python benchmarks/mood_accuracy.py LINES.jsonl... [--misses]
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from skillvet.language.mood import Mood, judge

KINDS = {"imperative": "good", "norm": "good", "hedged": "hedged", "descriptive": "descriptive"}


def report(file: Path, show_misses: bool) -> None:
    total: Counter[str] = Counter()
    flagged: Counter[str] = Counter()
    for row in map(json.loads, filter(str.strip, file.read_text("utf-8").split("\n"))):
        if row["label"] not in KINDS:
            continue
        kind, verdict = KINDS[row["label"]], judge(row["text"])
        is_flagged = verdict.mood in (Mood.HEDGED, Mood.DESCRIPTIVE)
        total[kind] += 1
        flagged[kind] += is_flagged
        if show_misses and is_flagged == (kind == "good"):
            print(f"  {row['label']}, judged {verdict.mood.value}: {row['text']}")
    shares = (f"{kind} {flagged[kind]}/{total[kind]} ({flagged[kind] / total[kind]:.1%})" for kind in sorted(total))
    print(f"{file}: flagged {', '.join(shares)}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the mood heuristic on labelled lines.")
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--misses", action="store_true", help="print the lines that are judged wrongly")
    arguments = parser.parse_args()
    for file in arguments.files:
        report(file, arguments.misses)


if __name__ == "__main__":
    main()
