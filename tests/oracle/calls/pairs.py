"""Random C functions, each with a right C# declaration. Every node holds both sides, so that a change can alter one."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from . import spellings
from .spellings import DOUBLE, FLOAT, Kind, Spelling, fixed

# What a C# fixed buffer may hold.
_PRIMITIVES = ("sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong", "float", "double")


class Form(StrEnum):
    """How C# reaches the function."""

    PLAIN = "plain"  # DllImport or LibraryImport.
    UNMARSHALED = "unmarshaled"  # The same, with DisableRuntimeMarshalling.
    ARGLIST = "arglist"
    COM_IMPORT = "com-import"
    GENERATED_COM = "generated-com"


@dataclass
class Scalar:
    c: Spelling
    cs: Spelling


@dataclass
class Member:
    """A field or a parameter, which one side may lack."""

    name: str
    in_c: bool = field(default=True, kw_only=True)
    in_cs: bool = field(default=True, kw_only=True)


@dataclass
class Field(Member):
    value: Scalar | Record
    length: int = 0  # Of an array.


@dataclass
class Record:
    c_name: str
    cs_name: str
    fields: list[Field]
    cs_fields: list[Field]
    live_member: Field | None = None  # Only a union has one.
    c_pack: int = 0
    cs_pack: int = 0


@dataclass
class Text:
    unit: Spelling
    marshal_as: str  # LPStr, LPUTF8Str or LPWStr.
    cs_type: str = "string"  # Or StringBuilder, which C fills, or IntPtr.
    is_const: bool = True


@dataclass
class Callback:
    c_name: str
    cs_name: str
    signature: Signature
    is_delegate: bool
    is_field: bool  # It is passed inside a struct.


@dataclass
class Parameter(Member):
    value: Scalar | Record | Text | Callback
    c_pointers: int = 0
    holder: str = ""  # In C#: nothing, ref, in, out, pointer, address or array.
    is_read: bool = True  # By the callee.
    is_written: bool = False
    length: int = 1


@dataclass
class Signature:
    parameters: list[Parameter]
    result: Parameter | None
    c_is_stdcall: bool
    cs_is_stdcall: bool
    first_variadic: int | None = None
    # With PreserveSig = false, C returns an HRESULT and writes the result through a last parameter.
    c_returns_status: bool = False
    cs_hides_status: bool = False
    is_marshaled: bool = True
    interface: str = ""  # Of a COM method, which takes a pointer to it first.

    def values(self) -> list[Parameter]:
        return self.parameters + ([self.result] if self.result else [])


@dataclass
class Pair:
    index: int
    signature: Signature
    is_unicode: bool  # Its CharSet.
    omits_defaults: bool
    prefers_library_import: bool
    change: str = ""
    right_on: tuple[str, ...] = spellings.TARGETS
    form: Form = Form.PLAIN
    # Two mistakes that only COM allows.
    omits_first_method: bool = False
    relies_on_com_defaults: bool = False

    def signatures(self) -> list[Signature]:
        values = [parameter.value for parameter in self.signature.parameters]
        return [self.signature, *(value.signature for value in values if isinstance(value, Callback))]


def within(value: Scalar | Record | Text | Callback) -> Iterator[Scalar | Record]:
    """The scalars and records of a value, with each record after its parts."""
    if isinstance(value, Record):
        for member in value.fields:
            yield from within(member.value)
    if isinstance(value, (Scalar, Record)):
        yield value


