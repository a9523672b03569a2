"""Builds the probe for an assembly with NativeAOT's compiler, `ilc`."""

import hashlib
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import runtimes
from native_aot import emitted
from runtimes import Platform

_HERE = Path(__file__).resolve().parent
_HOST = "net10.0-linux-x64"
_INITIALISED = ("CoreLib", "StackTraceMetadata", "TypeLoader", "Reflection.Execution")
PROGRAM_OPTIONS = [
    "--directpinvoke:libSystem.Native",
    "--generateunmanagedentrypoints:System.Private.CoreLib",
    *(f"--initassembly:System.Private.{name}" for name in _INITIALISED),
]
_FEATURES = {
    "System.Globalization.Invariant": "true",
    "System.Diagnostics.Tracing.EventSource.IsSupported": "false",
    "System.Resources.UseSystemResourceKeys": "true",
    "System.Diagnostics.Debugger.IsSupported": "false",
}
# In seconds and bytes. On some types that contain themselves, the compiler would go on until memory runs out.
_PATIENCE = 240
_MEMORY = 3 << 30
_LIBRARIES = """Runtime.WorkstationGC eventpipe-disabled Runtime.VxsortDisabled standalonegc-disabled aotminipal
    stdc++compat System.Native System.Globalization.Native""".split()


def _build(platform: Platform, source: Path, libraries: list[Path]) -> Path:
    digest = hashlib.sha256(source.read_bytes()).hexdigest()[:12]
    program = runtimes.CACHE / "probes" / f"{platform.name}@{platform.version}-{digest}" / f"{source.stem}.dll"
    if not program.exists():
        program.parent.mkdir(parents=True, exist_ok=True)
        copies = [f"-r:{shutil.copy(library, program.parent)}" for library in libraries]
        runtimes.compile_csharp(platform, [source], program, ["-target:exe", "-optimize", *copies])
    return program


