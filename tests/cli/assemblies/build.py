"""Rebuilds the test assemblies from source/, and records in measured.jsonl what the runtime says of their types.

    PYTHONPATH=tests/oracle python3 -B tests/cli/assemblies/build.py
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import probe
import runtimes

HERE = Path(__file__).resolve().parent
PLATFORM = runtimes.find("net10.0-linux-x64")
MEASURED = ("il/Sample.dll", "readytorun/Derived.dll", "composite/Derived.dll")


def compile_library(output: Path, *options: str) -> None:
    output.parent.mkdir(exist_ok=True)
    fixed = ["-target:library", "-optimize", "-deterministic"]
    runtimes.compile_csharp(PLATFORM, [HERE / f"source/{output.stem}.cs"], output, [*fixed, *options])


def precompile(inputs: list[Path], output: Path, *options: str) -> None:
    tools = runtimes.cached_package("microsoft.netcore.app.crossgen2.linux-x64", PLATFORM.version) / "tools"
    (tools / "crossgen2").chmod(0o755)
    output.parent.mkdir(exist_ok=True)
    references = ["-r", f"{runtimes.framework_folder(PLATFORM)}/*.dll", "-r", f"{HERE}/il/Parts.dll"]
    subprocess.run([tools / "crossgen2", *inputs, "-o", output, *references, *options], check=True)


def build_backport(work: Path) -> None:
    # The standard public key of ECMA-335 marks an assembly as one of the framework's.
    (work / "ecma.snk").write_bytes(bytes(8) + b"\x04" + bytes(7))
    package = HERE / "backport/System.Text.Json.dll"
    compile_library(package, "-publicsign", f"-keyfile:{work}/ecma.snk")
    compile_library(HERE / "backport/UsesBackport.dll", f"-r:Package={package}")


def build(work: Path) -> None:
    sdk = Path(shutil.which("dotnet") or "").resolve().parent
    analyzers = max(sdk.glob("packs/Microsoft.NETCore.App.Ref/10.*/analyzers/dotnet/cs"))
    # These generate the code behind [GeneratedComInterface] and [LibraryImport].
    generators = [f"-a:{path}" for path in analyzers.glob("Microsoft.Interop.[CLS]*.dll")]
    parts = HERE / "il/Parts.dll"

    compile_library(parts)
    compile_library(HERE / "reference/Parts.dll", "-refonly")
    compile_library(work / "Facade.dll")
    compile_library(HERE / "il/Facade.dll", "-define:FORWARDS", f"-r:{parts}")
    compile_library(HERE / "il/Sample.dll", f"-r:{parts}", f"-r:Facade={work}/Facade.dll", *generators)
    compile_library(HERE / "il/Deep.dll")
    compile_library(HERE / "il/Interop.dll", *generators)
    compile_library(HERE / "x64/Derived.dll", f"-r:{parts}", "-platform:x64")

    compile_library(work / "Derived.dll", f"-r:{parts}")
    precompile([work / "Derived.dll"], HERE / "readytorun/Derived.dll")
    precompile([work / "Derived.dll", parts], work / "composite/All.dll", "--composite")
    shutil.copytree(work / "composite", HERE / "composite", dirs_exist_ok=True)


def build_projects(work: Path) -> None:
    """Builds the projects in built/ as on another machine, and keeps what the compiler read and wrote in obj/."""
    copy = shutil.copytree(HERE / "built", work / "built", ignore=shutil.ignore_patterns("obj"))
    for name in ("Site", "Game", "Linter"):
        options = [f"-p:PathMap={copy}=/ci", "-p:NoWarn=CS0169%3BCS0649%3BCS0282", "--disable-build-servers"]
        subprocess.run(["dotnet", "build", copy / name, "-v:q", *options], check=True)
    for path in [*copy.glob("*/obj/Debug/net10.0/*"), *copy.glob("Limits/obj/Debug/net10.0/ref/*")]:
        if path.suffix in (".dll", ".pdb", ".cs"):
            kept = HERE / "built" / path.relative_to(copy)
            kept.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, kept)


def measure(name: str, work: Path) -> dict[str, probe.Answer]:
    folder = work / "run" / Path(name).parent
    shutil.copytree(HERE / "il", folder)
    shutil.copytree((HERE / name).parent, folder, dirs_exist_ok=True)
    return probe.measure(PLATFORM, work / "run" / name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch))
        build_backport(Path(scratch))
        build_projects(Path(scratch))
        lines = [
            json.dumps({"assembly": name, "type": type_name, **answer}) + "\n"
            for name in MEASURED
            for type_name, answer in measure(name, Path(scratch)).items()
        ]
    (HERE / "measured.jsonl").write_text("".join(lines))
