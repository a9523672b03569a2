"""Turns the measurements of one configuration into versions: each is a text, with where and when it is shown."""

from collections import defaultdict
from dataclasses import dataclass, replace

from measuring import Change, Measured
from probing import COMPILER_FILE, Fact
from system import System


@dataclass(frozen=True)
class Version:
    kind: str
    key: str
    text: str
    needs: tuple[str, ...]
    # A mask of the headers that show it.
    headers: int
    # Each is a switch's index: "3" must be on, "!3" must be off, and "?3" makes the version unknown if it is on.
    terms: tuple[str, ...] = ()
    # Versions of one key that different headers show are numbered, and the first that is included stands.
    rival: int = 0


def version_of(fact: Fact, headers: int, terms: tuple[str, ...] = ()) -> Version:
    return Version(fact.kind, fact.key, fact.text, fact.needs, headers, terms)


def split_by_needs(versions: dict[str, list[Version]]) -> None:
    """Makes sure that no version is in more headers than a version that it needs.

    The headers are made on that rule: what more headers show comes first. It fails only where a key has rivals. If
    <a.h> and <b.h> agree on `struct s`, but not on the typedef of its field, then `struct s` gets a copy for each.
    """
    done: set[str] = set()

    def split(key: str) -> list[Version]:
        if key in versions and key not in done:
            done.add(key)
            parts = [replace(version, headers=mask) for version in versions[key] for mask in masks_of(version)]
            versions[key] = [replace(part, rival=index) for index, part in enumerate(parts)]
        return versions.get(key, [])

    def masks_of(version: Version) -> list[int]:
        masks = [version.headers]
        for need in version.needs if version.kind == "declare" else ():
            for other in split(need) if need != version.key else ():
                masks = split_masks(masks, other.headers)
        return masks

    for key in list(versions):
        split(key)


def headers_concerned(system: System) -> list[int]:
    """Gives a mask for each switch."""
    return [
        sum(1 << index for index, header in enumerate(system.headers) if switch.concerns(header.name))
        for switch in system.switches
    ]


def changes_to(key: str, measured: Measured) -> dict[int, Fact | None]:
    return {i: each.facts[key] for i, each in measured.changes.items() if key in each.facts and key in each.before}


def split_masks(masks: list[int], by: int) -> list[int]:
    return [part for mask in masks for part in (mask & by, mask & ~by) if part]


def under_switches(version: Version, system: System, measured: Measured, concerned: list[int]) -> list[Version]:
    """Gives the version with the terms under which it holds, and the versions that exact switches put in its place."""
    changes = {i: fact for i, fact in changes_to(version.key, measured).items() if version.headers & concerned[i]}
    exact = {index: fact for index, fact in changes.items() if not system.switches[index].unknown}
    terms = tuple(f"!{index}" for index, fact in exact.items() if fact is None)
    terms += tuple(f"?{index}" for index, fact in changes.items() if index not in exact and fact is not None)
    result = []
    for index, fact in exact.items():
        if fact is not None and fact.file != COMPILER_FILE:
            result.append(replace(version_of(fact, version.headers, (*terms, str(index))), rival=version.rival))
            terms += (f"!{index}",)
    return [*result, replace(version, terms=terms)]


def added_by(index: int, change: Change, measured: Measured) -> list[Version]:
    """A name that only a switch brings is shown by the headers that show all the rest of its file."""
    headers_of_file: dict[str, int] = {}
    for fact in measured.headers.facts:
        if fact.key in change.before and change.before[fact.key].file == fact.file != COMPILER_FILE:
            so_far = headers_of_file.get(fact.file, fact.sources)
            headers_of_file[fact.file] = min(so_far, fact.sources, key=int.bit_count)
    return [
        version_of(fact, headers_of_file[fact.file], (str(index),))
        for key, fact in change.facts.items()
        if fact is not None and key not in change.before and fact.file in headers_of_file
    ]


def versions_of(system: System, measured: Measured) -> list[Version]:
    compiled = measured.headers.compiled()
    concerned = headers_concerned(system)
    by_key: dict[str, list[Version]] = defaultdict(list)
    for fact in measured.headers.facts:
        if fact.file == COMPILER_FILE or not fact.sources & compiled:
            continue
        masks = [fact.sources & compiled]
        for index in changes_to(fact.key, measured):
            masks = split_masks(masks, concerned[index])
        by_key[fact.key] += [version_of(fact, mask) for mask in masks]
    split_by_needs(by_key)
    plain = [version for rivals in by_key.values() for version in rivals]
    versions = [each for version in plain for each in under_switches(version, system, measured, concerned)]
    for index, change in measured.changes.items():
        if not system.switches[index].unknown:
            versions += added_by(index, change, measured)
        if name := system.switches[index].brings:
            versions.append(Version("include", f"include {name}", name, (), concerned[index], (str(index),)))
    return versions
