"""Compares the symbols, files and referenced builds that clrlayout gives a project with those of the real MSBuild.

    ./dev oracle msbuild fresh --count 300     new random projects
    ./dev oracle msbuild folder DIR...         a copy of every project in each folder; this runs the projects' targets
    ./dev oracle msbuild record                record the answers that unit/project replays
    ./dev oracle msbuild properties            list the SDK's properties that the stand-ins leave out

unit/project makes the comparison, and is looked for beside clrlayout's own program.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
from dataclasses import asdict
from pathlib import Path
from typing import Any

from msbuild import real, sdk_properties
from msbuild.generate import Case, generate

_ROOT = Path(__file__).parents[3]
_CASES = _ROOT / "tests/conformance/msbuild"
_RECORDED_SEEDS = range(40)
_RELEASE = {"Configuration": "Release"}
_WRITTEN_RUNS: dict[str, list[tuple[str, dict[str, str]]]] = {
    "debug-config": [("Lib.csproj", {}), ("Lib.csproj", _RELEASE)],
    "ref-windows-tfm": [("app/app.csproj", {})],
    "rid-reference": [("app/app.csproj", {}), ("app/app.csproj", {"RuntimeIdentifier": "linux-x64"})],
    "props-config": [("p.csproj", {}), ("p.csproj", {"Configuration": "Debug"})],
    "sln-mapping": [("s.sln", {}), ("f.slnf", {}), ("x.slnx", {}), ("x.slnx", {"Platform": "x86"}), ("p.csproj", {})],
    "file-app": [("app.cs", {}), ("app.cs", _RELEASE), ("app2.cs", {}), ("web.cs", {})],
}


def _ask(cases: dict[str, Case], work: Path) -> tuple[list[dict[str, Any]], list[str]]:
    """Builds cases that lie in the folders of their names, and gives them with MSBuild's answers, and its errors."""
    runs = [real.Run(work / name / path, given) for name, case in cases.items() for path, given in case.runs]
    answers, errors = real.build(runs, work)
    described = []
    for name, case in cases.items():
        own = []
        for path, given in case.runs:
            compilations = [asdict(each) for each in answers.pop(0)]
            for each in compilations:
                each["project"] = os.path.relpath(each["project"], work / name).replace(".cs.csproj", ".cs")
                each["sources"] = [os.path.relpath(source, work / name) for source in each["sources"]]
                each["symbols"] = " ".join(each["symbols"])
            own.append({"path": path, "properties": given, "compilations": compilations})
        described.append({"name": name, "hasUnknowns": case.has_unknowns, "files": case.files, "runs": own})
    return described, errors


def _write_generated(seeds: range, work: Path) -> dict[str, Case]:
    cases = {f"seed{seed}": generate(seed) for seed in seeds}
    for name, case in cases.items():
        for path, text in case.files.items():
            (work / name / path).parent.mkdir(parents=True, exist_ok=True)
            (work / name / path).write_text(text, newline="")
    return cases


def _save(cases: list[dict[str, Any]], path: Path) -> None:
    lines = ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases)
    path.write_text(f'{{"sdk":"{real.sdk_version()}","cases":[\n{lines}\n]}}\n')


def _compare(cases: list[dict[str, Any]], errors: list[str], work: Path) -> bool:
    _save(cases, work / "answers.json")
    # One cause usually stops many projects.
    for error in {match[0]: error for error in errors if (match := re.search(r"error \w*", error))}.values():
        print("MSBuild:", error[:240])
    program = Path(os.environ.get("CLRLAYOUT", _ROOT / "build/bin/clrlayout")).with_name("unit_project")
    environment = {**os.environ, "CLRLAYOUT_MSBUILD_ANSWERS": str(work / "answers.json")}
    command = [str(program), "--gtest_filter=MsBuild.Agrees*", "--gtest_brief=1"]
    return subprocess.run(command, env=environment, check=False).returncode == 0


def _fresh(options: argparse.Namespace, work: Path) -> bool:
    print(f"seed {options.seed}", flush=True)
    work = options.keep or work
    return _compare(*_ask(_write_generated(range(options.seed, options.seed + options.count), work), work), work)


def _folder(options: argparse.Namespace, work: Path) -> bool:
    work = options.keep or work
    cases = {}
    for folder in options.folders:
        copy = work / folder.resolve().name
        shutil.copytree(folder, copy, symlinks=True, ignore=shutil.ignore_patterns(".git", "obj"))
        projects = sorted(str(path.relative_to(copy)) for path in copy.rglob("*.csproj"))
        given = {"Configuration": options.configuration} if options.configuration else {}
        cases[copy.name] = Case(runs=[(project, given) for project in projects], has_unknowns=True)
    described, errors = _ask(cases, work)
    for case in described:
        case["folder"] = str(work / case["name"])
    return _compare(described, errors, work)


def _record(_: argparse.Namespace, work: Path) -> bool:
    cases = {}
    for folder in sorted(path for path in _CASES.iterdir() if path.is_dir()):
        shutil.copytree(folder, work / folder.name)
        runs = _WRITTEN_RUNS.get(folder.name, [("p.csproj", {})])
        cases[folder.name] = Case(runs=runs, has_unknowns=folder.name in ("conds", "late"))
    described, errors = _ask(cases | _write_generated(_RECORDED_SEEDS, work), work)
    # Chance makes some projects that MSBuild refuses.
    described = [case for case in described if case["name"] in cases or case["runs"][0]["compilations"]]
    for case in described:
        if case["name"] in cases:
            case["copyOf"] = str((_CASES / case["name"]).relative_to(_ROOT))
    _save(described, _CASES / "answers.json")
    return _compare(described, errors, work)


def _properties(_: argparse.Namespace, work: Path) -> bool:
    sdk_properties.write(work)
    return True


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.description = __doc__
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    commands = parser.add_subparsers(required=True)
    for name, job in (("fresh", _fresh), ("folder", _folder), ("record", _record), ("properties", _properties)):
        command = commands.add_parser(name)
        command.set_defaults(job=job)
        if job in (_fresh, _folder):
            command.add_argument(
                "--keep", type=lambda path: Path(path).resolve(), help="a new folder to work in, and to keep"
            )
        if job is _fresh:
            command.add_argument("--count", type=int, default=100, help="how many random cases (100)")
            command.add_argument("--seed", type=int, default=random.randrange(1 << 30), help="a new one by default")
        if job is _folder:
            command.add_argument("folders", nargs="+", type=Path, metavar="DIR")
            command.add_argument("-c", "--configuration")
