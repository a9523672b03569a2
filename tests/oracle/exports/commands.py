"""Judges `export --to cs` by Clang and the real runtimes: .NET 10 on linux-x64 and win-x86, and .NET 8 on linux-arm.

    ./dev oracle export --count 5000                new random C types
    ./dev oracle export --libraries                 SDL2, libusb, zlib and linux/videodev2.h
    ./dev oracle export --platform net6.0-win-x64   another runtime or target

Each header is exported twice: for all targets at once, and for the measured one alone.
"""

import argparse
import functools
import random
from collections import defaultdict
from pathlib import Path

import runtimes
from runtimes import Platform

from . import clang_types, exported, judge, subjects
from .exported import Export
from .judge import Tally
from .subjects import Subject

_PLATFORMS = ("net10.0-linux-x64", "net8.0-linux-arm", "net10.0-win-x86")
_cached_export = functools.cache(lambda namespace, *arguments: exported.export(namespace, list(arguments)))


def _export(subject: Subject, platform: Platform, is_alone: bool) -> Export:
    headers = [word for file in dict.fromkeys([subject.main, *subject.files]) for word in ("--header", str(file))]
    chosen = ["--runtime", platform.runtime, "--target", platform.rid if is_alone else subject.targets]
    return _cached_export(f"{'One' if is_alone else 'All'}.{subject.name}", *headers, *chosen, "--", *subject.arguments)


def _judge_on(platform: Platform, headers: list[Subject], folder: Path) -> dict[str, Tally]:
    """Gives a tally for each row of the report. The random headers share a row."""
    headers = [subject for subject in headers if subject.targets == "all" or platform.rid in subject.targets.split(",")]
    exports = [(_export(subject, platform, False), _export(subject, platform, True)) for subject in headers]
    types = judge.measure(platform, [export for both in exports for export in both], folder / platform.name)
    judging = judge.Judge(types, platform)
    tallies: dict[str, Tally] = defaultdict(Tally)
    for subject, both in zip(headers, exports):
        shapes = clang_types.read(subject.main, subject.clang_arguments(platform.rid), subject.files)
        for export, chosen in zip(both, ("all targets", "one target")):
            row = f"{'random' if subject.texts else subject.name}, {chosen}"
            judging.judge(export, shapes, subject.texts, tallies[row])
    return tallies


def _run(options: argparse.Namespace, work: Path) -> bool:
    folder = (options.keep or work).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    if options.libraries is None:
        print(f"seed {options.seed}", flush=True)
        headers = subjects.random_subjects(options.seed, options.count, folder)
    else:
        headers = [subjects.library(name, folder) for name in options.libraries or subjects.LIBRARIES]
    agrees = True
    for platform in map(runtimes.find, options.platform or _PLATFORMS):
        for row, tally in _judge_on(platform, headers, folder).items():
            for kind, cases in tally.failures.items():
                print(f"{kind} ({len(cases)}), the shortest: {min(cases, key=len)}\n")
            figures = ", ".join(f"{count} {what}" for what, count in sorted(tally.counts.items()))
            print(f"{platform.name} ({platform.version}), {row}: {figures}", flush=True)
            agrees &= not tally.failures
    return agrees


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.description, parser.formatter_class = __doc__, argparse.RawDescriptionHelpFormatter
    parser.set_defaults(job=_run)
    parser.add_argument("--count", type=int, default=1000, help="how many random types (1000)")
    parser.add_argument("--seed", type=int, default=random.randrange(1 << 30), help="a new one by default")
    parser.add_argument("--libraries", nargs="*", choices=subjects.LIBRARIES, help="real headers; all four by default")
    parser.add_argument("--platform", action="append", help="repeatable, as in net8.0-linux-arm")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the headers, the C# and the answers there")
