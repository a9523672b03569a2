"""Checks by Clang's types that what an export calls inexpressible really is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .clang_types import Member, Shape
from .differences import Difference

_MOST_ALIGNMENT = 8  # That C# can give a struct.


@dataclass(frozen=True)
class Limit:
    """Something that C# cannot express, and the one kind of difference that it may cause."""

    name: str
    kind: str
    member: str = ""

    def excuses(self, difference: Difference) -> bool:
        return difference[0] == self.kind and (not self.member or f".{self.member} " in difference[1])


@dataclass
class Neighbours:
    """What the export made of the other types, which decides whether a callback can pass them by value."""

    split: set[Shape]  # Those with a declaration for each group of targets.
    padded: set[Shape]  # Those with a field that C lacks, which can send them to other registers.


def _element_of(shape: Shape) -> Shape:
    return _element_of(shape.element) if shape.kind == "array" and shape.element else shape


def _members(shape: Shape) -> Iterator[Member]:
    """The members at every depth."""
    for member in _element_of(shape).members:
        yield member
        yield from _members(member.shape)


def _holds_the_inexpressible(shape: Shape) -> bool:
    parts = [shape, *(member.shape for member in _members(shape))]
    return any(_element_of(part).kind == "other" or part.alignment > _MOST_ALIGNMENT for part in parts)


def _why_uncallable(function: Shape, neighbours: Neighbours) -> str:
    if function.is_variadic:
        return "a variadic callback"
    if any(map(_holds_the_inexpressible, function.signature)):
        return "a callback that passes an inexpressible type"
    if any(part in neighbours.padded for part in function.signature):
        return "a callback that passes a padded struct"
    # Only an export for several targets has split types.
    if neighbours.split and any(part in neighbours.split or part.varies_by_target for part in function.signature):
        return "a callback that differs by target"
    return ""


def is_about(reason: str, shape: Shape) -> bool:
    """A declaration for several targets may be over-aligned on only some of them, and then says on which."""
    names_targets = re.search(r"C aligns .* to \d+ on ", reason)
    return not names_targets or true_limit(reason, shape, Neighbours(set(), set())) is not None


def true_limit(reason: str, shape: Shape, neighbours: Neighbours) -> Limit | None:
    """The limit that `reason` names, if the type has it."""
    if found := re.search(r"C aligns it to (\d+)", reason):
        return Limit("over-alignment", "alignment") if int(found[1]) == shape.alignment > _MOST_ALIGNMENT else None
    if found := re.search(r"C aligns the type of '(\w+)' to (\d+)", reason):
        alignments = [_element_of(member.shape).alignment for member in _members(shape) if member.name == found[1]]
        is_true = int(found[2]) in alignments and int(found[2]) > _MOST_ALIGNMENT
        return Limit("over-alignment", "alignment", found[1]) if is_true else None
    found = re.match(r"'(\w+)' is (only its bytes|a bare address)", reason)
    for member in (member for member in _members(shape) if found and member.name == found[1]):
        element = _element_of(member.shape)
        if "bytes" in reason and element.kind == "other":
            return Limit("long double", "approximated", member.name)
        if "address" in reason and (why := _why_uncallable(element, neighbours)):
            return Limit(why, "untyped function", member.name)
    return None
