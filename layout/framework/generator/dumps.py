"""Runs catalog_dump over a platform's assemblies, and holds what it prints."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from sys import intern

RUNTIMES = ("6", "7", "8", "9", "10", "11", "48", "mono")
TARGETS = ("win-x86", "win-x64", "win-arm64", "linux-x64", "linux-arm", "linux-arm64", "osx-x64", "osx-arm64")
CORE_LIBRARIES = ("~Private.CoreLib", "mscorlib")

Platform = tuple[str, str]


def targets_of(runtime: str) -> tuple[str, ...]:
    return TARGETS[:3] if runtime == "48" else TARGETS


@dataclass
class Dump:
    """The types of one platform, by identifier."""

    declarations: dict[str, str] = field(default_factory=dict)
    definitions: dict[str, str] = field(default_factory=dict)
    # Holds the `const` and `member` lines, each as (keyword, rest).
    members: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    ready_to_run: set[str] = field(default_factory=set)

    def words(self, identifier: str) -> list[str]:
        """Gives the words of a declaration that follow its assembly, such as ["public", "ref", "struct", "<T>"]."""
        return self.declarations.get(identifier, "").split(" ")[1:]

    def is_value_type(self, identifier: str) -> bool:
        return not {"struct", "enum"}.isdisjoint(self.words(identifier))

    def is_visible(self, identifier: str) -> bool:
        outer = identifier.rpartition("+")[0]
        is_exposed = not {"public", "protected", "protected-internal"}.isdisjoint(self.words(identifier))
        return is_exposed and (not outer or self.is_visible(outer))


def read_dump(program: Path, assemblies: list[Path], with_members: bool) -> Dump:
    text = subprocess.run([program, *assemblies], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    dump = Dump()
    is_duplicate = False
    for line in text.splitlines():
        identifier, keyword, rest = map(intern, line.split("\t", 2))
        if keyword == "readytorun":
            dump.ready_to_run.add(identifier)
            continue
        if keyword == "is":
            # Of two public types with one name, the core library's is the one that programs get.
            is_duplicate = identifier in dump.declarations and not rest.startswith(CORE_LIBRARIES)
        if is_duplicate:
            continue
        if keyword == "is":
            dump.declarations[identifier] = rest
        elif keyword == "has":
            dump.definitions[identifier] = rest
        elif with_members:
            dump.members.setdefault(identifier, []).append((keyword, rest))
    return dump
