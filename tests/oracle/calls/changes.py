"""Makes a right pair subtly wrong, by one change.

A change gives the targets on which the declaration is still right (C# `long` is right for C's `long` on 64-bit Linux),
or None if the pair has no place for it. A change must not give another right way to write the binding: an IntPtr may
stand for any pointer, and a buffer of bytes for any memory.
"""

import random
from collections.abc import Callable
from typing import TypeVar

from . import forms, spellings, traps
from .pairs import Callback, Field, Form, Maker, Pair, Parameter, Record, Scalar, Signature, Text, within
from .spellings import CS_INTEGERS, DOUBLE, FLOAT, TARGETS, WORD, Kind, Spelling, fixed

RightOn = tuple[str, ...] | None
_T = TypeVar("_T")
_INT = next(cs for cs in CS_INTEGERS if cs.name == "int")


def _where_sizes_agree(c: Spelling, cs: Spelling) -> tuple[str, ...]:
    return tuple(target for target in TARGETS if c.size_on(target) == cs.size_on(target))


class _NoPlace(Exception):
    pass


class Changer:
    """Changes the P/Invoke of a pair, or one of its callbacks."""

    def __init__(self, maker: Maker, signature: Signature):
        self.maker = maker
        self.signature = signature
        # No header says what a variadic function takes for its dots, so nobody could find a change there.
        self.named = signature.parameters[:signature.first_variadic]
        self.values = self.named + ([signature.result] if signature.result else [])

    def pick(self, places: list[_T]) -> _T:
        if not places:
            raise _NoPlace
        return self.maker.chance.choice(places)

    def scalars(self, parameters: list[Parameter], *kinds: Kind) -> list[Scalar]:
        return [p.value for p in parameters if isinstance(p.value, Scalar) and p.value.c.kind in kinds]

    def by_value(self) -> list[Parameter]:
        return [parameter for parameter in self.values if not parameter.holder]

    def records(self) -> list[Record]:
        parts = [part for parameter in self.values for part in within(parameter.value)]
        return [part for part in parts if isinstance(part, Record) and part.live_member is None]

    def fields(self, *kinds: Kind) -> list[Scalar]:
        values = [member.value for record in self.records() for member in record.fields if not member.length]
        return [value for value in values if isinstance(value, Scalar) and value.c.kind in kinds]

    def resize(self, value: Scalar, allows_bytes: bool = True) -> RightOn:
        others = [cs for cs in CS_INTEGERS[:10] if cs.sizes != value.c.sizes and cs.is_signed == value.c.is_signed]
        value.cs = self.pick([cs for cs in others if allows_bytes or fixed(1) not in (cs.sizes, value.c.sizes)])
        return _where_sizes_agree(value.c, value.cs)

    def reclassify(self, value: Scalar) -> RightOn:
        others = CS_INTEGERS[:8] if value.c.kind is Kind.REAL else [FLOAT, DOUBLE]
        value.cs = self.pick([cs for cs in others if cs.sizes == value.c.sizes])
        return ()

    def parameter_width(self) -> RightOn:
        return self.resize(self.pick(self.scalars([p for p in self.named if not p.holder], Kind.INTEGER)))

    def result_width(self) -> RightOn:
        return self.resize(self.pick(self.scalars([p for p in self.by_value() if p.name == "result"], Kind.INTEGER)))

    def pointee_width(self) -> RightOn:
        parameter = self.pick([p for p in self.named if p.holder not in ("", "address")])
        return self.resize(self.pick(self.scalars([parameter], Kind.INTEGER)), parameter.holder in ("ref", "in", "out"))

    def typed(self) -> list[Parameter]:
        return [parameter for parameter in self.values if parameter.holder != "address"]

    def real_width(self) -> RightOn:
        value = self.pick(self.scalars(self.typed(), Kind.REAL))
        value.cs = DOUBLE if value.c == FLOAT else FLOAT
        return ()

    def number_class(self) -> RightOn:
        return self.reclassify(self.pick(self.scalars(self.typed(), Kind.INTEGER, Kind.REAL)))

    def integer_for_address(self) -> RightOn:
        self.pick(self.scalars(self.typed(), Kind.ADDRESS)).cs = self.pick([CS_INTEGERS[4], CS_INTEGERS[6]])
        return ()

    def converted(self, kind: Kind, forms: list[Spelling]) -> RightOn:
        places = [p for p in self.values if p.holder in ("", "ref", "in", "out")]
        value = self.pick(self.scalars(places, kind) if self.signature.is_marshaled else [])
        value.cs = self.pick([cs for cs in forms if cs.sizes != value.c.sizes])
        return ()

    def bool_form(self) -> RightOn:
        return self.converted(Kind.TRUTH, spellings.CS_BOOLS)

    def char_form(self) -> RightOn:
        return self.converted(Kind.CHARACTER, spellings.CS_CHARS)

    def texts(self) -> list[Text]:
        return [parameter.value for parameter in self.values if isinstance(parameter.value, Text)]

    def encoding(self) -> RightOn:
        text = self.pick([text for text in self.texts() if text.cs_type != "IntPtr"])
        if text.marshal_as == "LPWStr" and self.maker.happens(0.5):
            text.unit = spellings.C_WCHAR
            return _where_sizes_agree(text.unit, spellings.C_CHAR16)
        text.marshal_as = "LPStr" if text.marshal_as == "LPWStr" else "LPWStr"
        return ()

    def borrowed_string(self) -> RightOn:
        self.pick([text for text in self.texts() if text.cs_type == "IntPtr"]).cs_type = "string"
        return ()

    def never_addresses(self, holders: tuple[str, ...]) -> list[Parameter]:
        """The parameters that the callee reads, and whose value could not be meant as an address."""
        def may_be_address(value: Scalar | Record) -> bool:
            scalars = [part for part in within(value) if isinstance(part, Scalar)]
            return len(scalars) == 1 and scalars[0].cs.sizes == WORD

        places = [p for p in self.named if p.holder in holders and p.is_read]
        return [p for p in places if isinstance(p.value, (Scalar, Record)) and not may_be_address(p.value)]

    def value_for_pointer(self) -> RightOn:
        self.pick(self.never_addresses(("ref", "in", "pointer"))).holder = ""
        return ()

    def pointer_for_value(self) -> RightOn:
        self.pick(self.never_addresses(("",))).holder = "ref" if self.signature.is_marshaled else "pointer"
        return ()

    def pointer_depth(self) -> RightOn:
        self.pick(self.never_addresses(("ref", "in"))).c_pointers = 2
        return ()

    def wrapped_in_cs(self) -> RightOn:
        value = self.pick(self.scalars(self.wrappable(), Kind.REAL, Kind.INTEGER))
        value.cs = spellings.cs_wrapper(self.maker.name("amount")[1], value.cs)
        return ()

    def wrapped_in_c(self) -> RightOn:
        value = self.pick(self.scalars(self.wrappable(), Kind.REAL, Kind.INTEGER))
        value.c = spellings.c_wrapper(self.maker.name("amount")[0], value.c)
        return ()

    def wrappable(self) -> list[Parameter]:
        is_plain = self.signature.first_variadic is None and not self.signature.c_returns_status
        return self.by_value() if is_plain else []

    def field_width(self) -> RightOn:
        return self.resize(self.pick(self.visible(self.fields(Kind.INTEGER))))

    def field_class(self) -> RightOn:
        return self.reclassify(self.pick(self.visible(self.fields(Kind.INTEGER, Kind.REAL))))

    def visible(self, places: list[_T]) -> list[_T]:
        """Those that the declaration shows, which it does not for what is behind an IntPtr."""
        shown = {id(part) for parameter in self.typed() for part in within(parameter.value)}
        return [place for place in places if id(place) in shown]

    def field_order(self) -> RightOn:
        record = self.pick(self.visible(self.records()))
        at = self.pick(list(range(len(record.fields) - 1)))
        first, second = (member.value for member in record.fields[at:at + 2])
        if not isinstance(first, Scalar) or not isinstance(second, Scalar):
            return None
        # Only names could tell two fields of one size and class apart.
        if (first.c.kind is Kind.REAL) == (second.c.kind is Kind.REAL) and _where_sizes_agree(first.c, second.c):
            return None
        record.cs_fields[at:at + 2] = reversed(record.cs_fields[at:at + 2])
        return ()

    def missing_field(self) -> RightOn:
        self.pick(self.pick([r for r in self.visible(self.records()) if len(r.fields) > 1]).fields).in_cs = False
        return ()

    def padding_field(self) -> RightOn:
        record = self.pick([r for r in self.visible(self.records()) if len(r.fields) > 1 and not r.c_pack])
        sizes = [f.value.c.sizes for f in record.fields[:2] if isinstance(f.value, Scalar) and not f.length]
        if sizes != [fixed(4), fixed(8)]:
            return None
        filler = self.pick([_INT, _INT, FLOAT])
        record.cs_fields.insert(1, Field("padding", Scalar(filler, filler), in_c=False))
        return ()

    def packing(self) -> RightOn:
        record = self.pick([r for r in self.visible(self.records()) if len(r.fields) > 1])
        record.cs_pack = 0 if record.c_pack else 1
        return ()

    def missing_parameter(self) -> RightOn:
        named = self.named if self.signature.first_variadic is None else []
        self.pick([p for p in named if p.is_read and isinstance(p.value, (Scalar, Record))]).in_cs = False
        return ()

    def extra_parameter(self) -> RightOn:
        if self.signature.first_variadic is not None:
            return None
        at = self.maker.chance.randint(0, len(self.signature.parameters))
        self.signature.parameters.insert(at, Parameter("extra", self.maker.scalar(False), in_c=False))
        return ()

    def plain_result(self) -> Parameter:
        return self.pick([p for p in self.wrappable() if p.name == "result" and not isinstance(p.value, Text)])

    def ignored_result(self) -> RightOn:
        self.plain_result().in_cs = False
        return ()

    def invented_result(self) -> RightOn:
        self.plain_result().in_c = False
        return ()

    def convention(self) -> RightOn:
        self.signature.cs_is_stdcall = not self.signature.cs_is_stdcall
        return tuple(target for target in TARGETS if target != "win-x86")

    def variadic_real(self) -> RightOn:
        if self.signature.first_variadic is None:
            return None
        parameter = self.pick(self.signature.parameters[self.signature.first_variadic:])
        parameter.value = Scalar(DOUBLE, self.pick([DOUBLE, DOUBLE, FLOAT]))
        return ()

    def hidden_status(self) -> RightOn:
        """PreserveSig = false, for a function that returns its result in the usual way."""
        if not self.signature.c_returns_status or self.signature.result is None:
            return None
        self.signature.c_returns_status = False
        return ()


