"""Compares what Clang says of a C type with what ExportProbe.cs found in the runtime."""

from collections.abc import Iterator
from typing import Any

from runtimes import Platform

from .clang_types import Member, Shape

Measured = dict[str, Any]  # A type or a member, as ExportProbe.cs describes it.
Difference = tuple[str, str]  # Its kind, and the details.

# What ExportProbe.cs writes to a bit-field in its third trial. A bool gets 1.
_PATTERN = 0x1D2C3B4A59687793


def _flipped(trial: Measured) -> int | None:
    """The bits of the struct that a trial changed, or None if it wrote in front of the struct."""
    if any(offset < 0 for offset, _ in trial["flipped"]):
        return None
    return sum(int(bits) << 8 * int(offset) for offset, bits in trial["flipped"])


def _has_no_sign(member: Member, width: int) -> bool:
    """An enum is signed on Windows alone, which shows only in values that are none of its enumerators."""
    return member.shape.kind == "enum" and all(0 <= value < 1 << width - 1 for value in member.shape.values.values())


def _named(name: str, candidates: dict[str, Any], taken: set[str]) -> Any:
    """A name that C# cannot keep gets underscores, as many as it takes to miss the C names in `taken`."""
    spellings = [name] + [longer for count in range(1, 4) if (longer := name + "_" * count) not in taken]
    return next((candidates[spelling] for spelling in spellings if spelling in candidates), None)


