"""Measures the real runtimes. A PLATFORM is written net8.0-win-x86, or as a glob: 'net8.0-*'.

    ./dev oracle fresh net10.0-linux-x64 --count 20000      compare new random types with the live runtime
    ./dev oracle record 'net8.0-*'                          record the answers that the conformance tests use
    ./dev oracle pin AutoBackFill                           record a case of tests/conformance/pins, or all of them
    ./dev oracle compare net10.0-linux-x64 My.dll           compare an assembly's types
    ./dev oracle compare net10.0-linux-x64 My.dll -- src/   ... with clrlayout reading its source instead
    ./dev oracle compare net8.0-win-x86 System.Linq         compare one of the runtime's own assemblies
    ./dev oracle framework net10.0-linux-x64                compare all of them, and the catalog too
    ./dev oracle optimize net10.0-linux-x64 --count 2000    rewrite random types, and measure the promised sizes
    ./dev oracle calls fresh --count 2000                   judge crosscheck by real calls; see `calls --help`
    ./dev oracle export --count 5000                        judge export --to cs by Clang; see `export --help`
    ./dev oracle application MyApp/                         compare projects, unbuilt and built, with their assemblies
    ./dev oracle templates                                  build each of the SDK's templates, and list and check it
    ./dev oracle il2cpp CPP ASSEMBLIES                      compare with IL2CPP's C++; see `il2cpp --help`
    ./dev oracle msbuild fresh --count 300                  judge projects by MSBuild; see `msbuild --help`
    ./dev oracle measure net8.0-win-x86 types.cs            print what the runtime says, a line of JSON for each type
"""

import argparse
import fnmatch
import json
import random
import sys
import tempfile
from pathlib import Path

import applications
import compare
import evidence
import framework
import pins
import probe
import recording
import reordering
import runtimes
from calls import commands as call_commands
from exports import commands as export_commands
from generate import generate
from il2cpp import commands as il2cpp_commands
from msbuild import commands as msbuild_commands
from recording import Recording
from runtimes import Platform


def matching(patterns: list[str]) -> list[Platform]:
    runnable = [platform for platform in runtimes.platforms() if platform.can_run]
    result: list[Platform] = []
    for pattern in patterns:
        result += [p for p in runnable if fnmatch.fnmatch(p.name, pattern)] or [runtimes.find(pattern)]
    return result


def build(platform: Platform, sources: list[Path], work: Path) -> Path:
    """Compiles `sources` once for each dialect: the result serves all of its targets."""
    assembly = work / platform.dialect / f"{sources[0].stem}.dll"
    if not assembly.exists():
        assembly.parent.mkdir(exist_ok=True)
        symbols = [f"-define:{symbol}" for symbol in recording.symbols_of(platform.dialect)]
        runtimes.compile_csharp(platform, sources, assembly, ["-target:library", *symbols])
    return assembly


def report(platform: Platform, verdict: compare.Verdict) -> bool:
    for line in verdict.disagreements:
        print(line)
    print(
        f"{platform.name} ({platform.version}): {verdict.compared} compared, {len(verdict.disagreements)} disagree, "
        f"{verdict.unpredicted} without a predicted marshaled layout, {verdict.declined} declined",
        flush=True,
    )
    return not verdict.disagreements


def measure_random(platform: Platform, seed: int, count: int, work: Path) -> tuple[dict[str, probe.Answer], bool]:
    """The runtime's answers for the generated types, and whether clrlayout agrees with them."""
    program = generate(platform.dialect, seed, count)
    source = work / f"{platform.dialect}-{seed}.cs"
    source.write_text(program.source)
    answers = probe.measure(platform, build(platform, [source], work), program.sized)
    entries = compare.show_sized([str(source)], platform.runtime, [platform.rid], program.sized)
    return answers, report(platform, compare.compare(answers, entries[platform.rid], platform.dialect))


def fresh(options: argparse.Namespace, work: Path) -> bool:
    print(f"seed {options.seed}", flush=True)
    return all([measure_random(p, options.seed, options.count, work)[1] for p in matching(options.platforms)])


