"""Compares every type of a runtime's own libraries with that runtime: as read from the files, and from the catalog."""

from pathlib import Path

import compare
import probe
import runtimes
from runtimes import Platform


def assemblies_of(platform: Platform) -> list[Path]:
    """Those that declare types. On Windows the folder holds native libraries too."""
    files = sorted(runtimes.framework_folder(platform).glob("*.dll"))
    managed = [path for path in files if path.stem.partition(".")[0] in ("System", "Microsoft", "mscorlib")]
    return [path for path in managed if ".Native" not in path.name and probe.list_types(path)]


def compare_all(platform: Platform) -> dict[str, compare.Verdict]:
    from_files = compare.Verdict()
    public: dict[str, probe.Answer] = {}
    for assembly in assemblies_of(platform):
        answers = probe.measure(platform, assembly)
        answers.pop("System.Void", None)  # The runtime cannot be asked for its size.
        entries = compare.show([str(assembly)], platform.runtime, [platform.rid])[platform.rid]
        verdict = compare.compare(answers, entries, platform.runtime)
        from_files.compared += verdict.compared
        from_files.unpredicted += verdict.unpredicted
        from_files.disagreements += [f"{assembly.name}: {line}" for line in verdict.disagreements]
        public |= {name: answers[name] for name in probe.list_types(assembly, only_public=True) if name in answers}

    del public["System.String"]  # Asked for by name, it is shown as a string of some length.
    entries = compare.show([f"--type={name}" for name in public], platform.runtime, [platform.rid])[platform.rid]
    return {"the assemblies": from_files, "the catalog": compare.compare(public, entries, platform.runtime)}
