"""What Clang itself says of the types of a header, through its own Python binding (Debian's python3-clang-19)."""

import functools
import importlib
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

_UNSIGNED = "BOOL CHAR_U UCHAR USHORT UINT ULONG ULONGLONG".split()
_SIGNED = "CHAR_S SCHAR SHORT INT LONG LONGLONG".split()
_CONVENTIONS = {1: "Cdecl", 2: "Stdcall", 3: "Fastcall", 4: "Thiscall"}  # By CXCallingConv.


@dataclass(eq=False)
class Shape:
    """A C type. Its kind is record, enum, integer, real, pointer, function (a pointer to one), array, void or other."""

    kind: str
    spelling: str
    size: int
    alignment: int
    is_signed: bool = False
    members: list["Member"] = field(default_factory=list)  # With those of anonymous members in their place.
    values: dict[str, int] = field(default_factory=dict)
    is_character: bool = False  # Plain char or wchar_t, whose sign is each target's choice.
    varies_by_target: bool = False  # wchar_t or long double, whose size no one C# type follows.
    element: "Shape | None" = None  # Of an array or a pointer.
    signature: list["Shape"] = field(default_factory=list)  # The result, and then the parameters.
    convention: str = ""
    is_variadic: bool = False


@dataclass
class Member:
    name: str
    shape: Shape
    bit_offset: int
    bit_width: int | None


@functools.cache
def _binding() -> Any:
    try:
        return importlib.import_module("clang.cindex")
    except ImportError:
        raise SystemExit("this needs Clang's Python binding: install python3-clang-19") from None


@functools.cache
def _builtin_headers() -> str:
    return subprocess.check_output(["clang-19", "-print-resource-dir"], text=True).strip()


def _without_typedefs(written: Any) -> tuple[Any, list[str]]:
    """The type that typedefs stand for, and their names. Its own parts keep their typedefs."""
    names = []
    while written.kind.name in ("ELABORATED", "TYPEDEF"):
        if written.kind.name == "ELABORATED":
            written = written.get_named_type()
        else:
            names.append(written.get_typedef_name())
            written = written.get_declaration().underlying_typedef_type
    return written if written.kind == written.get_canonical().kind else written.get_canonical(), names


class _Reader:
    def __init__(self) -> None:
        self._library = _binding().conf.lib
        self._tagged: dict[int, Shape] = {}

    def shape(self, written: Any) -> Shape:
        canonical, (bare, typedefs) = written.get_canonical(), _without_typedefs(written)
        kind = canonical.kind.name
        if kind in ("RECORD", "ENUM"):
            return self._record_or_enum(canonical.get_declaration().type)
        size = max(canonical.get_size(), 0)
        shape = Shape("other", canonical.spelling, size, canonical.get_align(), kind in _SIGNED)
        shape.varies_by_target = "wchar_t" in typedefs or kind == "LONGDOUBLE"
        if kind in _SIGNED + _UNSIGNED:
            shape.kind, shape.is_character = "integer", "wchar_t" in typedefs or kind in ("CHAR_S", "CHAR_U")
        elif kind in ("FLOAT", "DOUBLE", "LONGDOUBLE") and size <= 8:
            shape.kind = "real"
        elif kind in ("CONSTANTARRAY", "INCOMPLETEARRAY"):
            shape.kind, shape.element = "array", self.shape(bare.element_type)
        elif kind == "POINTER" and canonical.get_pointee().kind.name == "FUNCTIONPROTO":
            self._describe_function(_without_typedefs(bare.get_pointee())[0], shape)
        elif kind == "POINTER":
            shape.kind, shape.element = "pointer", self.shape(bare.get_pointee())
        elif kind == "VOID":
            shape.kind = "void"
        return shape

    def _describe_function(self, function: Any, shape: Shape) -> None:
        shape.kind, shape.is_variadic = "function", function.is_function_variadic()
        shape.convention = _CONVENTIONS[self._library.clang_getFunctionTypeCallingConv(function)]
        # Only the canonical type has the pointers that array parameters stand for.
        parameters = zip(function.argument_types(), function.get_canonical().argument_types())
        parts = [passed if passed.kind.name == "POINTER" else written for written, passed in parameters]
        shape.signature = [self.shape(part) for part in (function.get_result(), *parts)]

    def _record_or_enum(self, tagged: Any) -> Shape:
        declaration = tagged.get_declaration()
        key = tagged.data[0]  # Clang's own address of the type.
        if key not in self._tagged:
            shape = Shape(tagged.kind.name.lower(), tagged.spelling, tagged.get_size(), tagged.get_align())
            self._tagged[key] = shape
            if shape.kind == "record":
                shape.members = list(self._members(tagged, 0))
            else:
                shape.is_signed = declaration.enum_type.get_canonical().kind.name in _SIGNED
                constants = [child for child in declaration.get_children() if child.kind.name == "ENUM_CONSTANT_DECL"]
                shape.values = {constant.spelling: constant.enum_value for constant in constants}
        return self._tagged[key]

    def _members(self, record: Any, start: int) -> Iterator[Member]:
        for member in record.get_fields():
            offset = start + member.get_field_offsetof()
            if member.is_bitfield():
                if member.spelling:
                    yield Member(member.spelling, self.shape(member.type), offset, member.get_bitfield_width())
            elif not member.spelling.isidentifier():
                yield from self._members(member.type.get_canonical(), offset)
            else:
                yield Member(member.spelling, self.shape(member.type), offset, None)


def _definitions(parent: Any) -> Iterator[Any]:
    """The structs, unions and enums with a body. A tag inside a struct is as global in C as any other."""
    for cursor in parent.get_children():
        if cursor.kind.name in ("STRUCT_DECL", "UNION_DECL", "ENUM_DECL") and cursor.is_definition():
            yield cursor
            yield from _definitions(cursor)


def read(source: Path, arguments: list[str], files: list[Path]) -> dict[str, Shape]:
    """The named structs, unions and enums that `files` define, each by its first typedef or else its tag."""
    unit = _binding().Index.create().parse(str(source), ["-xc", "-w", "-resource-dir", _builtin_headers(), *arguments])
    if errors := [str(diagnostic) for diagnostic in unit.diagnostics if diagnostic.severity >= diagnostic.Error]:
        raise SystemExit("\n".join([f"Clang cannot compile {source} with {' '.join(arguments)}:", *errors[:10]]))
    typedefs: dict[int, str] = {}
    for cursor in unit.cursor.get_children():
        named = cursor.underlying_typedef_type.get_canonical() if cursor.kind.name == "TYPEDEF_DECL" else None
        # A typedef of `const struct s` names a view of the struct, and not the struct.
        if named is not None and not named.is_const_qualified():
            typedefs.setdefault(named.get_declaration().type.data[0], cursor.spelling)
    wanted = {file.resolve() for file in files}
    is_wanted = functools.cache(lambda name: Path(name).resolve() in wanted)
    reader, shapes = _Reader(), {}
    for cursor in _definitions(unit.cursor):
        name = typedefs.get(cursor.type.data[0], cursor.spelling)
        if name.isidentifier() and is_wanted(cursor.location.file.name):
            shapes[name] = reader.shape(cursor.type)
    return shapes
