"""Holds `clrlayout crosscheck` to what happened when the calls were made."""

import hashlib
import json
import re
import tempfile
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path

import compare

from . import declarations, real_calls
from .changes import generate
from .pairs import Form, Pair

RECORDING = compare.ROOT / "tests/conformance/real_calls.json"
_NOT_COMPARED = "not compared"
WORKED = "."
OUTCOMES = {
    WORKED: "worked",
    "v": "gave a wrong value",
    "m": "wrote beside a pointee",
    "s": "left the stack unbalanced",
    "f": "freed a borrowed string",
    "c": "crashed",
    "t": "threw",
}


@dataclass
class Recording:
    seed: int
    count: int
    source_hash: str
    form: str = Form.PLAIN
    # Both by target: the runtime's version, and a letter of OUTCOMES for each pair.
    versions: dict[str, str] = field(default_factory=dict)
    outcomes: dict[str, str] = field(default_factory=dict)

    def pairs(self) -> list[Pair]:
        pairs = generate(self.seed, self.count, Form(self.form))
        if hash_of(pairs) != self.source_hash:
            raise SystemExit("the generator has changed since the calls were made: run ./dev oracle calls record")
        return pairs

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n")


def recording_of(form: Form) -> Path:
    """The recording that the conformance test uses."""
    return RECORDING if form is Form.PLAIN else RECORDING.parent / f"call_forms/{form}.json"


def load(path: Path) -> Recording:
    return Recording(**json.loads(path.read_text()))


def hash_of(pairs: list[Pair]) -> str:
    return hashlib.sha256("".join(declarations.sources(pairs)).encode()).hexdigest()[:16]


@dataclass
class Opinion:
    """What crosscheck says of one pair on one target: of its function, its callbacks and its structs."""

    function: str = _NOT_COMPARED  # The verdict on the P/Invoke or the COM method.
    has_error: bool = False
    findings: list[str] = field(default_factory=list)
    reasons_to_skip: list[str] = field(default_factory=list)


Opinions = dict[str, dict[int, Opinion]]


def _note(entry: compare.Entry, opinions: Opinions) -> None:
    name = re.match(r"P(\d+)", entry.get("method") or entry["type"])
    if name is None:
        return  # A type that pairs share, such as CLong. What it does to a call shows in the verdict on that call.
    opinion = opinions[entry["target"]][int(name[1])]
    if entry.get("kind") == "import" or entry.get("method", "").endswith("Face.Call"):
        opinion.function = entry["verdict"]
    opinion.has_error |= entry["verdict"] == "mismatch"
    if entry["verdict"] == "skipped":
        opinion.reasons_to_skip.append(entry["reason"])
    for difference in entry["differences"]:
        severity = difference.get("severity", entry["verdict"])
        if severity != "note":
            opinion.findings.append(f"{severity}: {difference['message']}")


def ask(pairs: list[Pair], targets: list[str]) -> Opinions:
    opinions: Opinions = {target: defaultdict(Opinion) for target in targets}
    by_runtime = defaultdict(list)
    for target in targets:
        by_runtime[real_calls.platform_of(target).runtime].append(target)
    with tempfile.TemporaryDirectory() as folder:
        header, source = real_calls.write_declarations(pairs, Path(folder))
        for runtime, rids in by_runtime.items():
            platforms = ["--runtime", runtime, "--target", ",".join(rids)]
            report = compare.run_clrlayout(["crosscheck", str(source), "--header", str(header), *platforms])
            for entry in report["functions"] + report["comparisons"]:
                _note(entry, opinions)
    return opinions


def disagreement(pair: Pair, target: str, outcome: str, opinion: Opinion) -> str:
    """How crosscheck, or the generator, is wrong about a pair. It is empty if neither is."""
    if target in pair.right_on:
        if outcome != WORKED:
            return f"a right declaration {OUTCOMES[outcome]}"
        if opinion.function == _NOT_COMPARED:
            return _NOT_COMPARED
        return "false alarm" if opinion.findings or opinion.has_error else ""
    if opinion.has_error:
        return ""
    if outcome != WORKED:
        return f"no error, but the call {OUTCOMES[outcome]}"
    return "no error for a wrong count of parameters" if pair.change.endswith("_parameter") else ""


def counts(pairs: list[Pair], target: str, outcomes: str, opinions: dict[int, Opinion]) -> Counter[str]:
    result: Counter[str] = Counter()
    for pair, outcome in zip(pairs, outcomes):
        opinion = opinions[pair.index]
        result["skipped"] += bool(opinion.reasons_to_skip)
        if target in pair.right_on:
            result.update({"right": 1, "false alarms": int(opinion.has_error or bool(opinion.findings))})
        elif outcome != WORKED:
            result.update({"wrong": 1, "misbehaved": 1, "caught": int(opinion.has_error)})
        else:
            grade = "an error" if opinion.has_error else "a warning" if opinion.findings else "no finding"
            result.update(["wrong", f"worked with {grade}"])
    return result


def disagreements(pairs: list[Pair], recording: Recording, opinions: Opinions) -> list[str]:
    """One paragraph for each kind, with its shortest pair."""
    kinds = defaultdict(list)
    for target, outcomes in recording.outcomes.items():
        for pair, outcome in zip(pairs, outcomes):
            if complaint := disagreement(pair, target, outcome, opinions[target][pair.index]):
                declared = declarations.Declarations(pair)
                kinds[pair.change or "no change", complaint].append(("\n".join(declared.c + declared.cs), pair, target))
    paragraphs = []
    for (change, complaint), cases in sorted(kinds.items()):
        text, shortest, target = min(cases, key=lambda case: len(case[0]))
        opinion = opinions[target][shortest.index]
        places = " ".join(f"{pair.index}@{rid}" for _, pair, rid in cases[:12])
        said = "; ".join([opinion.function, *opinion.findings, *opinion.reasons_to_skip])
        paragraphs.append(f"{change}: {complaint} ({len(cases)}: {places})\n{text}\nOn {target}: {said}\n")
    return paragraphs
