"""Holds an export to Clang: compiles it, measures it in a real runtime, and checks what it admits it cannot express."""

import json
import subprocess
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import probe
import recording
import runtimes
from runtimes import Platform

from .clang_types import Shape
from .differences import Comparer, Measured
from .exported import Export
from .limits import Neighbours, is_about, true_limit

_PROBE = Path(__file__).resolve().parent / "ExportProbe.cs"
# A missing comment is no fault, since C may have none.
_STRICT = ["-warn:9999", "-warnaserror", "-nullable:enable", "-nowarn:1591", "-checked"]


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    failures: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def measure(platform: Platform, exports: list[Export], folder: Path) -> list[Measured]:
    """Compiles the exports into one assembly, without a warning, and describes its types in one process."""
    folder.mkdir(exist_ok=True)
    sources = [folder / f"{export.namespace}.cs" for export in exports]
    for path, export in zip(sources, exports):
        path.write_text(export.source, encoding="utf-8")
        path.with_suffix(".log").write_text(export.log, encoding="utf-8")
    assembly, answers = folder / "Exported.dll", folder / "answers"
    try:
        runtimes.compile_csharp(platform, sources, assembly, ["-target:library", f"-doc:{folder}/doc.xml", *_STRICT])
    except subprocess.CalledProcessError:
        raise SystemExit(f"the export does not compile cleanly for {platform.name}") from None
    symbols = [f"-define:{symbol}" for symbol in recording.symbols_of(platform.runtime)]
    command, environment = runtimes.command(platform, probe.build(platform, _PROBE, symbols))
    command += [runtimes.native_path(platform, path) for path in (assembly, answers)]
    with open(folder / "log", "wb") as log:
        if subprocess.run(command, env=environment, stdout=log, stderr=log).returncode != 0:
            raise SystemExit(f"the probe failed on {platform.name}:\n{(folder / 'log').read_text()}")
    return [json.loads(line) for line in answers.read_text().splitlines()]


class Judge:
    def __init__(self, types: list[Measured], platform: Platform):
        self._types = types
        self._by_name = {measured["name"]: measured for measured in types}
        self._platform = platform

    def _is_padded(self, measured: Measured) -> bool:
        fields = [member for member in measured.get("members", []) if not member.get("isAddress")]
        is_filler = any(not each["isPublic"] and each["name"].startswith(("_align", "_pad")) for each in fields)
        return is_filler or any(self._is_padded(self._types[each["type"]]) for each in fields)

    def judge(self, export: Export, shapes: dict[str, Shape], texts: dict[str, str], tally: Tally) -> None:
        comparer = Comparer(self._types, self._platform)
        groups, admissions = export.groups(self._platform.rid), export.admissions(self._platform.rid)
        declared = {name: self._by_name.get(groups.get(name, f"{export.namespace}.{name}")) for name in shapes}
        padded = {shapes[name] for name, found in declared.items() if found and self._is_padded(found)}
        neighbours = Neighbours({shapes[name] for name in groups if name in shapes}, padded)
        for name, shape in shapes.items():
            found = declared[name]
            differences = list(comparer.of_declaration(shape, found)) if found else [("missing type", "is missing")]
            reasons = [reason for reason in admissions[name] if is_about(reason, shape)]
            limits = {reason: true_limit(reason, shape, neighbours) for reason in reasons}
            true = [limit for limit in limits.values() if limit]
            failures = [each for each in differences if not any(limit.excuses(each) for limit in true)]
            failures += [("false reason", f"has: {reason}") for reason, limit in limits.items() if not limit]
            tally.counts.update(["types", "wrong" if failures else "inexpressible" if true else "exact"])
            tally.counts.update({f"with {limit.name}" for limit in true})
            tally.counts["split"] += name in groups
            for kind, details in dict(failures).items():
                tally.failures[kind].append(f"{export.namespace}.{name} {details}\n{texts.get(name, '')}")
        tally.counts.update({"members": comparer.members, "bit-fields": comparer.bit_fields})
        tally.counts["enumerators"] += comparer.enumerators
