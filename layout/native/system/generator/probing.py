"""Runs system_probe, and leaves out of its answers what is no fact of the system."""

import json
import re
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from system import Configuration, Omission, System

COMPILER_FILE = "<compiler>"


@dataclass(frozen=True)
class Fact:
    kind: str
    key: str
    text: str
    needs: tuple[str, ...]
    file: str
    # A mask of the sources that show it.
    sources: int


@dataclass
class Probed:
    """What each of some sources shows in one configuration."""

    errors: list[str]
    facts: list[Fact]

    def compiled(self) -> int:
        return sum(1 << index for index, error in enumerate(self.errors) if not error)


def run_probe(program: Path, arguments: list[str], folders: list[Path], sources: list[str],
              ignored: list[str]) -> Probed:
    search = [f"-idirafter{folder}" for folder in folders]
    request = json.dumps({"sources": sources, "ignored": ignored})
    command = [str(program), *arguments, "-nostdlibinc", *search]
    answer = json.loads(subprocess.run(command, input=request, stdout=subprocess.PIPE, text=True, check=True).stdout)
    facts = [
        Fact(kind, key, text, tuple(needs), file, int(sources, 16))
        for kind, key, text, needs, file, sources in answer["facts"]
    ]
    return Probed(answer["errors"], facts)


def without(omission: Omission, facts: list[Fact], sources: list[str]) -> list[Fact]:
    keeping = sum(1 << i for i, source in enumerate(sources) if any(f"<{name}>" in source for name in omission.kept_by))
    omitted = set(omission.keys)
    # A pointer to a struct would declare its tag again.
    tags = re.compile("|".join(rf"{key.removeprefix('tag ')}\b" for key in omitted if key.startswith("tag ")) or "$^")
    kept = []
    for fact in facts:
        if fact.key in omitted or not omitted.isdisjoint(fact.needs) or tags.search(fact.text):
            omitted.add(fact.key)
            fact = replace(fact, sources=fact.sources & keeping)
        if fact.sources:
            kept.append(fact)
    return kept


def probe_real(program: Path, system: System, configuration: Configuration, sources: list[str],
               more: list[str]) -> Probed:
    probed = run_probe(program, configuration.arguments + more, configuration.folders, sources, system.ignored_prefixes)
    keys = {fact.key for fact in probed.facts}
    empty = re.compile(system.empty_macros)
    facts = []
    for fact in probed.facts:
        if fact.key.startswith("#") and empty.match(fact.text):
            fact = replace(fact, kind="define", text=fact.key[1:] + "(...)")
        # glibc declares each function of <math.h> a second time, and COM each method, for their own use.
        is_twin = fact.key.startswith("__") and fact.key[2:] in keys and "mathcalls" in fact.file
        is_stub = fact.key.endswith(("_Proxy", "_Stub")) and fact.text.endswith(");") and "typedef" not in fact.text
        if not is_twin and not is_stub:
            facts.append(fact)
    for omission in system.omissions:
        facts = without(omission, facts, sources)
    return Probed(probed.errors, facts)
