"""Compares a runtime's answers with clrlayout's."""

import json
import os
import re
import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from probe import Answer

ROOT = Path(__file__).resolve().parents[2]
Entry = dict[str, Any]  # One of the `layouts` of `clrlayout show`.

# .NET Framework cannot run here. These are its nearest kin, with the answers in which they are known to differ from it.
STAND_INS = {"netcoreapp2.0": ("equalsComparesBits",), "netcoreapp3.1": ("equalsComparesBits", "string")}
# In these dialects, no rule is known for some shapes. docs/platforms.md names them.
_DECLINING = re.compile(r"nativeaot9\.0.*|.*\+mono")

# From this size on an object goes to the large object heap, which pads it to 8 on a 32-bit target too.
_LARGE_OBJECT = 85_000


@dataclass
class Verdict:
    compared: int = 0
    # Types whose marshaled layout clrlayout declines to predict. All else about them is compared.
    unpredicted: int = 0
    # Types that clrlayout leaves unresolved, on a runtime for which it declines a shape.
    declined: int = 0
    disagreements: list[str] = field(default_factory=list)


def _name_of(entry: Entry) -> str:
    if "length" not in entry:
        return str(entry["type"])
    return f"string({entry['length']})" if entry["kind"] == "string" else f"{entry['type'][:-1]}{entry['length']}]"


def clrlayout_command() -> list[str]:
    runner = shlex.split(os.environ.get("CLRLAYOUT_RUNNER", ""))
    return [*runner, os.environ.get("CLRLAYOUT", str(ROOT / "build/bin/clrlayout"))]


def run_clrlayout(arguments: list[str]) -> dict[str, Any]:
    """The JSON that a command prints."""
    run = subprocess.run([*clrlayout_command(), *arguments, "--format", "json"], capture_output=True)
    if run.returncode not in (0, 1):
        raise SystemExit(f"clrlayout ended with status {run.returncode}:\n{run.stderr.decode()}")
    return dict(json.loads(run.stdout))


def show(arguments: list[str], runtime: str, rids: list[str]) -> dict[str, dict[str, Entry]]:
    """What `clrlayout show` says, by target and type. `runtime` may be a dialect."""
    platform = ["--runtime", "net48" if runtime in STAND_INS else runtime.partition("+")[0], "--target", ",".join(rids)]
    result: dict[str, dict[str, Entry]] = {rid: {} for rid in rids}
    for entry in run_clrlayout(["show", *arguments, *platform])["layouts"]:
        result[entry["target"]][_name_of(entry)] = entry
    return result


def show_sized(arguments: list[str], runtime: str, rids: list[str], sized: list[str]) -> dict[str, dict[str, Entry]]:
    """As `show`, with the arrays and strings of `sized` too."""
    result = show(arguments, runtime, rids)
    if sized:
        for rid, entries in show([*arguments, *(f"--type={name}" for name in sized)], runtime, rids).items():
            result[rid] |= entries
    return result


def offsets_by_name(fields: list[list[Any]]) -> list[int]:
    """Recordings keep no field names, only the offsets in this order."""
    return [offset for _, offset in sorted(fields)]


def _as_answered(fields: list[Entry], answered: list[Any]) -> list[Any]:
    named = [[entry["name"], entry["offset"]] for entry in fields]
    if answered and isinstance(answered[0], int):
        return offsets_by_name(named)
    return named


def _differences(answer: Answer, entry: Entry, ignored: tuple[str, ...]) -> list[str]:
    managed, marshaled = entry["managed"], entry["marshaled"]
    if "error" in answer or answer.get("crashed") == "load":
        fails = entry.get("error", {}).get("kind") == "load-failure"
        return [] if fails else [f"the runtime refuses it ({answer.get('error', 'it crashes')}), and we do not"]
    if managed is None:
        return [f"it loads, and we say: {entry['error']['message']}"]

    ours = {"size": managed["size"], "heapSize": managed["heapSize"]}
    heap_size = answer.get("heapSize") or 0
    if heap_size >= _LARGE_OBJECT and heap_size % 8 == 0 and managed["heapSize"]:
        ours["heapSize"] += -managed["heapSize"] % 8
    ours["fields"] = _as_answered(managed["fields"], answer.get("fields", []))
    if "blittable" in answer:
        ours["blittable"] = entry["blittable"]
    if "equalsComparesBits" in answer:
        ours["equalsComparesBits"] = entry["equalsComparesBits"]
    if "marshaledUnknown" not in entry:
        answered = (answer.get("marshaled") or {}).get("fields", [])
        ours["marshaled"] = marshaled and {
            "size": marshaled["size"],
            "fields": _as_answered(marshaled["fields"], answered),
        }
        if answer.get("crashed") == "marshal" and marshaled:
            return ["marshaling it crashes the runtime, and we give a layout"]
    wrong = [key for key, value in ours.items() if key in answer and key not in ignored and answer[key] != value]
    return [f"{key} is {json.dumps(answer[key])}, and we say {json.dumps(ours[key])}" for key in wrong]


def compare(answers: dict[str, Answer], entries: dict[str, Entry], runtime: str) -> Verdict:
    verdict = Verdict()
    ignored = STAND_INS.get(runtime, ())
    for name, answer in answers.items():
        if name.startswith("string(") and "string" in ignored or answer.get("crashed") == "compile":
            continue
        entry = entries.get(name)
        if _DECLINING.fullmatch(runtime) and entry and entry.get("error", {}).get("kind") == "unresolved":
            verdict.declined += 1
            continue
        verdict.compared += 1
        verdict.unpredicted += entry is not None and "marshaledUnknown" in entry
        if differences := _differences(answer, entry, ignored) if entry else ["we do not report it"]:
            verdict.disagreements.append(f"{name}: {'; '.join(differences)}")
    return verdict
