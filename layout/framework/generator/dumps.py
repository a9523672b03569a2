"""Runs catalog_dump over a platform's assemblies, and holds what it prints."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from sys import intern

DOT_NET = ("6", "7", "8", "9", "10", "11")
NATIVE_AOT = ("aot8", "aot9", "aot10", "aot11")
RUNTIMES = (*DOT_NET, *NATIVE_AOT, "48", "mono")
DESKTOPS = ("win-x86", "win-x64", "win-arm64", "linux-x64", "linux-arm", "linux-arm64", "osx-x64", "osx-arm64")
MUSL = ("linux-musl-x64", "linux-musl-arm64")
PHONES = ("android-arm", "android-arm64", "android-x64", "ios-arm64")
TARGETS = (*DESKTOPS, *MUSL, "browser-wasm", *PHONES)
CORE_LIBRARIES = ("~Private.CoreLib", "mscorlib")

Platform = tuple[str, str]


def targets_of(runtime: str) -> tuple[str, ...]:
    """The targets that a column describes. That of `mono` serves IL2CPP too."""
    if runtime == "48":
        return DESKTOPS[:3]
    if runtime == "mono":
        return tuple(target for target in TARGETS if target not in MUSL)
    return DESKTOPS + MUSL if runtime in ("6", "7", *NATIVE_AOT) else TARGETS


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
