"""Reads a compiled probe's answers out of its object file, for the targets whose programs cannot run here.

The debug information has the sizes and offsets, the method tables the heap sizes, and the struct marshalling stub map
what Marshal.SizeOf and Marshal.OffsetOf would look up. A type that fails to load has no method table.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from native_aot.object_file import DebugType, ObjectFile
from runtimes import Platform

# The flags of an entry in the map. The number of fields is above them.
_HAS_MARSHALLERS, _HAS_INVALID_LAYOUT, _FLAG_BITS = 1, 2, 2
_IMPORT = re.compile(r"AotProbe_\w+__(Auto|Ref|)Import(\d+)")
_REFUSAL = re.compile("MarshalDirectiveException|ThrowTypeLoadException|ThrowInvalidProgramException")


class _Reader:
    """Reads the compressed numbers of the compiler's NativeFormat, whose low bits give their length."""

    def __init__(self, data: memoryview, position: int) -> None:
        self.data, self.position = data, position

    def take(self, count: int) -> bytes:
        self.position += count
        return bytes(self.data[self.position - count:self.position])

    def number(self, signed: bool = False) -> int:
        first = self.data[self.position]
        length = (first ^ (first + 1)).bit_length()
        return int.from_bytes(self.take(length), "little", signed=signed) >> (length if length < 5 else 8)


def _hashtable_entries(data: memoryview) -> Iterator[_Reader]:
    """After one byte of header come the bounds of the buckets, which hold a byte of hash and an offset for each."""
    width = 1 << (data[0] & 3)
    start, end = (1 + int.from_bytes(data[1 + i * width:][:width], "little") for i in (0, 1 << (data[0] >> 2)))
    buckets = _Reader(data, start)
    while buckets.position < end:
        buckets.take(1)
        yield _Reader(data, buckets.position + buckets.number(signed=True))


@dataclass
class _MarshalingData:
    is_valid: bool
    # None for a blittable struct, which has its managed size.
    size: int | None
    offsets: list[list[Any]]


def _marshaling_data(image: ObjectFile) -> dict[str, _MarshalingData]:
    """By the symbol of the type's method table."""
    references = image.references_from("AotProbe__external_CommonFixupsTable_references")
    result = {}
    for entry in _hashtable_entries(image.data_at("AotProbe__struct_marshalling_stub_map")):
        symbol, header, size = references[4 * entry.number()], entry.number(), None
        if header & _HAS_MARSHALLERS:
            size, *_thunks = (entry.number() for _ in range(4))
        named = [(entry.take(entry.number()).decode(), entry.number()) for _ in range(header >> _FLAG_BITS)]
        # An inline array has a field for each element, and the first stands for all.
        offsets = [[name.removesuffix("[0]"), at] for name, at in named if not re.search(r"\[[1-9]\d*]$", name)]
        result[symbol] = _MarshalingData(not header & _HAS_INVALID_LAYOUT, size, offsets)
    return result


def _offsets(types: dict[str, DebugType], name: str | None, start: int) -> list[list[Any]]:
    """NativeAOT declares the type pointer as a field of `object`."""
    if name is None or name == "Object":
        return []
    return _offsets(types, types[name].base, start) + [[member, at - start] for member, at in types[name].offsets]


def _derives_from_framework(types: dict[str, DebugType], name: str, assembly: str) -> bool:
    """The debug information has no fields for the framework's classes, which are compiled apart."""
    base = types[name].base
    if base is None or base == "Object":
        return False
    return not base.startswith(assembly) or _derives_from_framework(types, base, assembly)


def _mangled(text: str) -> str:
    return re.sub(r"\W", "_", text)


@dataclass
class Imports:
    """What the P/Invokes show of their types, by the indexes of the questions."""

    # The native type fails to load, or a stub that converts it throws.
    throwing: set[int] = field(default_factory=set)
    # The parameter is refused before any stub is made, so nothing shows whether one would throw.
    untried: set[int] = field(default_factory=set)

    def __or__(self, other: "Imports") -> "Imports":
        return Imports(self.throwing | other.throwing, self.untried | other.untried)


def read_imports(path: Path) -> Imports:
    image = ObjectFile(path)

    def conversions_in(method: str) -> list[str]:
        called = image.references_from(method).values()
        return [name for name in called if "<ManagedToNative>" in name and name != method]

    @cache
    def throws(method: str) -> bool:
        called = image.references_from(method).values()
        return any(map(_REFUSAL.search, called)) or any(map(throws, conversions_in(method)))

    def refers_to(method: str, helper: str) -> bool:
        return any(helper in name for name in image.references_from(method).values())

    if not any("__Call" in name for name in image.symbols):
        raise SystemExit("the compiler's names for the P/Invokes have changed")
    imports = Imports()
    for match in filter(None, map(_IMPORT.fullmatch, image.symbols)):
        method, kind, index = match[0], match[1], int(match[2])
        if refers_to(method, "ThrowTypeLoadException") or any(map(throws, conversions_in(method))):
            imports.throwing.add(index)
        elif kind and throws(method):
            (imports.throwing if kind == "Auto" else imports.untried).add(index)
    return imports


def read(path: Path, assembly: str, indexes: dict[str, int], platform: Platform) -> dict[str, dict[str, Any]]:
    """`indexes` has the index of each type's question."""
    pointer_size, version = 8 if platform.rid.endswith("64") else 4, int(platform.version.partition(".")[0])
    image = ObjectFile(path)
    types, marshaling = image.debug_types(), _marshaling_data(image)

    def method_table(name: str) -> str:
        return f"_ZTV{len(name)}{name}" if image.is_elf else f"??_7{name}@@6B@"

    def answer_for(name: str, index: int) -> dict[str, Any]:
        is_struct = method_table(f"Boxed_{name}") in image.symbols
        symbol = method_table(f"Boxed_{name}" if is_struct else name)
        if symbol not in image.symbols:
            return {"error": "TypeLoadException"}
        answer: dict[str, Any] = {"size": dict(types[f"AotProbe_Ruler{index}"].offsets)["end"]} if is_struct else {}
        answer["heapSize"] = int.from_bytes(image.data_at(symbol)[4:8], "little")
        if is_struct or not _derives_from_framework(types, name, _mangled(assembly)):
            answer["fields"] = _offsets(types, name, 0 if is_struct else pointer_size)
        data = marshaling.get(symbol)
        answer["marshaled"] = None
        if data and data.is_valid:
            answer["marshaled"] = {"size": data.size or answer.get("size"), "fields": data.offsets}
        if is_struct and data and data.is_valid:
            answer["blittable"] = data.size is None
        # From version 11 on, a struct that is compared by its bytes has the helper too, if it ends in padding.
        has_helper = f"{name}____GetFieldHelper" in image.symbols
        if is_struct and not (has_helper and version >= 11):
            answer["equalsComparesBits"] = not has_helper
        return answer

    return {name: answer_for(_mangled(f"{assembly}_{name}"), index) for name, index in indexes.items()}