_CHANGES: list[Callable[[Changer], RightOn]] = [
    *[Changer.parameter_width, Changer.pointee_width] * 3,
    *[Changer.result_width, Changer.bool_form, Changer.encoding, Changer.field_width] * 2,
    Changer.real_width, Changer.number_class, Changer.integer_for_address, Changer.char_form,
    Changer.value_for_pointer, Changer.pointer_for_value, Changer.pointer_depth,
    Changer.wrapped_in_cs, Changer.wrapped_in_c,
    Changer.field_class, Changer.field_order, Changer.missing_field, Changer.padding_field, Changer.packing,
    Changer.missing_parameter, Changer.extra_parameter, Changer.ignored_result, Changer.invented_result,
    Changer.convention, Changer.borrowed_string, Changer.variadic_real, Changer.hidden_status,
]
_ONLY_IN_IMPORTS = (Changer.borrowed_string, Changer.variadic_real, Changer.hidden_status, Changer.pointer_depth)


def _wrong_pair(index: int, chance: random.Random) -> Pair:
    change = chance.choice(_CHANGES)
    is_in_callback = change not in _ONLY_IN_IMPORTS and chance.random() < 0.15
    while True:
        maker = Maker(index, chance)
        pair = maker.pair()
        if is_in_callback and not any(isinstance(p.value, Callback) for p in pair.signature.parameters):
            continue
        try:
            right_on = change(Changer(maker, pair.signatures()[-1 if is_in_callback else 0]))
        except _NoPlace:
            continue
        if right_on is not None:
            pair.change, pair.right_on = "callback " * is_in_callback + change.__name__, right_on
            return pair


def _pair(index: int, chance: random.Random) -> Pair:
    pair = Maker(index, chance).pair() if chance.random() < 0.4 else _wrong_pair(index, chance)
    for target, trap in traps.traps_of(pair):
        pair.change = pair.change or trap
        pair.right_on = tuple(other for other in pair.right_on if other != target)
    return pair


def _pair_of_form(index: int, chance: random.Random, form: Form) -> Pair:
    while True:
        pair = _pair(index, chance)
        pair.form = form
        if forms.REWRITERS[form](pair, chance):
            return pair


def generate(seed: int, count: int, form: Form = Form.PLAIN) -> list[Pair]:
    """Two in five of the plain ones are right. A pair depends only on the seed, the form and its index."""
    return [_pair_of_form(index, random.Random(f"{seed} {index}"), form) for index in range(count)]