def record(options: argparse.Namespace, work: Path) -> bool:
    print(f"seed {options.seed}", flush=True)
    agrees = True
    for platform in matching(options.platforms):
        path = recording.path_of(platform.dialect)
        kept = recording.load(path) if path.exists() else None
        if not options.cases_only:
            source_hash = recording.hash_of(generate(platform.dialect, options.seed, options.count))
            if kept is None or kept.source_hash != source_hash:
                kept = Recording(platform.dialect, options.seed, options.count, source_hash)
            answers, agreed = measure_random(platform, options.seed, options.count, work)
            kept.random[platform.rid] = recording.compact(answers)
            agrees &= agreed
        if kept is None:
            raise SystemExit(f"{platform.dialect} has no recording yet")
        kept.versions[platform.rid] = platform.version
        kept.cases[platform.rid] = recording.compact(probe.measure(platform, build(platform, recording.CASES, work)))
        kept.save()
    evidence.TABLE.write_text(evidence.table(recording.load_all()))
    return agrees


def assembly_for(platform: Platform, name: str, work: Path) -> Path:
    if name.endswith(".cs"):
        return build(platform, [Path(name)], work)
    return Path(name) if name.endswith((".dll", ".exe")) else runtimes.framework_folder(platform) / f"{name}.dll"


def compare_input(options: argparse.Namespace, work: Path) -> bool:
    agrees = True
    for platform in matching([options.platform]):
        assembly = assembly_for(platform, options.input, work)
        inputs = options.arguments or [options.input if options.input.endswith(".cs") else str(assembly)]
        entries = compare.show(inputs, platform.runtime, [platform.rid])[platform.rid]
        agrees &= report(platform, compare.compare(probe.measure(platform, assembly), entries, platform.dialect))
    return agrees


def compare_framework(options: argparse.Namespace, work: Path) -> bool:
    agrees = True
    for platform in matching(options.platforms):
        for source, verdict in framework.compare_all(platform).items():
            print(f"From {source}:")
            agrees &= report(platform, verdict)
    return agrees


def measure(options: argparse.Namespace, work: Path) -> bool:
    for platform in matching([options.platform]):
        for name, answer in probe.measure(platform, assembly_for(platform, options.input, work)).items():
            print(json.dumps({"platform": platform.name, "type": name, **answer}))
    return True


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="./dev oracle", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    for name, job in (("fresh", fresh), ("record", record), ("optimize", reordering.check)):
        command = commands.add_parser(name)
        command.set_defaults(job=job)
        command.add_argument("platforms", nargs="+", metavar="PLATFORM")
        command.add_argument("--count", type=int, default=5000, help="how many random types (5000)")
        command.add_argument("--seed", type=int, default=random.randrange(1 << 30), help="a new one by default")
        if job is record:
            command.add_argument("--cases-only", action="store_true", help="keep the answers for the random types")
    for name, job in (("compare", compare_input), ("measure", measure)):
        command = commands.add_parser(name)
        command.set_defaults(job=job)
        command.add_argument("platform", metavar="PLATFORM")
        command.add_argument("input", help="an assembly, a C# file, or the name of a framework assembly")
        if job is compare_input:
            command.add_argument("arguments", nargs="*", default=[], help="what clrlayout reads, if not the input")
    command = commands.add_parser("framework")
    command.set_defaults(job=compare_framework)
    command.add_argument("platforms", nargs="+", metavar="PLATFORM")
    command = commands.add_parser("pin")
    command.set_defaults(job=pins.record)
    command.add_argument("cases", nargs="*", metavar="CASE")
    applications.add_to(commands.add_parser("application"))
    command = commands.add_parser("templates")
    command.set_defaults(job=applications.check_templates)
    command.add_argument("names", nargs="*", metavar="TEMPLATE", help="all of them by default")
    call_commands.add_to(commands.add_parser("calls"))
    export_commands.add_to(commands.add_parser("export"))
    il2cpp_commands.add_to(commands.add_parser("il2cpp"))
    msbuild_commands.add_to(commands.add_parser("msbuild"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        return 0 if options.job(options, Path(work)) else 1


if __name__ == "__main__":
    sys.exit(main())
