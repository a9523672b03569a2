"""The committed answers of the real runtimes: one file for each dialect, holding all of its targets.

A recording keeps the generator's seed in place of the source, and offsets without their fields' names.
"""

import hashlib
import json
import lzma
from dataclasses import asdict, dataclass, field
from pathlib import Path

import compare
from generate import Program, generate
from probe import Answer

FOLDER = compare.ROOT / "tests/conformance/recordings"
# The written cases, which every platform answers besides the random types.
CASES = sorted([*(FOLDER.parent / "cases").glob("*.cs"), *(FOLDER.parent / "reported").glob("*.cs")])


@dataclass
class Recording:
    runtime: str  # As `Platform.dialect` names it.
    seed: int
    count: int
    source_hash: str
    # All three by target.
    versions: dict[str, str] = field(default_factory=dict)
    random: dict[str, dict[str, Answer]] = field(default_factory=dict)
    cases: dict[str, dict[str, Answer]] = field(default_factory=dict)

    def program(self) -> Program:
        program = generate(self.runtime, self.seed, self.count)
        if hash_of(program) != self.source_hash:
            raise SystemExit(f"the generator has changed since {self.runtime} was recorded: run ./dev oracle record")
        return program

    def save(self) -> None:
        text = json.dumps(asdict(self), separators=(",", ":"), sort_keys=True)
        path_of(self.runtime).write_bytes(lzma.compress(text.encode(), preset=9 | lzma.PRESET_EXTREME))


def path_of(runtime: str) -> Path:
    return FOLDER / f"{runtime}.json.xz"


def load(path: Path) -> Recording:
    return Recording(**json.loads(lzma.decompress(path.read_bytes())))


def load_all() -> list[Recording]:
    return [load(path) for path in sorted(FOLDER.glob("*.json.xz"))]


def hash_of(program: Program) -> str:
    return hashlib.sha256("\n".join([program.source, *program.sized]).encode()).hexdigest()[:16]


def symbols_of(runtime: str) -> list[str]:
    """What the written cases are compiled with."""
    if runtime.startswith("nativeaot"):
        return ["NATIVEAOT", *symbols_of(runtime.replace("nativeaot", "net").removesuffix("+emitted"))]
    if runtime == "mono":
        return ["MONO"]
    if runtime.endswith("+mono"):
        return ["MONO", *symbols_of(runtime.removesuffix("+mono"))]
    newest = 0 if runtime in compare.STAND_INS else int(runtime.removeprefix("net").removesuffix(".0"))
    return [f"NET{version}_0_OR_GREATER" for version in range(6, newest + 1)] or ["NETFRAMEWORK"]


def compact(answers: dict[str, Answer]) -> dict[str, Answer]:
    for answer in answers.values():
        for part in (answer, answer.get("marshaled") or {}):
            if "fields" in part:
                part["fields"] = compare.offsets_by_name(part["fields"])
        if "error" in answer:
            answer["error"] = answer["error"].partition(":")[0]
    return answers
