"""Records what the real runtimes answer for the cases in tests/conformance/pins.

Each case is a namespace that isolates one quirk, and the engine's comments cite it as `pin:Name`. The line above it
names the platforms to ask, and a second line may add arrays and strings:

    // on: net10.0-linux-x64 mono-linux-x64
    // also: Name.Point[3] string(5)
    namespace Name { ... }

tests/unit/engine holds the engine to the answers.
"""

import argparse
import json
import re
from dataclasses import dataclass
from pathlib import Path

import compare
import probe
import runtimes

FOLDER = compare.ROOT / "tests/conformance/pins"
ANSWERS = FOLDER / "answers.jsonl"
_USINGS = "using System; using System.Runtime.CompilerServices; using System.Runtime.InteropServices;\n"
_CASE = re.compile(r"(?P<platforms>.*)\n(?:// also: (?P<sized>.*)\n)?(?P<source>namespace (?P<name>\w+)(?s:.*))")


@dataclass
class Case:
    name: str
    platforms: list[str]
    sized: list[str]
    source: str


def read_cases() -> list[Case]:
    cases = []
    for path in sorted(FOLDER.glob("*.cs")):
        for text in path.read_text().split("// on: ")[1:]:
            match = _CASE.match(text)
            if match is None:
                raise SystemExit(f"{path.name}: no namespace follows '// on: {text.splitlines()[0]}'")
            sized = (match["sized"] or "").split()
            cases.append(Case(match["name"], match["platforms"].split(), sized, match["source"]))
    return cases


def _measure(platform: runtimes.Platform, cases: list[Case], work: Path) -> list[probe.Answer]:
    source = work / f"pins-{platform.name}.cs"
    source.write_text(_USINGS + "".join(case.source for case in cases))
    assembly = source.with_suffix(".dll")
    runtimes.compile_csharp(platform, [source], assembly, ["-target:library"])
    answers = probe.measure(platform, assembly, [name for case in cases for name in case.sized])
    lines = []
    for case in cases:
        for name, answer in answers.items():
            if name.startswith(case.name + ".") or name in case.sized:
                if "error" in answer:
                    answer["error"] = answer["error"].partition(":")[0]
                ignored = compare.STAND_INS.get(platform.runtime, ())
                kept = {key: value for key, value in answer.items() if key not in ignored}
                lines.append({"case": case.name, "platform": platform.name, "type": name, **kept})
    return lines


def record(options: argparse.Namespace, work: Path) -> bool:
    """Measures the cases that `options.cases` names, or all of them, and keeps the answers for the others."""
    cases = read_cases()
    order = [case.name for case in cases]
    chosen = [case for case in cases if not options.cases or case.name in options.cases]
    others = set(order) - {case.name for case in chosen}
    recorded = map(json.loads, ANSWERS.read_text().splitlines()) if ANSWERS.exists() else []
    lines = [line for line in recorded if line["case"] in others]
    for name in sorted({name for case in chosen for name in case.platforms}):
        print(name, flush=True)
        lines += _measure(runtimes.find(name), [case for case in chosen if name in case.platforms], work)
    lines.sort(key=lambda line: (order.index(line["case"]), line["platform"]))
    ANSWERS.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))
    return True
