"""Asks the real MSBuild what the compiler is given. One process builds all the projects, up to the compiler."""

import json
import os
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import quoteattr

# The SDK writes these for every project. They hold attributes and usings, and no types.
_SDK_FILE = re.compile(
    r"(^|/)(obj|[\w.]*artifacts)/.*"
    r"(\.(Razor)?AssemblyInfo|\.AssemblyAttributes|\.GlobalUsings\.g|(Embedded|ValidatableType)Attribute)\.cs$"
)


@dataclass
class Run:
    """One `dotnet build` of a project or solution, with its `-p:` options."""

    path: Path
    properties: dict[str, str] = field(default_factory=dict)


@dataclass
class Compilation:
    project: str
    framework: str
    symbols: list[str]
    sources: list[str]
    # The compilations of the referenced projects, as indexes among those of the same run.
    references: list[int]


def dotnet(arguments: list[str], folder: Path, **variables: str) -> str:
    """Runs with few environment variables, since MSBuild makes a property of each."""
    kept = {name: os.environ[name] for name in ("PATH", "HOME", "DOTNET_ROOT", "NUGET_PACKAGES") if name in os.environ}
    environment = {**kept, "DOTNET_NOLOGO": "1", "DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_TieredPGO": "0"}
    done = subprocess.run(
        ["dotnet", *arguments], cwd=folder, env=environment | variables, capture_output=True, text=True, check=False
    )
    return done.stdout + done.stderr


def sdk_version() -> str:
    return dotnet(["--version"], Path.home()).strip()


def _project_of(path: Path) -> Path:
    """For a file-based app, writes down the project that the SDK makes in memory."""
    if path.suffix != ".cs":
        return path
    question = json.dumps({"$type": "GetProject", "EntryPointFileFullPath": str(path)})
    answer = subprocess.run(["dotnet", "run-api"], input=question, capture_output=True, text=True, check=True).stdout
    project = path.with_suffix(".cs.csproj")
    project.write_text(re.sub(r"(?<=<ArtifactsPath>)[^<]*", f"{path}.artifacts", json.loads(answer)["Content"]))
    return project


def _read(folder: Path, count: int) -> list[list[Compilation]]:
    records: list[dict[str, dict[str, list[str]]]] = [{} for _ in range(count)]
    for path in sorted(folder.iterdir(), key=lambda each: each.stat().st_mtime_ns):
        lines: dict[str, list[str]] = {"reference": [], "argument": []}
        for line in path.read_text().splitlines():
            key, _, value = line.partition(" ")
            lines.setdefault(key, []).append(value)
        records[int(lines["run"][0])][path.stem] = lines
    return [[_compilation(lines, list(run)) for lines in run.values()] for run in records]


def _compilation(lines: dict[str, list[str]], ids: list[str]) -> Compilation:
    project = lines["project"][0]
    symbols: set[str] = set()
    sources: list[str] = []
    for argument in lines["argument"]:
        if argument.startswith("/define:"):
            symbols.update(argument.removeprefix("/define:").strip('"').split(";"))
        elif not re.match(r"@|/[\w]+([:+-]|$)", argument) and not _SDK_FILE.search(argument.strip('"')):
            sources.append(os.path.normpath(Path(project).parent / argument.strip('"')))
    references = [ids.index(each) for each in lines["reference"] if each in ids]
    # The compiler reads a file that it is given twice only once.
    return Compilation(project, lines["framework"][0], sorted(symbols), list(dict.fromkeys(sources)), references)


def build(runs: list[Run], work: Path) -> tuple[list[list[Compilation]], list[str]]:
    """Gives the compilations that each run reached, and MSBuild's errors."""
    answers = work / "answers"
    answers.mkdir()
    capture = Path(__file__).with_name("capture.targets")
    (work / "old-style.targets").write_text(
        f"""<Project><Import Project="{capture}" Condition="'$(UsingMicrosoftNETSdk)' != 'true'"/></Project>"""
    )
    tasks = []
    for index, run in enumerate(runs):
        properties = {**run.properties, "OracleRun": str(index)}
        listed = quoteattr(";".join(f"{name}={value}" for name, value in properties.items()))
        project = quoteattr(str(_project_of(run.path)))
        tasks.append(f'<MSBuild Projects={project} Properties={listed} ContinueOnError="true"/>')
    (work / "all.proj").write_text(f'<Project><Target Name="All">{"".join(tasks)}</Target></Project>')
    log = dotnet(
        ["msbuild", "all.proj", "-nodeReuse:false", "-m:1", "-v:q", "-tl:off", "-p:GeneratePackageOnBuild=false"],
        work,
        OracleFolder=str(answers),
        AfterMicrosoftNETSdkTargets=str(capture),
        CustomAfterMicrosoftCommonTargets=str(work / "old-style.targets"),
        EnableWindowsTargeting="true",
    )
    return _read(answers, len(runs)), sorted({line for line in log.splitlines() if re.search(r"\berror\b", line)})
