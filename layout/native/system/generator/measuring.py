"""Measures one configuration of a system: what each header shows, and what each switch changes."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from probing import COMPILER_FILE, Fact, Probed, probe_real
from system import Configuration, System


@dataclass
class Change:
    """What a switch does to a source."""

    source: str
    before: dict[str, Fact]
    # The new facts by key, and None for those that are gone.
    facts: dict[str, Fact | None]
    layouts: dict[str, str]
    compiles: bool


@dataclass
class Measured:
    # The sources are those of the system's headers.
    headers: Probed
    # A source that includes the system's `together`, and what it shows.
    source: str
    everything: Probed
    # The keys are indexes into the system's switches.
    changes: dict[int, Change]


def by_key(probed: Probed) -> dict[str, Fact]:
    """Where the system and the compiler both declare a name, the system's declaration stands for it."""
    return {fact.key: fact for fact in sorted(probed.facts, key=lambda fact: fact.file != COMPILER_FILE)}


def layouts_of(facts: dict[str, Fact]) -> dict[str, str]:
    return {key: fact.text for key, fact in facts.items() if fact.kind == "layout"}


def measure(program: Path, system: System, configuration: Configuration) -> Measured:
    headers = probe_real(program, system, configuration, [header.source for header in system.headers], [])

    @cache
    def without_switches(source: str) -> Probed:
        return probe_real(program, system, configuration, [source], [])

    failing = {header.name for header, error in zip(system.headers, headers.errors) if error}
    everything = "".join(header.source for header in system.together if header.name not in failing)
    measured = Measured(headers, everything, without_switches(everything), {})
    for index, switch in enumerate(system.switches):
        if switch.abis and configuration.abi not in switch.abis:
            continue
        source = switch.source or everything
        probed = probe_real(program, system, configuration, [source], switch.arguments) if switch.arguments else (
            without_switches(source))
        before, after = by_key(without_switches(source)), by_key(probed)
        facts: dict[str, Fact | None] = {key: None for key in before if key not in after}
        facts |= {key: fact for key, fact in after.items() if key not in before or before[key].text != fact.text}
        facts |= {key: before[key] for key in sorted(switch.keys) if key in before and not key.startswith("tag ")}
        measured.changes[index] = Change(source, before, facts, layouts_of(after), probed.compiled() != 0)
    return measured
