"""Judges crosscheck by real calls, on linux-x64, linux-arm64, linux-arm, win-x64 and win-x86.

    ./dev oracle calls fresh --count 2000      call new random pairs, and compare what happens with crosscheck
    ./dev oracle calls fresh --form arglist    the same for __arglist, COM or DisableRuntimeMarshalling
    ./dev oracle calls record --count 1000     only make the calls, and record them for the conformance test
    ./dev oracle calls judge [FILE]            compare a recording with crosscheck; this needs no .NET
"""

import argparse
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import forms, judge, real_calls
from .changes import generate
from .judge import Recording
from .pairs import Form
from .spellings import TARGETS

_COLUMNS = ("right", "false alarms", "wrong", "misbehaved", "caught", "skipped")
_COLUMNS_OF_THOSE_THAT_WORKED = ("worked with an error", "worked with a warning", "worked with no finding")


def _make_calls(options: argparse.Namespace, work: Path) -> Recording:
    print(f"seed {options.seed}", flush=True)
    pairs = generate(options.seed, options.count, options.form)
    recording = Recording(options.seed, options.count, judge.hash_of(pairs), options.form)
    folder = (options.keep or work).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    calls = real_calls.RealCalls(pairs, folder)
    targets = options.target or forms.targets_of(options.form)
    with ThreadPoolExecutor() as pool:
        for target, outcomes in zip(targets, pool.map(calls.outcomes, targets)):
            recording.versions[target] = real_calls.platform_of(target).version
            recording.outcomes[target] = outcomes
            print(f"{target}: {outcomes.count(judge.WORKED)} of {len(pairs)} calls worked", flush=True)
    return recording


def _report(recording: Recording) -> bool:
    pairs = recording.pairs()
    opinions = judge.ask(pairs, list(recording.outcomes))
    disagreements = judge.disagreements(pairs, recording, opinions)
    print(*disagreements, sep="\n")
    for target, outcomes in recording.outcomes.items():
        counts = judge.counts(pairs, target, outcomes, opinions[target])
        figures = ", ".join(f"{counts[column]} {column}" for column in _COLUMNS + _COLUMNS_OF_THOSE_THAT_WORKED)
        print(f"{target} ({recording.versions[target]}): {figures}")
    return not disagreements


def _record(options: argparse.Namespace, work: Path) -> bool:
    _make_calls(options, work).save(options.file or judge.recording_of(options.form))
    return True


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.description, parser.formatter_class = __doc__, argparse.RawDescriptionHelpFormatter
    commands = parser.add_subparsers(required=True)
    fresh, record, judging = (commands.add_parser(name) for name in ("fresh", "record", "judge"))
    fresh.set_defaults(job=lambda options, work: _report(_make_calls(options, work)))
    record.set_defaults(job=_record)
    judging.set_defaults(job=lambda options, work: _report(judge.load(options.file or judge.RECORDING)))
    for command in (fresh, record):
        command.add_argument("--count", type=int, default=1000, help="how many pairs (1000)")
        command.add_argument("--seed", type=int, default=random.randrange(1 << 30), help="a new one by default")
        command.add_argument("--target", action="append", choices=TARGETS, help="repeatable; all five by default")
        command.add_argument("--form", type=Form, choices=list(Form), default=Form.PLAIN, help="how C# makes the call")
        command.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the sources, programs and logs there")
    for command in (record, judging):
        command.add_argument("file", nargs="?", type=Path, help="the test's own by default")
