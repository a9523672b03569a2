"""Builds one assembly, and one C library for each target, and makes the calls on the real runtimes."""

import shutil
import subprocess
from pathlib import Path

import runtimes

from . import bodies, declarations, forms, slots
from .pairs import Pair

_HERE = Path(__file__).resolve().parent
TRIPLES = {
    "linux-x64": "x86_64-linux-gnu",
    "linux-arm64": "aarch64-linux-gnu",
    "linux-arm": "armv7-linux-gnueabihf",
    "win-x64": "x86_64-pc-windows-msvc",
    "win-x86": "i686-pc-windows-msvc",
}
_HARNESS_EXPORTS = "give see see_real excuse block begin_pair next_round on_fault com_object shared,DATA".split()


def platform_of(target: str) -> runtimes.Platform:
    return runtimes.find(f"{'net8.0' if target == 'linux-arm' else 'net10.0'}-{target}")


def write_declarations(pairs: list[Pair], folder: Path) -> tuple[Path, Path]:
    paths = folder / "pairs.h", folder / "Pairs.cs"
    for path, text in zip(paths, declarations.sources(pairs)):
        path.write_text(text)
    return paths


def _generators() -> list[Path]:
    """The SDK's source generators for LibraryImport and COM."""
    packs = Path(shutil.which("dotnet") or "").resolve().parent / "packs/Microsoft.NETCore.App.Ref"
    folders = sorted(packs.glob("10.*/analyzers/dotnet/cs"))[-1:]
    names = ("LibraryImportGenerator", "ComInterfaceGenerator", "SourceGeneration")
    return [folder / f"Microsoft.Interop.{name}.dll" for folder in folders for name in names]


class RealCalls:
    def __init__(self, pairs: list[Pair], work: Path):
        self.pairs = pairs
        self.work = work
        self.bodies = [bodies.Bodies(pair) for pair in pairs]
        (work / "pairs.c").write_text(bodies.C_START + "".join(body.c for body in self.bodies))
        (work / "Runs.cs").write_text(bodies.CS_START + "".join(body.cs for body in self.bodies))
        sources = [write_declarations(pairs, work)[1], work / "Runs.cs", _HERE / "Harness.cs"]
        # What is compiled for the oldest runtime runs on all of them.
        options = ["-target:exe", "-optimize", "-skipanalyzers", *(f"-analyzer:{path}" for path in _generators())]
        oldest = "linux-arm" if "linux-arm" in forms.targets_of(pairs[0].form) else "linux-x64"
        runtimes.compile_csharp(platform_of(oldest), sources, work / "Calls.dll", options)

    def _build_library(self, target: str, folder: Path) -> None:
        # Optimized code relies on what the ABI promises, such as an argument's extension, and leaves the rest undone.
        flags = [f"--target={TRIPLES[target]}", "-O1", "-ffreestanding", "-fno-optimize-sibling-calls", "-w"]
        flags += ["-mno-stack-arg-probe"] if target.startswith("win-") else ["-fPIC"]
        sources = [str(self.work / "pairs.c"), str(_HERE / "harness.c"), str(_HERE / "com_object.c")]
        subprocess.run(["clang-19", *flags, f"-I{_HERE}", "-c", *sources], cwd=folder, check=True)
        link = ["ld.lld-19", "-shared", "-Bsymbolic", "-o", "libpairs.so"]
        if target.startswith("win-"):
            # These names are exported without the decoration of stdcall, as those of Windows itself are.
            exports = _HARNESS_EXPORTS + [f"p{pair.index}_call" for pair in self.pairs]
            (folder / "exports").write_text("".join(f"/export:{name}\n" for name in exports))
            link = ["lld-link-19", "/dll", "/noentry", "/nodefaultlib", "/out:pairs.dll", "@exports"]
        subprocess.run([*link, "pairs.o", "harness.o", "com_object.o"], cwd=folder, check=True)

    def outcomes(self, target: str) -> str:
        """A letter of judge.OUTCOMES for each pair. The file `blamed` names the first wrong value of each."""
        platform, folder = platform_of(target), self.work / target
        folder.mkdir(exist_ok=True)
        self._build_library(target, folder)
        (folder / "table").write_bytes(slots.table([body.slots for body in self.bodies], target))
        command, environment = runtimes.command(platform, Path(shutil.copy(self.work / "Calls.dll", folder)))
        # A thread that crashed in managed code cannot be suspended, as tiering and a collection would need.
        environment |= {"DOTNET_TieredCompilation": "0", "DOTNET_GCgen0size": "4000000"}
        answers = folder / "answers"
        lines: list[str] = []
        while len(lines) < len(self.pairs):
            answers.unlink(missing_ok=True)
            with open(folder / "log", "ab") as log:
                arguments = ["table", answers.name, str(len(lines))]
                subprocess.run([*command, *arguments], env=environment, cwd=folder, stdout=log, stderr=log)
            if not answers.exists():
                raise SystemExit(f"the calls did not start on {platform.name}:\n{(folder / 'log').read_text()}")
            # A pair is blamed for the end of a process only if it was the first to run there.
            lines += answers.read_text().splitlines() or ["c -1"]
        blamed = [(index, int(line[2:])) for index, line in enumerate(lines) if line[0] == "v"]
        (folder / "blamed").write_text("".join(f"{i} {self.bodies[i].slots[slot].place}\n" for i, slot in blamed))
        return "".join(line[0] for line in lines)
