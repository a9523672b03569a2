"""Compares clrlayout's answers for a player's assemblies with the C++ that IL2CPP wrote for them.

    ./dev oracle il2cpp Library/Bee/artifacts/WebGL/il2cppOutput/cpp Library/Bee/artifacts/WebGL/ManagedStripped

The assemblies must lie inside their Unity project, which tells the version. clrlayout sees only them, and Clang only
the C++. A type is paired with its struct by its name and the names of its fields, in any order. The C++ is the same for
every target, so each target can be tried with any player.
"""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path

import compare
from compare import Entry
from il2cpp import generated
from il2cpp.generated import TWIN, Generated, Measured

# A type's name and the names of its own fields, as C++ spells them.
Key = tuple[str, frozenset[str]]
# The native form of these is built into IL2CPP, and is not their struct. Only their managed layout is compared.
_BUILT_IN = ("System.String", "System.Boolean", "System.Char", "System.Enum", "System.ValueType")


def _mangled(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]", lambda match: f"U{ord(match[0]):X}", name)


class Pairing:
    def __init__(self, code: Generated) -> None:
        members = [member for struct in code.structs.values() for member in struct.fields]
        self._has_indexes = all(re.search(r"_\d+$", member) for member in members)
        self._structs: dict[Key, list[str]] = defaultdict(list)
        for name, struct in code.structs.items():
            if not name.endswith(TWIN):
                self._structs[name.rpartition("_t")[0], frozenset(map(self.field_name, struct.fields))].append(name)

    def field_name(self, member: str) -> str:
        """Before 2022.3, a member's name ends in the field's index."""
        return member.rpartition("_")[0] if self._has_indexes else member

    def pair(self, entries: list[Entry]) -> dict[str, Entry]:
        """Gives the entries that have a layout and exactly one struct, by that struct's name."""
        by_key: dict[Key, list[Entry]] = defaultdict(list)
        for entry in entries:
            if entry["managed"]:
                own = frozenset(_mangled(each["name"]) for each in _own_fields(entry, "managed"))
                by_key[_mangled(re.split(r"[.+](?![^<]*>)", entry["type"])[-1]), own].append(entry)
        return {self._structs[key][0]: found[0]
                for key, found in by_key.items() if len(found) == len(self._structs[key]) == 1}


def _own_fields(entry: Entry, view: str) -> list[Entry]:
    return [each for each in entry[view]["fields"] if "declaredIn" not in each]


def _differences(entry: Entry, view: str, real: Measured, header: int, pairing: Pairing) -> list[str]:
    ours = {_mangled(each["name"]): each["offset"] for each in _own_fields(entry, view)}
    ours |= {"the size": entry[view]["size"], "the alignment": entry[view]["alignment"]}
    theirs = {pairing.field_name(member): offset - header for member, offset in real.offsets.items()}
    theirs |= {"the size": real.size - header, "the alignment": real.alignment}
    if header:
        ours["the heap size"], theirs["the heap size"] = entry[view]["heapSize"], real.size
    return [f"{view}: {key} is {value}, and we say {ours.get(key)}"
            for key, value in theirs.items() if ours.get(key) != value]


def _judge(code: Generated, pairing: Pairing, entries: list[Entry], target: str, work: Path) -> bool:
    paired = pairing.pair(entries)
    twins = [name + TWIN for name in paired if name + TWIN in code.structs]
    real = generated.measure(code, [*paired, *twins], target, work)
    word = 4 if target in ("win-x86", "android-arm", "browser-wasm") else 8
    counts = Counter("unresolved" if entry["managed"] is None else "laid out" for entry in entries)
    for name, entry in paired.items():
        wrong = _differences(entry, "managed", real[name], 2 * word if entry["kind"] == "class" else 0, pairing)
        native_size = code.native_sizes.get(name)
        if entry["type"] in _BUILT_IN:
            pass
        elif "marshaledUnknown" in entry:
            counts["unpredicted"] += 1
        elif native_size is not None and (native_size != "-1") != bool(entry["marshaled"]):
            wrong.append(f"the native size is {native_size}, and we say the opposite")
        elif entry["marshaled"]:
            counts["marshaled"] += 1
            counts["twins"] += name + TWIN in real
            wrong += _differences(entry, "marshaled", real.get(name + TWIN, real[name]), 0, pairing)
        if wrong:
            counts["wrong"] += 1
            print(f"{entry['type']}: {'; '.join(wrong)}")
    print(f"{target}: {len(paired)} compared, {counts['wrong']} disagree; {counts['marshaled']} marshaled layouts, "
          f"of which {counts['twins']} twins, and {counts['unpredicted']} not predicted; "
          f"{counts['unresolved']} unresolved, {counts['laid out'] - len(paired)} without a struct of their own",
          flush=True)
    return bool(paired) and not counts["wrong"]


def _run(options: argparse.Namespace, work: Path) -> bool:
    code = generated.read(options.cpp)
    pairing = Pairing(code)
    assemblies = [str(path) for path in sorted(options.assemblies.glob("*.dll"))]
    agrees = True
    for target in options.target or generated.TRIPLES:
        entries = compare.run_clrlayout(["show", *assemblies, "--runtime", "il2cpp", "--target", target])["layouts"]
        agrees &= _judge(code, pairing, entries, target, work)
    return agrees


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.description = __doc__
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.set_defaults(job=_run)
    parser.add_argument("cpp", type=Path, help="the folder of the generated C++")
    parser.add_argument("assemblies", type=Path, help="the folder of the assemblies that it was generated from")
    parser.add_argument("--target", action="append", choices=generated.TRIPLES, help="all of them by default")
