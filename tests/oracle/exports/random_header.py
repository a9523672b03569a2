"""Random C headers that compile on every target, with what real headers do and what C# finds awkward."""

import random
from dataclasses import dataclass, field

_START = """\
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#if defined(_WIN32) && defined(_M_IX86)
#define STDCALL __stdcall
#define CDECL __cdecl
#else
#define STDCALL
#define CDECL
#endif
struct opaque;
typedef struct handle_s* handle;
typedef unsigned long counter;
"""
# Each integer with the most bits that it has on every target.
_INTEGERS = {
    **{f"{u}int{bits}_t": bits for u in ("", "u") for bits in (8, 16, 32, 64)},
    **{f"{u}{name}": bits for u in ("", "unsigned ") for name, bits in (("char", 8), ("short", 16), ("int", 32))},
    **{"signed char": 8, "long": 32, "unsigned long": 32, "long long": 64, "unsigned long long": 64, "counter": 32},
    **{"size_t": 32, "ptrdiff_t": 32, "intptr_t": 32, "uintptr_t": 32, "wchar_t": 16, "bool": 1},
}
_POINTERS = ("void*", "const char*", "char**", "struct opaque*", "handle", "const wchar_t*", "long*", "bool*")
_AWKWARD_MEMBERS = """base class event fixed in out ref object string params lock checked operator namespace is as new
    this byte uint decimal internal null value value__ get set var record Equals ToString GetType GetHashCode Finalize
    MemberwiseClone Length Item System Unsafe CLong nint Span _bitfield _bits _bits0 _padding _element0 e0 Anonymous
    Anonymous1 get_f0 set_f0 get_f1 f0_ F0 _f0 _f1 __arglist""".split()
_AWKWARD_TYPES = """object string event params decimal record file required scoped var dynamic nint nuint async value
    System CLong CULong Span Unsafe IntPtr MemoryMarshal LayoutKind StructLayout StructLayoutAttribute FieldOffset
    InlineArray Flags Int32 Anonymous""".split()
_COMMENTS = (
    "/** Holds the count. */", "/* Is true if a < b && c > d. */", "/// Names a <tag> & an \"entity\" &amp; more.\n",
    "/**\n * \\brief Has two paragraphs.\n *\n * This is the second, with ]]> and -->.\n * @see another\n */",
    "// Is 5 µs long, or 時間.\n", "/** </summary> */", "/**/", "/*! Ends in a backslash \\ */",
    "/** Has a line separator \u2028 and a next line \u0085 in it. */", "/** Has a form feed \f and a tab \t. */",
)
_TRAILING_COMMENTS = (" /**< Follows its member. */", " // Is plain, and 1 < 2.", " ///< Is in bytes.")
_ENUM_RANGES = ((0, 200), (-100, 100), (0, 70_000), (-1 << 31, (1 << 31) - 1), (0, (1 << 32) - 1),
                (0, (1 << 64) - 1), (-1 << 62, 1 << 62))


@dataclass
class CType:
    name: str  # The typedef's, or else the tag.
    spelling: str  # How C refers to it.
    is_enum: bool = False
    text: str = ""
    bit_fields: set[str] = field(default_factory=set)
    members: set[str] = field(default_factory=set)  # With those of its anonymous members.
    depth: int = 0  # How many named types deep it is.
    is_open_ended: bool = False


@dataclass
class Header:
    text: str
    types: list[CType]


