"""Says what to measure of a system: its headers, the ways to compile them, and the macros that change them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Configuration:
    """One way to compile for an ABI. The first one whose `#if` condition holds is used for the whole unit."""

    abi: str
    condition: str
    arguments: list[str]
    folders: list[Path]


@dataclass(frozen=True)
class Header:
    """What `#include <name>` shows. Of several with one name, the first whose condition holds is used."""

    name: str
    # The text that is compiled to measure it. It is empty for a header that only stands for `then`.
    source: str
    condition: str = "1"
    # Another header, which this one includes at its end.
    then: str = ""


@dataclass(frozen=True)
class Switch:
    """A macro that changes some declarations, whichever header shows them. Its condition is tested at each header.

    A switch with `unknown` stands for many values, of which `arguments` has one. What that value changes is then not
    known, and `unknown` says why. Any other switch gets exact facts.
    """

    condition: str
    arguments: list[str]
    unknown: str = ""
    # What it is measured on, if not on everything.
    source: str = ""
    # The ABIs on which it means something, if not all.
    abis: tuple[str, ...] = ()
    # What it makes unknown, where that is not measured.
    keys: frozenset[str] = frozenset()
    # Tells by a header's name whether it obeys the switch. <windows.h> and <tchar.h> each choose their own TCHAR.
    concerns: Callable[[str], bool] = lambda name: True
    # Another header, which those include where the switch is on.
    brings: str = ""


@dataclass(frozen=True)
class Omission:
    """Facts that the headers at hand show, but the system's own do not. What needs them is left out with them."""

    keys: frozenset[str]
    # A source that includes one of these keeps them.
    kept_by: list[str]


@dataclass(frozen=True)
class System:
    name: str
    # Where the facts come from, for the first lines of the file.
    origin: str
    configurations: list[Configuration]
    headers: list[Header]
    switches: list[Switch]
    # As many of the headers as can be used together, in an order that works.
    together: list[Header]
    # Macros with these prefixes serve only the headers' own machinery.
    ignored_prefixes: list[str] = field(default_factory=list)
    # Macros that match this declare nothing that has a layout, and are recorded as empty.
    empty_macros: str = "$^"
    omissions: list[Omission] = field(default_factory=list)
    # Corrections to the list of headers that the system has.
    extra_headers: frozenset[str] = frozenset()
    absent_headers: frozenset[str] = frozenset()


def including(*names: str) -> str:
    return "".join(f"#include <{name}>\n" for name in names)


def plain_headers(names: list[str], folders: list[Path]) -> list[Header]:
    """Leaves out the names that are in none of the folders."""
    return [Header(name, including(name)) for name in names if any((folder / name).exists() for folder in folders)]


# Clang's own <stddef.h>, <stdarg.h> and <stdbool.h> need no system's. Its <limits.h> and the like include the system's.
STANDARD_C = """assert.h complex.h ctype.h errno.h fenv.h float.h inttypes.h limits.h locale.h math.h setjmp.h signal.h
    stdint.h stdio.h stdlib.h string.h threads.h time.h uchar.h wchar.h wctype.h""".split()
