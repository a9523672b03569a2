"""Gets NativeAOT's answers for the types of an assembly."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from native_aot import compiler, emitted
from runtimes import Platform


def measure(platform: Platform, assembly: Path, questions: dict[str, str]) -> dict[str, dict[str, Any]]:
    """`questions` has the line that Probe.cs would read, for each type by name."""
    with tempfile.TemporaryDirectory() as folder:
        probe = compiler.compile_probe(platform, assembly, list(questions.values()), Path(folder))
        if platform.is_only_compiled:
            # Arrays and strings are left out, since only an allocation tells their sizes.
            indexes = {name: index for index, (name, line) in enumerate(questions.items()) if " " not in line}
            answers = emitted.read(probe.object_file, assembly.stem, indexes, platform)
        else:
            run = subprocess.run([compiler.link(platform, probe.object_file)], check=True, stdout=subprocess.PIPE)
            answers = dict(zip(questions, map(json.loads, run.stdout.splitlines()), strict=True))
    for index, name in enumerate(questions):
        for key in probe.unanswered.get(index, []):
            answers[name].pop(key, None)
        if index in probe.crashed and name in answers:
            answers[name] = {"crashed": "compile"}
    return answers
