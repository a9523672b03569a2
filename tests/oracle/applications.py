"""Holds what clrlayout says of a project, before and after `dotnet build`, to the assembly that the build makes."""

import argparse
import json
import re
import shutil
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import compare
from compare import Entry

_DOTNET_OPTIONS = ["-p:EnableWindowsTargeting=true", "-p:NuGetAudit=false", "-m:1", "-nodeReuse:false"]
# The layouts of one type, by target.
Layouts = dict[str, Entry]


@dataclass
class Output:
    project: Path
    framework: str
    assembly: Path


def _properties(project: Path, *options: str) -> dict[str, str]:
    wanted = "-getProperty:TargetPath,TargetFramework,TargetFrameworks"
    run = subprocess.run(["dotnet", "msbuild", project, wanted, *_DOTNET_OPTIONS, *options], capture_output=True)
    return dict(json.loads(run.stdout)["Properties"]) if run.returncode == 0 else {}


def _outputs(folder: Path) -> list[Output]:
    """Asks MSBuild where each project's assemblies are. Only those for .NET 6 and later count."""
    outputs = []
    for project in sorted(folder.rglob("*.csproj")):
        outer = _properties(project)
        for framework in (outer.get("TargetFramework") or outer.get("TargetFrameworks") or "").split(";"):
            inner = outer if outer.get("TargetFramework") else _properties(project, f"-p:TargetFramework={framework}")
            assembly = Path(inner.get("TargetPath", ""))
            if re.match(r"net([6-9]|\d\d)\.0", framework) and assembly.is_file():
                outputs.append(Output(project.relative_to(folder), framework, assembly))
    return outputs


def _read(arguments: list[str], framework: str) -> dict[str, Layouts]:
    targets = ["win-x64", "win-x86"] if "-windows" in framework else ["linux-x64", "linux-arm"]
    types: dict[str, Layouts] = {}
    # `show` refuses an input without types.
    if not compare.run_clrlayout(["list", *arguments])["types"]:
        return types
    for target, entries in compare.show(arguments, framework.partition("-")[0], targets).items():
        for name, entry in entries.items():
            # The compiler puts a hash of the file's path into the name of a file-local type.
            types.setdefault(re.sub(r">F[0-9A-F]+__", ">F__", name), {})[target] = entry
    return types


def _numbers(entry: Entry) -> list[object]:
    """Lists all that a layout claims. Fields go by position, since two readers may name hidden ones differently."""
    numbers: list[object] = [entry.get("blittable"), entry.get("error", {}).get("kind")]
    for view in (entry["managed"], entry["marshaled"]):
        fields = view and [(field["offset"], field["size"]) for field in view["fields"]]
        numbers.append(view and (view["size"], view.get("heapSize"), view.get("alignment"), fields))
    return numbers


def _is_answered(layouts: Layouts) -> bool:
    return bool(layouts) and all(entry.get("error", {}).get("kind") != "unresolved" for entry in layouts.values())


def _judge(truth: Layouts, ours: Layouts) -> str:
    if not _is_answered(truth):
        return "unchecked" if _is_answered(ours) else "unanswered"
    for target, entry in ours.items():
        if _is_answered({target: entry}):
            if target in truth and _numbers(entry) != _numbers(truth[target]):
                return "wrong"
        elif least := entry["error"].get("leastSize"):
            managed = truth[target]["managed"]
            if managed and least > (managed["heapSize"] if entry["kind"] == "class" else managed["size"]):
                return "wrong"
    return "right" if _is_answered(ours) else "unanswered"


def _build_copy(folder: Path, work: Path) -> Path:
    copy = Path(shutil.copytree(folder, work / folder.name, symlinks=True))
    for project in sorted(copy.rglob("*.csproj")):
        if subprocess.run(["dotnet", "build", project, *_DOTNET_OPTIONS], capture_output=True).returncode != 0:
            print(f"{project.relative_to(copy)} does not build here, and is left out")
    return copy


def check(options: argparse.Namespace, work: Path) -> bool:
    folder = Path(options.folder).resolve()
    built = Path(options.built).resolve() if options.built else _build_copy(folder, work)
    stages: dict[str, tuple[Path, list[str]]] = {
        "unbuilt": (folder, []), "restored": (built, ["--source-only"]), "built": (built, [])
    }
    tallies: dict[str, Counter[str]] = {stage: Counter() for stage in stages}
    for output in _outputs(built):
        truth = _read([str(output.assembly)], output.framework)
        for stage, (root, given) in stages.items():
            ours = _read([str(root / output.project), *given], output.framework)
            for name in sorted(truth.keys() | ours.keys()):
                verdict = _judge(truth[name], ours.get(name, {})) if name in truth else "wrong"
                tallies[stage][verdict] += 1
                if verdict in ("wrong", "unchecked") or (verdict != "right" and (stage == "built" or options.all)):
                    error = next(iter(ours.get(name, {}).values()), {"error": {"message": "not listed"}}).get("error")
                    print(f"{stage}: {verdict}: {name}" + (f": {error['message']}" if error else ""))
    for stage, tally in tallies.items():
        counts = ", ".join(f"{tally[verdict]} {verdict}" for verdict in ("right", "wrong", "unanswered", "unchecked"))
        print(f"{folder.name}, {stage}: {tally.total()} types, {counts}")
    return tallies["built"].total() > 0 and not any(tally["wrong"] for tally in tallies.values())


def _template_names() -> list[str]:
    table = subprocess.check_output(["dotnet", "new", "list", "--language", "C#", "--type", "project"], text=True)
    rows = table.partition("--\n")[2].splitlines()
    return [re.split(r"\s{2,}", row)[1].partition(",")[0] for row in rows if row.strip()]


def check_templates(options: argparse.Namespace, work: Path) -> bool:
    """Each of the SDK's templates, once built, must be listed without an error and checked without a warning."""
    passes = True
    for name in options.names or _template_names():
        # A project may not have the name of a package that it uses, such as xunit.
        folder = work / f"Sample_{name}".replace("-", "_")
        subprocess.run(["dotnet", "new", name, "--no-restore", "-o", folder], check=True, capture_output=True)
        if subprocess.run(["dotnet", "build", folder, *_DOTNET_OPTIONS], capture_output=True).returncode != 0:
            print(f"{name}: does not build here")
            continue
        for command in (["list"], ["check", "--fail-on-warnings"]):
            run = subprocess.run([*compare.clrlayout_command(), *command], cwd=folder, capture_output=True, text=True)
            print(f"{name}: {command[0]} ends with {run.returncode}", flush=True)
            if run.returncode != 0:
                print(run.stdout + run.stderr)
                passes = False
    return passes


def add_to(command: argparse.ArgumentParser) -> None:
    command.set_defaults(job=check)
    command.add_argument("folder", help="a folder with projects, which is not changed")
    command.add_argument("--built", metavar="COPY", help="a copy that has been built already")
    command.add_argument("--all", action="store_true", help="also name the types that need the build")
