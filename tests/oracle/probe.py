"""Runs Probe.cs on a real runtime, and gathers its answers."""

import hashlib
import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import runtimes
from native_aot import measuring as native_aot
from runtimes import Platform

# What a runtime says of one type. Any key may be missing:
#   error | size, heapSize, fields: [[name, offset]], marshaled: null | {size, fields}, blittable, equalsComparesBits
#   crashed: the step that ended the process, "load", "marshal" or "behaviour"; or "compile", which leaves no answer
Answer = dict[str, Any]

_STEPS = ("load", "marshal", "behaviour")
_HERE = Path(__file__).resolve().parent
_HOST = "net10.0-linux-x64"


def build(platform: Platform, source: Path, options: Sequence[str] = ()) -> Path:
    digest = hashlib.sha256(source.read_bytes()).hexdigest()[:12]
    program = runtimes.CACHE / "probes" / f"{platform.name}@{platform.version}-{digest}" / f"{source.stem}.dll"
    if not program.exists():
        program.parent.mkdir(parents=True, exist_ok=True)
        runtimes.compile_csharp(platform, [source], program, ["-target:exe", "-optimize", *options])
    return program


def list_types(assembly: Path, only_public: bool = False) -> dict[str, int]:
    """The TypeDef token of each type that `clrlayout show` reports, by name."""
    host = runtimes.find(_HOST)
    command, environment = runtimes.command(host, build(host, _HERE / "ListTypes.cs"))
    command += [str(assembly), *["public"] * only_public]
    listing = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True)
    return {name: int(token) for token, _, name in (line.partition(" ") for line in listing.stdout.splitlines())}


def _question(name: str, tokens: dict[str, int]) -> str:
    if name.startswith("string("):
        return f"string {name[len('string('):-1]}"
    element, bracket, length = name.partition("[")
    return f"{tokens[element]} {length[:-1]}" if bracket else str(tokens[name])


def measure(platform: Platform, assembly: Path, sized: list[str] | None = None) -> dict[str, Answer]:
    """The runtime's answer for each type of `assembly`, and for the `sized` names (`T[3]`, `string(20)`)."""
    tokens = list_types(assembly)
    names = [*tokens, *(sized or [])]
    if platform.is_native_aot:
        return native_aot.measure(platform, assembly, {name: _question(name, tokens) for name in names})
    is_framework = assembly.parent.resolve() == runtimes.framework_folder(platform).resolve()
    subject = assembly.stem if is_framework else runtimes.native_path(platform, assembly)
    program = build(platform, _HERE / "Probe.cs", ["-define:BROWSER"] * platform.is_browser)
    command, environment = runtimes.command(platform, program)

    with tempfile.TemporaryDirectory() as folder:
        questions, answers = Path(folder, "questions"), Path(folder, "answers")
        questions.write_text("".join(_question(name, tokens) + "\n" for name in names))
        command += [subject, runtimes.native_path(platform, questions), runtimes.native_path(platform, answers)]
        lines: list[str] = []
        while len(lines) < len(names) * len(_STEPS):
            # Wine's server outlives the probe, and would keep a pipe open.
            with open(Path(folder, "log"), "w+b") as log:
                subprocess.run([*command, str(len(lines))], env=environment, cwd=folder, stdout=log, stderr=log)
                if not answers.exists():
                    log.seek(0)
                    raise SystemExit(f"the probe did not start on {platform.name}:\n{log.read().decode()}")
            answered = answers.read_text().splitlines()
            answers.unlink()
            # A step is blamed only when it also ends a process of its own.
            step = len(lines) % len(_STEPS)
            lines += answered or [json.dumps({"crashed": _STEPS[step]}), *["{}"] * (len(_STEPS) - step - 1)]

    result: dict[str, Answer] = {name: {} for name in names}
    for index, line in enumerate(lines):
        result[names[index // len(_STEPS)]].update(json.loads(line))
    for answer in result.values():
        # Mono's interpreter keeps the offset of `ldflda` in 16 bits.
        if platform.is_browser and max(answer.get("size", 0), answer.get("heapSize") or 0) > 0xFFFF:
            answer.pop("fields", None)
    return result
