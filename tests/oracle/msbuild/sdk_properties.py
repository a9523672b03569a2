"""Lists the properties that the real SDK sets and clrlayout's stand-ins do not, so that none is taken to be empty."""

import json
import re
from collections import Counter
from pathlib import Path

from msbuild import real

_FOLDER = Path(__file__).parents[3] / "layout/project/msbuild"
# A property is listed if any of these kinds of project has it.
_PROBES = (
    ("", "<TargetFramework>net10.0</TargetFramework>"),
    ("", "<TargetFramework>net8.0</TargetFramework><OutputType>Exe</OutputType><PublishAot>true</PublishAot>"),
    ("", "<TargetFramework>net10.0</TargetFramework><IsAotCompatible>true</IsAotCompatible>"
         "<Nullable>enable</Nullable>"),
    ("", "<TargetFramework>net6.0</TargetFramework><RuntimeIdentifier>win-x86</RuntimeIdentifier>"
         "<OutputType>Exe</OutputType>"),
    ("", "<TargetFramework>net10.0-windows</TargetFramework><UseWPF>true</UseWPF>"),
    ("", "<TargetFramework>net48</TargetFramework><OutputType>Exe</OutputType><Configuration>Release</Configuration>"),
    ("", "<TargetFramework>netstandard2.0</TargetFramework>"
         "<ContinuousIntegrationBuild>true</ContinuousIntegrationBuild>"),
    (".Web", "<TargetFramework>net10.0</TargetFramework>"),
)  # fmt: skip


def _measure(sdk: str, settings: str, folder: Path) -> tuple[dict[str, dict[str, str]], Counter[str]]:
    """Gives the values at the project's start, in Directory.Build.targets and at the end, and how often each is set."""
    folder.mkdir()
    project = f'<Project Sdk="Microsoft.NET.Sdk{sdk}">{{}}<PropertyGroup>{settings}</PropertyGroup></Project>'
    (folder / "p.csproj").write_text(project.format(""))
    whole = re.sub(
        r"<!--.*?-->|<Target [^>]*[^/]>.*?</Target>", "", real.dotnet(["msbuild", "-pp"], folder), flags=re.S
    )
    groups = "".join(re.findall(r"<PropertyGroup\b[^>]*(?<!/)>(.*?)</PropertyGroup>", whole, flags=re.S))
    assigned = Counter(name.lower() for name in re.findall(r"<(\w+)", groups))

    def copies(stage: str) -> str:
        copies = "".join(f"<{stage}_{name}>$({name})</{stage}_{name}>" for name in assigned)
        return f"<PropertyGroup>{copies}</PropertyGroup>"

    (folder / "p.csproj").write_text(project.format(copies("props")))
    (folder / "Directory.Build.targets").write_text(f"<Project>{copies('targets')}</Project>")
    prefixes = {"props": "props_", "targets": "targets_", "items": ""}
    questions = [f"-getProperty:{prefix}{name}" for prefix in prefixes.values() for name in assigned]
    (folder / "ask.rsp").write_text("\n".join(questions))
    values = json.loads(real.dotnet(["msbuild", "@ask.rsp"], folder))["Properties"]
    return {stage: {name: values[prefix + name] for name in assigned} for stage, prefix in prefixes.items()}, assigned


def write(work: Path) -> None:
    probes = [_measure(sdk, settings, work / str(index)) for index, (sdk, settings) in enumerate(_PROBES)]
    # The stand-ins set these themselves, or know them to be empty unless a project sets them.
    own = (_FOLDER / "sdk_files.h").read_text() + "".join(settings for _, settings in _PROBES)
    modelled = {name.lower() for name in re.findall(r"<(\w+)", own)}
    modelled |= {
        name.lower() for name in re.findall(r'(?:infer|set)\("(\w+)"', (_FOLDER / "sdk_imports.cpp").read_text())
    }
    lines = [f"# Measured from the .NET SDK {real.sdk_version()} by `./dev oracle msbuild properties`."]
    for name in sorted({name for _, assigned in probes for name in assigned} - modelled):
        values = {stage: {probe[stage].get(name, "") for probe, _ in probes} for stage in probes[0][0]}
        stage = next((stage for stage in values if values[stage] != {""}), None)
        if stage is None or name.startswith("usingmicrosoftnetsdk"):
            continue
        seen = values[stage] | values["items"]
        is_constant = seen in ({"true"}, {"false"}) and all(assigned[name] == 1 for _, assigned in probes)
        lines.append(f"{name} {stage} {seen.pop()}" if is_constant else f"{name} {stage}")
    (_FOLDER / "sdk_properties.txt").write_text("\n".join(lines) + "\n")
