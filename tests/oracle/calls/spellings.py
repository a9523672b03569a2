"""The scalar types of both languages, and which C# ones are right for each C one."""

from dataclasses import dataclass, replace
from enum import Enum, auto

TARGETS = ("linux-x64", "linux-arm64", "linux-arm", "win-x64", "win-x86")
Sizes = tuple[int, ...]  # One for each of the targets.
WORD: Sizes = (8, 8, 4, 8, 4)
_LONG: Sizes = (8, 8, 4, 4, 4)


class Kind(Enum):
    INTEGER = auto()
    REAL = auto()
    TRUTH = auto()
    CHARACTER = auto()
    ADDRESS = auto()


@dataclass(frozen=True)
class Spelling:
    """A scalar type in one language. In its templates `@` is the type's name, and `$` an expression."""

    name: str
    kind: Kind
    sizes: Sizes  # As it crosses, so 4 for a C# `bool` without MarshalAs.
    is_signed: bool = True
    make: str = "(@)$"  # From a 64-bit integer or a double.
    read: str = "$"
    declaration: str = ""
    marshal_as: str = ""

    def size_on(self, target: str) -> int:
        return self.sizes[TARGETS.index(target)]


def fixed(size: int) -> Sizes:
    return (size,) * len(TARGETS)


def _integers(*rows: tuple[str, str, Sizes]) -> list[Spelling]:
    return [Spelling(name, Kind.INTEGER, row[2], name == row[0]) for row in rows for name in row[:2]]


C_INTEGERS = _integers(
    *((f"int{8 * size}_t", f"uint{8 * size}_t", fixed(size)) for size in (1, 2, 4, 8)),
    ("int", "unsigned", fixed(4)),
    ("long", "unsigned long", _LONG),
    ("long long", "unsigned long long", fixed(8)),
    ("ptrdiff_t", "size_t", WORD),
)
CS_INTEGERS = _integers(
    ("sbyte", "byte", fixed(1)),
    ("short", "ushort", fixed(2)),
    ("int", "uint", fixed(4)),
    ("long", "ulong", fixed(8)),
    ("nint", "nuint", WORD),
) + [
    Spelling("CLong", Kind.INTEGER, _LONG, True, "As@($)", "$.Value"),
    Spelling("CULong", Kind.INTEGER, _LONG, False, "As@($)", "$.Value"),
]
FLOAT = Spelling("float", Kind.REAL, fixed(4))
DOUBLE = Spelling("double", Kind.REAL, fixed(8))

C_BOOL = Spelling("bool", Kind.TRUTH, fixed(1), make="(@)($ & 1)")
C_WIDE_BOOL = Spelling("BOOL", Kind.TRUTH, fixed(4))
_BOOL = Spelling("bool", Kind.TRUTH, fixed(4), make="($ & 1) != 0", read="($ ? 1 : 0)")
CS_BOOLS = [
    _BOOL,
    replace(_BOOL, marshal_as="Bool"),
    *(replace(_BOOL, sizes=fixed(1), marshal_as=form) for form in ("U1", "I1")),
]

C_CHAR = Spelling("char", Kind.CHARACTER, fixed(1))
C_CHAR16 = Spelling("char16_t", Kind.CHARACTER, fixed(2))
C_WCHAR = Spelling("wchar_t", Kind.CHARACTER, (4, 4, 4, 2, 2))
CS_CHARS = [replace(C_CHAR, sizes=fixed(size), marshal_as=f"U{size}") for size in (1, 2)]

C_ADDRESSES = [
    Spelling(name, Kind.ADDRESS, WORD, make="(@)(intptr_t)$", read="(intptr_t)$")
    for name in ("void*", "struct opaque*")
]
CS_ADDRESSES = [
    Spelling("IntPtr", Kind.ADDRESS, WORD),
    Spelling("UIntPtr", Kind.ADDRESS, WORD, is_signed=False),
    Spelling("void*", Kind.ADDRESS, WORD, make="(@)(nint)$", read="(nint)$"),
]
CS_HANDLE = Spelling("Handle", Kind.ADDRESS, WORD, make="new @((nint)$)", read="$.DangerousGetHandle()")


def right_for(c: Spelling, is_marshaled: bool) -> list[Spelling]:
    """The C# types that are right for `c` on every target."""
    if c.kind is Kind.REAL:
        return [c]
    if c.kind is Kind.ADDRESS:
        return CS_ADDRESSES
    converted = {Kind.TRUTH: CS_BOOLS, Kind.CHARACTER: CS_CHARS}.get(c.kind, []) if is_marshaled else []
    return [cs for cs in CS_INTEGERS + converted * 2 if cs.sizes == c.sizes]


def c_enum(name: str) -> Spelling:
    declaration = f"typedef enum {{ {name}_least = -0x7fffffff - 1, {name}_most = 0x7fffffff }} {name};"
    return Spelling(name, Kind.INTEGER, fixed(4), declaration=declaration)


def cs_enum(name: str, base: Spelling) -> Spelling:
    return replace(base, name=name, declaration=f"public enum {name} : {base.name} {{ }}")


def c_wrapper(name: str, inner: Spelling) -> Spelling:
    make = f"(@){{{inner.make.replace('@', inner.name)}}}"
    declaration = f"{inner.declaration}typedef struct {{ {inner.name} value; }} {name};"
    return replace(inner, name=name, make=make, read=inner.read.replace("$", "$.value"), declaration=declaration)


def cs_wrapper(name: str, inner: Spelling) -> Spelling:
    make = f"new @ {{ Value = {inner.make.replace('@', inner.name)} }}"
    declaration = f"{inner.declaration}public unsafe struct {name} {{ public {inner.name} Value; }}"
    return replace(inner, name=name, make=make, read=inner.read.replace("$", "$.Value"), declaration=declaration)
