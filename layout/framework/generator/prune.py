"""Cuts a platform's types down to the public ones and what their layouts rest on."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from dumps import Dump

_NAME = re.compile(r"\{[^}]*\}|[^(),*&\[]+")
_SUFFIXES = re.compile(r"(?:[*&]|\[,*\])*")


@dataclass(frozen=True)
class Spelling:
    """A use of a type: `name(arguments)suffixes`."""

    name: str
    arguments: tuple["Spelling", ...]
    suffixes: str


def _parse_from(text: str, at: int) -> tuple[Spelling, int]:
    name = _NAME.match(text, at)
    if name is None:
        raise SystemExit(f"the catalog cannot spell the type {text}")
    at, arguments = name.end(), []
    if text.startswith("(", at):
        while text[at] != ")":
            argument, at = _parse_from(text, at + 1)
            arguments.append(argument)
        at += 1
    suffixes = _SUFFIXES.match(text, at)
    assert suffixes
    return Spelling(name[0], tuple(arguments), suffixes[0]), suffixes.end()


@functools.cache
def _split(definition: str) -> tuple[str | Spelling, ...]:
    """Splits a definition into its types and the text around them."""
    pieces = re.split(r"(?:(?<=;base=)|(?<=:))([^;\t]+)", definition)
    return tuple(_parse_from(piece, 0)[0] if index % 2 else piece for index, piece in enumerate(pieces))


def _stored_in(use: Spelling, dump: Dump, with_class: bool) -> Iterator[str]:
    """Finds the types whose definitions matter to a field of this type. A class matters only to marshaling."""
    is_value = dump.is_value_type(use.name)
    if use.name in dump.declarations and (with_class or (is_value and not use.suffixes)):
        yield use.name
        for argument in use.arguments:
            yield from _stored_in(argument, dump, with_class)


def needed_types(dump: Dump) -> set[str]:
    needed: set[str] = set()
    pending = [identifier for identifier in dump.declarations if dump.is_visible(identifier)]
    while pending:
        identifier = pending.pop()
        if identifier in needed:
            continue
        needed.add(identifier)
        if "+" in identifier:
            pending.append(identifier.rpartition("+")[0])
        definition = dump.definitions.get(identifier, "")
        may_be_marshaled = dump.is_value_type(identifier) or not definition.startswith("auto")
        pieces = _split(definition)
        for before, use in zip(pieces, pieces[1:]):
            if isinstance(use, Spelling):
                pending.extend(_stored_in(use, dump, may_be_marshaled or str(before).endswith(";base=")))
    return needed


def _respell(use: Spelling, dump: Dump, needed: set[str]) -> str:
    if use.name in dump.declarations and use.name not in needed:
        return "?" + re.sub(r"`\d+", "", re.split(r"[~./]", use.name)[-1]).replace("+", ".") + use.suffixes
    arguments = ",".join(_respell(argument, dump, needed) for argument in use.arguments)
    return use.name + (f"({arguments})" if arguments else "") + use.suffixes


def pruned_definition(definition: str, dump: Dump, needed: set[str]) -> str:
    """Internal types that are only referred to keep just their names, after a `?`."""
    return "".join(piece if isinstance(piece, str) else _respell(piece, dump, needed) for piece in _split(definition))