class Comparer:
    def __init__(self, types: list[Measured], platform: Platform):
        self._types = types
        # Before .NET 8, reflection shows every function pointer as an IntPtr.
        self._sees_functions = platform.runtime not in ("net6.0", "net7.0")
        self._has_conventions = platform.rid == "win-x86"
        self.members = self.bit_fields = self.enumerators = 0  # How many have been compared.

    def of_declaration(self, c: Shape, cs: Measured) -> Iterator[Difference]:
        """The named types that it holds are compared only in size here, since each has its own turn."""
        if cs["kind"] != ("record" if c.kind == "record" else "integer"):
            yield "kind", f"is a {cs['kind']} for a C {c.kind}"
            return
        if cs["size"] != c.size:
            yield "size", f"has {cs['size']} bytes, and {c.size} in C"
        if c.kind == "enum":
            yield from self._of_enumerators(c, cs)
            return
        if cs["marshaledSize"] != cs["size"]:
            yield "marshaled size", f"has {cs['size']} bytes, but is marshaled as {cs['marshaledSize']}"
        if cs["alignment"] != c.alignment:
            yield "alignment", f"is aligned to {cs['alignment']}, and to {c.alignment} in C"
        public = {member["name"]: member for member in cs["members"] if member["isPublic"]}
        for member in c.members:
            found = _named(member.name, public, {other.name for other in c.members})
            differences = self._of_member(member, found) if found else [("missing member", "is missing")]
            yield from ((kind, f".{member.name} {details}") for kind, details in differences)

    def _of_enumerators(self, c: Shape, cs: Measured) -> Iterator[Difference]:
        for name, value in c.values.items():
            self.enumerators += 1
            found = _named(name, cs.get("values", {}), set(c.values))
            if found is None or (found - value) % (1 << 8 * c.size):
                yield "enumerator", f".{name} is {found}, and {value} in C"

    def _of_member(self, c: Member, cs: Measured) -> Iterator[Difference]:
        self.members += 1
        if ("trials" in cs) != (c.bit_width is not None):
            yield "member kind", "is a bit-field on one side only"
        elif c.bit_width is not None:
            yield from self._of_bit_field(c, c.bit_width, cs)
        elif 8 * cs["offset"] != c.bit_offset:
            yield "offset", f"is at {cs['offset']}, and at {c.bit_offset // 8} in C"
        else:
            yield from self._of_value(c.shape, self._types[cs["type"]], cs)

    def _of_bit_field(self, c: Member, width: int, cs: Measured) -> Iterator[Difference]:
        self.bit_fields += 1
        ones, holder = (1 << width) - 1, self._types[cs["type"]]
        pattern = 1 if c.shape.spelling == "_Bool" else _PATTERN & ones
        for trial, stored, flipped in zip(cs["trials"], (ones, 0, pattern), (ones, ones, pattern)):
            if _flipped(trial) != flipped << c.bit_offset:
                yield "bits", f"flips {trial['flipped']}, and C has {width} bits from bit {c.bit_offset}"
                return
            read, bits = trial["read"] % (1 << 8 * holder["size"]), 8 * holder["size"]
            read -= (read >> bits - 1 << bits) * holder["isSigned"]
            expected = stored - (stored >> width - 1 << width) * c.shape.is_signed
            # One C# type stands for an enum or a character whichever sign it has, so its bits are compared.
            has_same_bits = (c.shape.is_character or c.shape.kind == "enum") and (read - expected) % (1 << bits) == 0
            if read != expected and not has_same_bits and not (_has_no_sign(c, width) and read == stored):
                yield "bit-field value", f"reads {read}, and {expected} in C ({c.shape.spelling} : {width})"
                return

    def _of_value(self, c: Shape, cs: Measured, holder: Measured) -> Iterator[Difference]:
        described = f"is {cs['name']} ({cs['size']} bytes) for {c.spelling} ({c.size} bytes)"
        if c.kind == "array":
            yield from self._of_array(c, cs, holder)
        elif cs["size"] != c.size:
            yield "member size", described
        elif c.kind == "other":
            yield "approximated", described
        elif c.kind == "function":
            yield from self._of_function(c, cs, holder.get("conventions"))
        elif c.kind == "record" and "+" in cs["name"]:
            yield from self.of_declaration(c, cs)
        elif c.kind == "pointer" and cs["kind"] == "pointer":
            yield from self._of_pointee(c, self._types[cs["element"]], described)
        elif c.kind == "pointer" and cs["name"] == "System.IntPtr":
            return
        elif cs["kind"] != ("integer" if c.kind == "enum" else c.kind):
            yield "member type", described
        elif c.kind == "integer" and not c.is_character and cs["isSigned"] != c.is_signed:
            yield "sign", described

    def _of_pointee(self, c: Shape, pointee: Measured, described: str) -> Iterator[Difference]:
        """A pointer may be untyped, or point to an array's first element. It must not have another stride."""
        sizes, target = set(), c.element
        while target:
            sizes.add(target.size)
            target = target.element if target.kind == "array" else None
        if pointee["kind"] != "void" and min(sizes) > 0 and pointee["size"] not in sizes:
            yield "pointee", described

    def _of_array(self, c: Shape, cs: Measured, holder: Measured) -> Iterator[Difference]:
        """An inline array and a fixed buffer have one field, and other helpers have one for each element."""
        rows = [c]
        while rows[-1].kind == "array" and rows[-1].element:
            rows.append(rows[-1].element)
        if cs["size"] != c.size and c.size > 0:
            yield "member size", f"is {cs['name']} ({cs['size']} bytes) for {c.spelling} ({c.size} bytes)"
        else:
            yield from self._of_elements(rows, cs, holder)

    def _of_elements(self, rows: list[Shape], cs: Measured, holder: Measured) -> Iterator[Difference]:
        leaf = rows[-1]
        if leaf.kind == "other":
            yield "approximated", f"is {cs['name']} for {rows[0].spelling}"
        elif cs["size"] not in [row.size for row in rows]:
            yield "array shape", f"has a part of {cs['size']} bytes in {rows[0].spelling}"
        elif cs["kind"] != "record" or (cs["size"] == leaf.size and not self._is_array_of_one(cs, leaf)):
            yield from self._of_value(leaf, cs, holder)
        else:
            fields = [member for member in cs["members"] if not member.get("isAddress")]
            stride = self._types[fields[0]["type"]]["size"]
            if len(fields) > 1 and [member["offset"] for member in fields] != list(range(0, cs["size"], stride)):
                yield "array shape", f"has its elements out of step in {rows[0].spelling}"
            # A helper that is no inline array gives its elements through an indexer, whatever its fields are.
            yield from self._of_elements(rows, self._types[cs.get("indexed", fields[0]["type"])], fields[0])

    def _is_array_of_one(self, cs: Measured, leaf: Shape) -> bool:
        """Whether a struct as large as an element is a helper around it. Helpers are nested, and lack C's names."""
        if cs["kind"] != "record" or "+" not in cs["name"]:
            return False
        names = {member["name"].rstrip("_") for member in cs["members"] if member["isPublic"]}
        return not any(member.name.rstrip("_") in names for member in leaf.members)

    def _of_function(self, c: Shape, cs: Measured, conventions: list[str] | None) -> Iterator[Difference]:
        if not self._sees_functions and cs["name"] == "System.IntPtr":
            return
        if cs["kind"] != "function":
            yield "untyped function", f"is {cs['name']} for {c.spelling}"
            return
        if c.is_variadic or not cs["isUnmanaged"] or len(cs["signature"]) != len(c.signature):
            yield "signature", f"is {cs['name']} for {c.spelling}"
            return
        # Without a convention a function pointer has the system's own.
        if self._has_conventions and conventions is not None and (conventions or ["Stdcall"]) != [c.convention]:
            yield "convention", f"has {conventions} for {c.convention}"
        for part, index in zip(c.signature, cs["signature"]):
            for kind, details in self._of_value(part, self._types[index], {}):
                yield kind, f"passes what {details}"
