"""Holds the headers that clrlayout makes of the facts to the real ones, by probing them in the same way."""

from collections import defaultdict
from pathlib import Path

from measuring import Measured, by_key, layouts_of
from probing import COMPILER_FILE, Fact, Probed, run_probe
from system import Configuration, System


def probe_made(program: Path, system: System, configuration: Configuration, folder: Path, sources: list[str],
               more: list[str]) -> Probed:
    """Compiles as `crosscheck` does: for the target and with the feature macros, but with no help for real headers."""
    arguments = [word for word in configuration.arguments if word.startswith(("--target", "-x", "-D", "-std"))]
    folders = [folder, folder / "mingw"]
    return run_probe(program, arguments + more, folders, sources, ["__clrlayout", *system.ignored_prefixes])


def differences_of_headers(system: System, real: Probed, made: Probed) -> list[str]:
    """Each header must show the same declarations, layouts and macro values, and no others."""
    # A header with `then` has a lean <windows.h> in its source, so nothing more comes of that.
    checked = real.compiled() & sum(1 << index for index, header in enumerate(system.headers) if header.source)
    found = [f"<{system.headers[i].name}> {error}" for i, error in enumerate(made.errors) if error and checked >> i & 1]
    opaque = {fact.key for fact in real.facts if fact.kind == "opaque"}

    def label(fact: Fact) -> str:
        return fact.key if fact.key in opaque else fact.text

    for word, one, other in [("lacks", real, made), ("adds", made, real)]:
        shown: dict[str, int] = defaultdict(int)
        for fact in other.facts:
            shown[label(fact)] |= fact.sources
        # What only the compiler's own headers have is no fact of the system.
        for fact in one.facts:
            missing = fact.sources & checked & ~shown[label(fact)]
            if missing and fact.kind != "include" and fact.file != COMPILER_FILE:
                found.append(f"<{system.headers[missing.bit_length() - 1].name}> {word} {fact.text}")
    return found


def differences_of_everything(title: str, made: Probed, compiles: bool, expected: dict[str, str | None]) -> list[str]:
    if not compiles:
        return [f"{title}: the real headers do not compile"]
    texts = {key: fact.text for key, fact in by_key(made).items()}
    found = [f"{title}: {error}" for error in made.errors if error]
    wrong = [key for key, text in expected.items() if texts.get(key) != text]
    return found + [f"{title}: {texts.get(key)}, not {expected[key]}" for key in wrong]


def verify(program: Path, system: System, configuration: Configuration, measured: Measured, folder: Path) -> list[str]:
    """Gives the differences, in words."""
    made = probe_made(program, system, configuration, folder, [header.source for header in system.headers], [])
    found = differences_of_headers(system, measured.headers, made)
    made = probe_made(program, system, configuration, folder, [measured.source], [])
    found += differences_of_everything("together", made, measured.everything.compiled() != 0,
                                       {**layouts_of(by_key(measured.everything))})
    for index, change in measured.changes.items():
        switch = system.switches[index]
        if switch.unknown or not change.facts:
            continue
        expected: dict[str, str | None] = {**change.layouts}
        for key, fact in change.facts.items():
            if fact is None or (fact.kind not in ("opaque", "include") and fact.file != COMPILER_FILE):
                expected[key] = fact.text if fact else None
        made = probe_made(program, system, configuration, folder, [change.source], switch.arguments)
        found += differences_of_everything(switch.condition, made, change.compiles, expected)
    return [f"{configuration.abi} [{configuration.condition}] {each}" for each in found]