class Maker:
    """Makes the parts of one pair. All of its names start with p or P and its index."""

    def __init__(self, index: int, chance: random.Random):
        self.index = index
        self.chance = chance
        self.names = 0

    def happens(self, probability: float) -> bool:
        return self.chance.random() < probability

    def name(self, noun: str) -> tuple[str, str]:
        self.names += 1
        return f"p{self.index}_{noun}{self.names}", f"P{self.index}{noun.title()}{self.names}"

    def scalar(self, is_marshaled: bool, c: Spelling | None = None) -> Scalar:
        if c is None:
            families = [
                spellings.C_INTEGERS,
                [FLOAT, DOUBLE],
                spellings.C_ADDRESSES,
                [spellings.C_BOOL, spellings.C_WIDE_BOOL],
                [spellings.C_CHAR, spellings.C_CHAR16],
                [spellings.c_enum(self.name("kind")[0])],
            ]
            c = self.chance.choice(self.chance.choices(families, (10, 5, 2, 2, 1, 1))[0])
        cs = self.chance.choice(spellings.right_for(c, is_marshaled))
        if c.kind is Kind.INTEGER and cs.name in _PRIMITIVES and self.happens(0.6 if c.declaration else 0.1):
            cs = spellings.cs_enum(self.name("choice")[1], cs)
        elif c.kind is Kind.ADDRESS and self.happens(0.15):
            cs = spellings.cs_wrapper(self.name("token")[1], cs)
        return Scalar(c, cs)

    def record(self, is_marshaled: bool, is_nested: bool = False) -> Record:
        shapes = ("mixed", "uniform", "reals", "union", "packed", "big")
        shape = self.chance.choices(shapes, (6, 3, 2, 2, 1, 0 if is_nested else 1))[0]
        count = self.chance.randint(5, 9) if shape == "big" else self.chance.choice((1, 2, 2, 2, 3, 3, 4))
        reals = {"uniform": [self.chance.choice((FLOAT, DOUBLE))], "reals": [FLOAT, DOUBLE]}.get(shape)
        fields = []
        for number in range(max(count, 2) if shape == "union" else count):
            if not reals and not is_nested and self.happens(0.12):
                fields.append(Field(f"f{number}", self.record(False, is_nested=True)))
                continue
            value = self.scalar(is_marshaled and shape != "union", self.chance.choice(reals) if reals else None)
            is_array = value.cs.name in _PRIMITIVES and self.happens(0.12)
            fields.append(Field(f"f{number}", value, self.chance.randint(2, 4) if is_array else 0))
        pack = self.chance.choice((1, 2, 4)) if shape == "packed" else 0
        live_member = self.chance.choice(fields) if shape == "union" else None
        return Record(*self.name("data"), fields, list(fields), live_member, pack, pack)

    def text(self) -> Text:
        if self.happens(0.6):
            return Text(spellings.C_CHAR, self.chance.choice(("LPStr", "LPUTF8Str")))
        return Text(spellings.C_CHAR16, "LPWStr")

    def by_value(self, name: str, is_marshaled: bool, is_import: bool) -> Parameter:
        if self.happens(0.3):
            return Parameter(name, self.record(is_marshaled and self.happens(0.3)))
        value = self.scalar(is_marshaled)
        if is_import and value.c.kind is Kind.ADDRESS and self.happens(0.3):
            value.cs = spellings.CS_HANDLE
        return Parameter(name, value)

    def by_pointer(self, name: str, is_marshaled: bool, is_import: bool) -> Parameter:
        holders = ["pointer"] + ["ref", "ref", "in"] * is_marshaled + ["out", "out", "array", "address"] * is_import
        holder = self.chance.choice(holders)
        parameter = self.by_value(name, holder in ("ref", "in", "out"), holder == "out")
        parameter.c_pointers, parameter.holder = 1, holder
        parameter.is_read = holder != "out"
        parameter.is_written = holder == "out" or (holder != "in" and self.happens(0.6))
        parameter.length = 3 if holder == "array" else 1
        return parameter

    def parameter(self, name: str, is_marshaled: bool, is_import: bool) -> Parameter:
        form = self.chance.choices(("value", "pointer", "text", "callback"), (13, 4, 2 * is_marshaled, is_import))[0]
        if form == "text":
            text = self.text()
            if is_import and self.happens(0.25):
                text.cs_type, text.is_const = "StringBuilder", False
            return Parameter(name, text)
        if form == "callback":
            is_delegate = self.happens(0.6)
            signature = self.signature(is_delegate, is_import=False)
            return Parameter(name, Callback(*self.name("hook"), signature, is_delegate, self.happens(0.25)))
        return (self.by_value if form == "value" else self.by_pointer)(name, is_marshaled, is_import)

    def result(self, is_marshaled: bool, is_import: bool) -> Parameter | None:
        if self.happens(0.2):
            return None
        if is_import and self.happens(0.1):
            text = self.text()
            text.is_const = self.happens(0.6)
            text.cs_type = "IntPtr" if text.is_const else "string"
            return Parameter("result", text)
        return self.by_value("result", is_marshaled, is_import)

    def signature(self, is_marshaled: bool, is_import: bool) -> Signature:
        count = self.chance.choice((0, 1, 1, 2, 2, 3, 3, 4, 5))
        parameters = [self.parameter(f"a{number}", is_marshaled, is_import) for number in range(count)]
        if self.happens(0.2):
            # Plain numbers in front use up the registers of one class, or of both.
            mixed = spellings.C_INTEGERS[4:8] + [DOUBLE] * 3
            types = self.chance.choice((spellings.C_INTEGERS, [FLOAT, DOUBLE], mixed))
            numbers = range(self.chance.randint(3, 10))
            parameters[:0] = [Parameter(f"b{n}", self.scalar(False, self.chance.choice(types))) for n in numbers]
        is_stdcall = self.happens(0.3)
        result = self.result(is_marshaled, is_import)
        return Signature(parameters, result, is_stdcall, is_stdcall, is_marshaled=is_marshaled)

    def pair(self) -> Pair:
        signature = self.signature(is_marshaled=True, is_import=True)
        if signature.parameters and self.happens(0.06):
            signature.c_is_stdcall = signature.cs_is_stdcall = False
            signature.first_variadic = len(signature.parameters) + 1
            promoted = [c for c in spellings.C_INTEGERS + spellings.C_ADDRESSES if c.sizes not in (fixed(1), fixed(2))]
            for number in range(self.chance.randint(2, 5)):
                signature.parameters.append(Parameter(f"v{number}", self.scalar(False, self.chance.choice(promoted))))
        elif self.happens(0.06):
            signature.c_returns_status = signature.cs_hides_status = True
            c = self.chance.choice(spellings.C_INTEGERS[:10] + [FLOAT, DOUBLE])
            signature.result = Parameter("result", self.scalar(False, c)) if self.happens(0.8) else None
        return Pair(self.index, signature, self.happens(0.3), self.happens(0.7), self.happens(0.2))
