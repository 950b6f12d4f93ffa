"""Measure `judge` on a labelled file: JSON Lines with `text` and `label`.

    python benchmarks/mood_accuracy.py LINES.jsonl [--part tuning] [--misses]

A line is held out when the SHA-256 of its text is divisible by 3. Held-out lines are counted and never printed.
"""

import argparse
import hashlib
import json
from collections import Counter
from pathlib import Path

from skillvet.language.mood import Mood, judge

KINDS = {"imperative": "good", "norm": "good", "hedged": "hedged", "descriptive": "descriptive"}
PARTS = ("tuning", "held-out")


def part_of(text: str) -> str:
    return "tuning" if int(hashlib.sha256(text.encode()).hexdigest(), 16) % 3 else "held-out"


def report(part: str, rows: list[dict[str, str]], show_misses: bool) -> None:
    total: Counter[str] = Counter()
    flagged: Counter[str] = Counter()
    for row in rows:
        kind, verdict = KINDS[row["label"]], judge(row["text"])
        is_flagged = verdict.mood in (Mood.HEDGED, Mood.DESCRIPTIVE)
        total[kind] += 1
        flagged[kind] += is_flagged
        if show_misses and is_flagged == (kind == "good"):
            print(f"  {row['label']}, judged {verdict.mood.value}: {row['text']}")
    shares = (f"{kind} {flagged[kind]}/{total[kind]} ({flagged[kind] / total[kind]:.1%})" for kind in sorted(total))
    print(f"{part} lines flagged: {', '.join(shares)}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the mood heuristic on labelled lines.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--part", choices=PARTS, help="measure this part alone")
    parser.add_argument("--misses", action="store_true", help="print the tuning lines that are judged wrongly")
    arguments = parser.parse_args()
    rows = [json.loads(line) for line in arguments.file.read_text("utf-8").split("\n") if line.strip()]
    for part in [arguments.part] if arguments.part else PARTS:
        chosen = [row for row in rows if row["label"] in KINDS and part_of(row["text"]) == part]
        report(part, chosen, arguments.misses and part == "tuning")


if __name__ == "__main__":
    main()