def _rewrite(tool: str, arguments: list[Path | str]) -> str:
    """Runs one of the programs of this folder that edit assemblies, and gives what it prints."""
    host = runtimes.find(_HOST)
    cecil = runtimes.cached_package("mono.cecil", "0.11.6") / "lib/netstandard2.0/Mono.Cecil.dll"
    command, environment = runtimes.command(host, _build(host, _HERE / tool, [cecil]))
    return subprocess.run([*command, *arguments], env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def _libraries_of(platform: Platform) -> list[Path]:
    framework = runtimes.framework_folder(platform)
    core = framework / "System.Private.CoreLib.dll"
    libraries = [path for path in framework.glob("*.dll") if path != core]
    if platform.rid.endswith("64"):
        return [core, *libraries]
    if not (amended := platform.root / core.name).exists():
        _rewrite("AddHelpers.cs", [core, amended])
    return [amended, *libraries]


class CompilerFailure(SystemExit):
    pass


def run_ilc(platform: Platform, program: Path, references: list[Path], options: list[str]) -> Path:
    """Gives the object file, which is beside `program`."""
    ilc = runtimes.cached_package("runtime.linux-x64.microsoft.dotnet.ilcompiler", platform.version) / "tools/ilc"
    system, _, processor = platform.rid.partition("-")
    command = [str(ilc), str(program), f"-o:{program.with_suffix('.o')}", *options]
    command += [f"-r:{path}" for path in [*references, *_libraries_of(platform)]]
    command += [f"--targetos:{system}", f"--targetarch:{processor}", "--parallelism:1"]
    command += ["--resilient", "--scanreflection", "--notrimwarn", "--noaotwarn"]
    for name, value in _FEATURES.items():
        command += [f"--feature:{name}={value}", f"--runtimeknob:{name}={value}"]
    environment = os.environ | {"DOTNET_GCHeapHardLimit": f"{_MEMORY:X}"}
    command = ["timeout", str(_PATIENCE), *command]
    run = subprocess.run(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if run.returncode != 0:
        cause = [line for line in run.stdout.splitlines() if "will always throw" not in line]
        raise CompilerFailure("\n".join([f"ilc ended with status {run.returncode} for {platform.name}:", *cause[:20]]))
    return program.with_suffix(".o")


@dataclass
class CompiledProbe:
    object_file: Path
    # The keys of an answer that do not apply, by the index of the question.
    unanswered: dict[int, list[str]]
    # The indexes of the questions that were not asked, since the compiler crashes on their types.
    crashed: set[int]


def compile_probe(platform: Platform, assembly: Path, questions: list[str], work: Path) -> CompiledProbe:
    """With `--multifile` the compiler leaves the framework out, and gives each method a section of its own."""
    fixed_part = _build(runtimes.find(f"{platform.runtime}-linux-x64"), _HERE / "AotProbe.cs", [])
    probe = work / fixed_part.name

    def add_questions(lines: list[str], unmarshalable: set[int] | None) -> str:
        (work / "questions").write_text("".join(line + "\n" for line in lines))
        framework = runtimes.framework_folder(platform)
        spared = [] if unmarshalable is None else [",".join(map(str, unmarshalable))]
        return _rewrite("AddQuestions.cs", [fixed_part, assembly, framework, work / "questions", probe, *spared])

    def without(tokens: set[str]) -> list[str]:
        """Puts an idle question in the place of those about `tokens`, so that the others keep their indexes."""
        return ["string 1" if line.split()[0] in tokens else line for line in questions]

    types = [line for line in questions if " " not in line]

    def indexes_of(tokens: set[str]) -> set[int]:
        return {index for index, line in enumerate(questions) if line.split()[0] in tokens}

    def compile_in_parts(asked: list[str], unmarshalable: set[int] | None) -> tuple[emitted.Imports, set[str]]:
        """Gives what the imports show, and the types on which the compiler fails. Halving finds those."""
        add_questions(without(set(types) - set(asked)), unmarshalable)
        try:
            object_file = run_ilc(platform, probe, [assembly], ["--multifile"])
            return emitted.read_imports(object_file) if unmarshalable is None else emitted.Imports(), set()
        except CompilerFailure:
            if len(asked) == 1:
                return emitted.Imports(), set(asked)
        middle = len(asked) // 2
        first, second = (compile_in_parts(half, unmarshalable) for half in (asked[:middle], asked[middle:]))
        return first[0] | second[0], first[1] | second[1]

    def compile_whole(unmarshalable: set[int]) -> CompiledProbe:
        lines = add_questions(without(crashing), unmarshalable).splitlines()
        unanswered = {int(index): keys for index, *keys in map(str.split, lines)}
        for index in imports.untried:
            unanswered[index].append("marshaled")
        if platform.is_only_compiled:
            object_file = run_ilc(platform, probe, [], [str(assembly), "--multifile", "-g"])
        else:
            object_file = run_ilc(platform, probe, [assembly], PROGRAM_OPTIONS)
        return CompiledProbe(object_file, unanswered, indexes_of(crashing))

    imports, crashing = compile_in_parts(types, None)
    if crashing:
        print(f"{platform.name}: the compiler crashes on {len(crashing)} types, which are left out", file=sys.stderr)
    try:
        return compile_whole(imports.throwing)
    except CompilerFailure:
        # A type has no marshaled layout either if a call of Marshal.SizeOf for it cannot be compiled.
        _, failing = compile_in_parts([token for token in types if token not in crashing], imports.throwing)
        return compile_whole(imports.throwing | indexes_of(failing))


def link(platform: Platform, object_file: Path) -> Path:
    folder = runtimes.framework_folder(platform)
    libraries = [path for name in _LIBRARIES if (path := folder / f"lib{name}.a").exists()]
    program = object_file.with_suffix("")
    inputs: list[Path | str] = [object_file, folder / "libbootstrapper.o"]
    inputs += ["-Wl,--start-group", *libraries, "-Wl,--end-group"]
    subprocess.run(["gcc", "-o", program, *inputs, "-Wl,--strip-all", "-pthread", "-ldl", "-lm", "-lrt"], check=True)
    return program
