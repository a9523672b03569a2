"""Rewrites random programs with `optimize --write`, then holds the promised sizes to the real runtimes."""

import argparse
import json
import os
import random
import subprocess
from pathlib import Path
from typing import Any

import probe
import runtimes

_PROGRAM = os.environ.get("CLRLAYOUT", str(Path(__file__).resolve().parents[2] / "build/bin/clrlayout"))
_OBSERVED = Path(__file__).resolve().parents[1] / "unit/optimize/observed_orders.cs"
_VALUES = ("bool", "byte", "byte", "short", "char", "int", "float", "long", "double", "IntPtr", "Guid", "decimal",
           "DateTime", "int?", "(byte, long)", "Mood", "Three")
_HEAD = """using System;
using System.Runtime.InteropServices;

enum Mood : short { Calm, Angry }
[StructLayout(LayoutKind.Sequential, Size = 3)] struct Three { short Odd; }
class TagAttribute : Attribute { public TagAttribute(string text) { } }
"""


def _member(rng: random.Random, kind: str, name: str) -> str:
    return rng.choice((
        f"public {kind} {name};",
        f"{kind} {name}; // about {name} }}\n",
        f"/// <summary>{name}</summary>\n    [Tag(\"; {{\")]\n    internal {kind} @{name};",
        f"/* {name} */ readonly {kind} {name};",
        f"public {kind} {name} {{ get; set; }}",
        f"{kind} {name}a, {name}b,\n        {name}c;",
        f"\n    // A heading.\n\n    {kind} {name};",
        f"\n    #region {name}\n    {kind} {name};\n    #endregion\n",
        f"static int S{name}; string M{name}() {{ return \"}}\"; }} {kind} {name};",
    ))


def random_program(rng: random.Random, count: int) -> str:
    """Structs and classes that nest and derive, with their fields written in many ways."""
    text = _HEAD
    structs: list[str] = []
    classes: list[str] = []
    for number in range(count):
        if number % 12 == 0:
            structs, classes = [], []
        is_class = rng.random() < 0.25
        kinds = [*_VALUES, *structs[-3:], *["string"] * (rng.random() < 0.3)]
        members = [_member(rng, rng.choice(kinds), f"F{number}x{i}") for i in range(rng.randint(2, 9))]
        base = f" : {rng.choice(classes)}" if is_class and classes and rng.random() < 0.5 else ""
        gap = rng.choice(("\n    ", "\n    ", "\n\n\t", " "))
        text += f"{'class' if is_class else 'struct'} T{number}{base}\n{{{gap}{gap.join(members)}{gap}}}\n"
        (classes if is_class else structs).append(f"T{number}")
    return text.replace("\n", rng.choice(("\n", "\r\n")))


def _disagreements(platform: runtimes.Platform, source: Path, advice: list[dict[str, Any]],
                   classes: set[str]) -> list[str]:
    side = source.stem
    assembly = source.with_name(f"{side}-{platform.name}.dll")
    runtimes.compile_csharp(platform, [source], assembly, ["-target:library"])
    answers = probe.measure(platform, assembly)
    wrong = []
    for entry in advice:
        promised = next(size[side] for size in entry["sizes"]
                        if (size["runtime"], size["target"]) == (platform.runtime, platform.rid))
        measured = answers[entry["type"]].get("heapSize" if entry["type"] in classes else "size")
        if measured != promised:
            wrong.append(f"{entry['type']} {side}: promised {promised}, measured {measured}")
    return wrong


def _force_new_orders(source: Path, types: str, platforms: list[runtimes.Platform]) -> list[dict[str, Any]]:
    command = [_PROGRAM, "optimize", str(source), "--type", types, "--force", "--write", "--format", "json",
               "--target", ",".join({platform.rid for platform in platforms}),
               "--runtime", ",".join({platform.runtime for platform in platforms})]
    return list(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["types"])


def _output_of(platform: runtimes.Platform, source: Path) -> set[str]:
    program = source.with_suffix(".dll")
    runtimes.compile_csharp(platform, [source], program, ["-target:exe"])
    command, environment = runtimes.command(platform, program)
    return set(subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout.splitlines())


def _orders_are_observed(platform: runtimes.Platform, work: Path) -> bool:
    """Confirms that each program which the guards are tested on really depends on the order of its struct."""
    source = work / _OBSERVED.name
    source.write_bytes(_OBSERVED.read_bytes())
    before = _output_of(platform, source)
    _force_new_orders(source, "*.S", [platform])
    same = before & _output_of(platform, source)
    print(f"{len(before) - len(same)} of {len(before)} guarded programs print something else", *same, sep="\n  ")
    return bool(before) and not same


def check(options: argparse.Namespace, work: Path) -> bool:
    platforms = [runtimes.find(name) for name in options.platforms]
    before, after = work / "before.cs", work / "after.cs"
    text = random_program(random.Random(options.seed), options.count)
    for source in (before, after):
        source.write_bytes(text.encode())
    types = _force_new_orders(after, "T*", platforms)
    advice = [entry for entry in types if entry["verdict"] in ("reordered", "follows")]
    classes = {line.split()[1] for line in text.splitlines() if line.startswith("class ")}
    print(f"seed {options.seed}: {len(advice)} of {len(types)} types shrink")
    is_right = bool(advice)
    for platform in platforms:
        wrong = [line for source in (before, after) for line in _disagreements(platform, source, advice, classes)]
        print(f"{platform.name}: {len(wrong)} disagreements", *wrong[:20], sep="\n  ")
        is_right = is_right and not wrong
        if platform.name == "net10.0-linux-x64":
            is_right = _orders_are_observed(platform, work) and is_right
    return is_right