class _Maker:
    def __init__(self, chance: random.Random):
        self.chance = chance
        self.types: list[CType] = []
        self.typedefs: list[str] = []  # Those that the current type needs before it.
        self.awkward_names = chance.sample(_AWKWARD_TYPES, len(_AWKWARD_TYPES))
        self.serial = 0
        self.open_bodies = 0

    def happens(self, probability: float) -> bool:
        return self.chance.random() < probability

    def unique(self, prefix: str) -> str:
        self.serial += 1
        return f"{prefix}{self.serial}"

    def commented(self, line: str) -> str:
        if self.happens(0.06):
            return f"{self.chance.choice(_COMMENTS)} {line}"
        return line + self.chance.choice(_TRAILING_COMMENTS) * self.happens(0.06)

    def member_name(self, owner: CType) -> str:
        name = f"f{len(owner.members)}"
        if self.happens(0.06):
            others = [other.name for other in self.types[-3:]]
            name = self.chance.choice(self.chance.choice((_AWKWARD_MEMBERS, _AWKWARD_MEMBERS, [owner.name, *others])))
        # Clang lets a member of an anonymous struct hide a typedef of that name from the rest of the holder.
        hides_type = self.open_bodies > 1 and any(name == other.spelling for other in self.types)
        name = self.unique("member") if name in owner.members or hides_type else name
        owner.members.add(name)
        return name

    def earlier(self, owner: CType, is_enum: bool) -> str:
        """A type that is already declared, for `owner` to hold by value."""
        choices = [t for t in self.types[-40:] if t.is_enum == is_enum and t.depth < 3 and not t.is_open_ended]
        if not choices:
            return "int"
        chosen = self.chance.choice(choices)
        owner.depth = max(owner.depth, chosen.depth + 1)
        return chosen.spelling

    def plain(self, owner: CType) -> str:
        kinds = ("integer", "real", "pointer", "enum", "record", "record pointer", "long double")
        kind = self.chance.choices(kinds, (50, 12, 9, 6, 9, 3, 0.25))[0]
        if kind in ("enum", "record"):
            return self.earlier(owner, kind == "enum")
        if kind == "record pointer":
            has_tag = " " in owner.spelling
            return self.chance.choice([t.spelling for t in self.types[-5:] + [owner] * has_tag] or ["void"]) + "*"
        choices = {"integer": list(_INTEGERS), "real": ["float", "double"], "pointer": list(_POINTERS)}
        return self.chance.choice(choices.get(kind, [kind]))

    def function_pointer(self, declarator: str) -> str:
        unrelated = CType("", "")
        parameters = [self.plain(unrelated) for _ in range(self.chance.randint(0, 3))]
        is_variadic = bool(parameters) and self.happens(0.05)
        convention = "" if is_variadic else self.chance.choice(("", "", "CDECL ", "STDCALL "))
        result = "void" if self.happens(0.4) else self.plain(unrelated)
        return f"{result} ({convention}*{declarator})({', '.join(parameters + ['...'] * is_variadic) or 'void'})"

    def bounds(self) -> str:
        rank = self.chance.choices((0, 1, 2, 3), (80, 15, 4, 1))[0]
        lengths = ("1", "2", "3", "4", "5", "7", "16", "sizeof(long)") if rank == 1 else ("1", "2", "3")
        return "".join(f"[{self.chance.choice(lengths)}]" for _ in range(rank))

    def declaration(self, owner: CType, declarator: str) -> str:
        if self.happens(0.06):
            return self.function_pointer(declarator)
        if self.happens(0.01):
            return f"{self.plain(owner)} (*{declarator})[3]"
        return f"{self.chance.choices(('', 'const ', 'volatile '), (30, 1, 1))[0]}{self.plain(owner)} {declarator}"

    def data_member(self, owner: CType) -> str:
        declarator = self.member_name(owner) + self.bounds()
        if self.happens(0.05):
            alias = self.unique("alias")
            # The owner's own tag is not declared yet, so the alias must not point to it.
            aliased = CType("", "")
            self.typedefs.append(f"typedef {self.declaration(aliased, alias + self.bounds())};")
            owner.depth = max(owner.depth, aliased.depth)
            return f"{alias} {declarator};"
        return f"{self.declaration(owner, declarator)}{self.attribute(0.015, 0.012)};"

    def attribute(self, packed: float, aligned: float) -> str:
        if self.happens(packed):
            return " __attribute__((packed))"
        alignment = self.chance.choice((2, 4, 4, 8, 8, 8, 16, 32))
        return f" __attribute__((aligned({alignment})))" * self.happens(aligned)

    def bit_fields(self, owner: CType) -> list[str]:
        lines, base = [], "unsigned int"
        for number in range(self.chance.randint(1, 5)):
            if self.happens(0.35):
                base = self.earlier(owner, True) if self.happens(0.1) else self.chance.choice(list(_INTEGERS))
            most = _INTEGERS.get(base, 8)
            width = self.chance.choice((1, self.chance.randint(1, min(most, 7)), self.chance.randint(1, most), most))
            if number and self.happens(0.15):
                lines.append(f"{base} : {self.chance.choice((0, width))};")
            else:
                name = self.member_name(owner)
                owner.bit_fields.add(name)
                lines.append(f"{base} {name} : {width};")
        return lines

    def inner_record(self, owner: CType, level: int) -> str:
        keyword = self.chance.choice(("struct", "union"))
        if self.happens(0.6):
            return f"{keyword} {self.body(owner, level + 1)}{self.attribute(0.05, 0)};"
        inner = CType(owner.name, "")
        body = self.body(inner, level + 1)
        owner.depth = max(owner.depth, inner.depth)
        tag = f"{self.unique('inner')} " * self.happens(0.3)
        return f"{keyword} {tag}{body} {self.member_name(owner)}{self.bounds()};"

    def body(self, owner: CType, level: int, may_be_open_ended: bool = False) -> str:
        lines: list[str] = []
        self.open_bodies += 1
        for _ in range(self.chance.randint(1, 3 if level else 7)):
            if self.happens(0.1):
                lines += self.bit_fields(owner)
            elif level < 3 and self.happens(0.09):
                lines.append(self.inner_record(owner, level))
            else:
                lines.append(self.data_member(owner))
        if may_be_open_ended and self.happens(0.06):
            owner.is_open_ended = True
            lines.append(f"{self.plain(owner)} {self.member_name(owner)}[{self.chance.choice(('', '', '0'))}];")
        self.open_bodies -= 1
        indent = "  " * level
        return "{\n" + "".join(f"{indent}  {self.commented(line)}\n" for line in lines) + indent + "}"

    def enumerators(self, owner: CType) -> str:
        least, most = self.chance.choices(_ENUM_RANGES, (8, 4, 2, 2, 2, 1, 1))[0]
        lines = []
        for _ in range(self.chance.randint(1, 5)):
            value = self.chance.choice((least, most, self.chance.randint(least, most)))
            is_counted = most <= 200 and self.happens(0.6)
            name = self.unique(f"{owner.name.upper()}_V")
            lines.append(self.commented(f"{name}{f' = {hex(value) if value >= 0 else value}' * (not is_counted)},"))
        return "{\n" + "".join(f"  {line}\n" for line in lines) + "}"

    def add_type(self) -> None:
        keyword = self.chance.choices(("struct", "union", "enum"), (75, 13, 12))[0]
        is_awkward = self.awkward_names and self.happens(0.02)
        name = self.awkward_names.pop() if is_awkward else self.unique(self.chance.choice(("type_", "Type")))
        has_typedef = self.happens(0.6)
        tag = self.chance.choice(("", name, f"{name}_s", f"_tag_{name}")) if has_typedef else name
        made = CType(name, name if has_typedef else f"{keyword} {name}", keyword == "enum")
        if made.is_enum:
            body = self.enumerators(made) + self.attribute(0.1, 0)
        else:
            body = self.body(made, 0, keyword == "struct") + self.attribute(0.07, 0.025)
        text = f"{keyword} {tag} {body};"
        if has_typedef:
            is_apart = tag and self.happens(0.3)
            text = f"{text}\ntypedef {keyword} {tag} {name};" if is_apart else f"typedef {text[:-1]} {name};"
        text = f"{self.chance.choice(_COMMENTS)}\n" * self.happens(0.2) + text
        if not made.is_enum and self.happens(0.12):
            text = f"#pragma pack(push, {self.chance.choice((1, 1, 2, 4, 8))})\n{text}\n#pragma pack(pop)"
        made.text = "\n".join([*self.typedefs, text])
        self.typedefs.clear()
        self.types.append(made)


def generate(seed: str, count: int) -> Header:
    maker = _Maker(random.Random(seed))
    for _ in range(count):
        maker.add_type()
    return Header(_START + "".join(f"\n{made.text}\n" for made in maker.types), maker.types)
