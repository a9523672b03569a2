"""Sums up the JSON of `llvm-cov export`, from standard input: lines for each folder, and functions that never ran."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


def print_folders(files: list[dict[str, Any]]) -> None:
    lines: Counter[str] = Counter()
    covered: Counter[str] = Counter()
    for file in files:
        folder = "/".join(Path(file["filename"]).parent.relative_to(ROOT).parts[:2])
        for key in (folder, "total"):
            lines[key] += file["summary"]["lines"]["count"]
            covered[key] += file["summary"]["lines"]["covered"]
    print(f"{'folder':<24}{'lines':>8}{'missed':>8}{'covered':>9}")
    for folder in sorted(lines, key=lambda name: (name == "total", name)):
        missed = lines[folder] - covered[folder]
        print(f"{folder:<24}{lines[folder]:>8}{missed:>8}{covered[folder] / lines[folder]:>9.1%}")


def print_unreached(functions: list[dict[str, Any]], files: set[str]) -> None:
    """A template has an entry for each instantiation, and counts as reached if any of them ran."""
    calls: Counter[tuple[str, int]] = Counter()
    for function in functions:
        if function["filenames"][0] in files:
            calls[function["filenames"][0], function["regions"][0][0]] += function["count"]
    print("\nFunctions and lambdas that no test reaches:")
    for (path, line), count in sorted(calls.items()):
        if count == 0:
            text = Path(path).read_text().splitlines()[line - 1].strip()
            print(f"{Path(path).relative_to(ROOT)}:{line}: {text}")


def main() -> None:
    [data] = json.load(sys.stdin)["data"]
    print_folders(data["files"])
    print_unreached(data["functions"], {file["filename"] for file in data["files"]})


if __name__ == "__main__":
    main()
