"""Seeded random C# types: every layout kind, nesting, inheritance, generics, marshaling and load failures.

The same runtime, seed and count give the same text on any Python, since only `Random.random` is used. A change that
alters the text needs new recordings.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

import vocabulary as words
from vocabulary import Use

T = TypeVar("T")
_LARGEST_NESTED = 400
_WINDOW = 60  # Types draw on the latest few, so that nesting and inheritance grow deep.


@dataclass
class Program:
    source: str
    sized: list[str]  # Arrays and strings to ask about.


@dataclass
class _Type:
    """The type that is being written."""

    name: str
    layout: str  # "Auto", "Sequential", "Explicit" or "Extended"
    flavour: str  # Its fields: "plain" (blittable) or "any".
    is_struct: bool
    is_ref_like: bool = False
    is_wild: bool = False  # Gets MarshalAs forms that mostly do not fit.
    is_risky: bool = False
    parameters: list[str] = field(default_factory=list)
    fields: list[Use] = field(default_factory=list)


class _Generator:
    def __init__(self, runtime: str, seed: int) -> None:
        self.random = random.Random(seed).random
        self.words = words.vocabulary(runtime)
        self.structs: list[Use] = []
        self.ref_structs: list[Use] = []
        self.layout_classes: list[Use] = []
        self.auto_classes: list[Use] = []
        self.generic_structs: list[Use] = []
        self.generic_layout_classes: list[Use] = []
        self.generic_auto_classes: list[Use] = []

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def recent(self, pool: list[Use], plain: bool = False) -> Use | None:
        for _ in range(8 if pool else 0):
            use = pool[-1 - self.below(min(len(pool), _WINDOW))]
            if (use.is_plain or not plain) and (not use.is_risky or self.chance(self.words.spread_failures)):
                return use
        return None

    def argument(self, owner: _Type, depth: int) -> Use:
        # Mostly one reference type, since instantiations over different ones share a native layout.
        if owner.flavour != "plain" and self.chance(0.2):
            return words.STRING if self.chance(0.97) else words.OBJECT
        use = self.field_type(owner, depth + 1)
        return use if use.is_argument and use.is_struct else self.pick(words.NUMBERS)

    def instantiate(self, generic: Use, owner: _Type, depth: int) -> Use:
        first, second = self.argument(owner, depth), self.argument(owner, depth)
        return replace(
            generic,
            text=generic.text.format(first.text, second.text),
            size=generic.size + 2 * first.size + second.size,
            has_references=generic.has_references or first.has_references or second.has_references,
            is_plain=generic.is_plain and first.is_plain and second.is_plain,
            is_risky=generic.is_risky or first.is_risky or second.is_risky,
        )

    def composite(self, owner: _Type, depth: int) -> Use | None:
        plain = owner.flavour == "plain"
        roll = self.random()
        if roll < 0.6 or depth > 1:
            return self.recent(self.structs, plain)
        if roll < 0.75:
            return self.pick([use for use in self.words.structs if use.is_plain or not plain])
        if roll < 0.88 or plain:
            generic = self.recent(self.generic_structs, plain)
            return generic and self.instantiate(generic, owner, depth)
        if roll < 0.95:
            text = self.pick(self.words.generics)
            has_references = not text.startswith(("(", "Key", "ValueTuple"))
            return self.instantiate(Use(text, 40, has_references=has_references, is_plain=False), owner, depth)
        inner = self.pick([self.pick(words.NUMBERS), self.recent(self.structs) or words.BOOL])
        return replace(inner, text=inner.text + "?", size=inner.size * 2, marshal_as=(), is_plain=False)

    def reference(self, owner: _Type, depth: int) -> Use:
        roll = self.random()
        if roll < 0.35:
            return words.STRING
        if roll < 0.65:
            element = self.field_type(owner, depth + 1) if depth < 2 else words.CHAR
            # The runtime reads garbage for an array of pointers or of Auto structs, so those are kept rare.
            is_safe = element.is_plain or not element.is_struct
            if not element.is_argument or not (is_safe or self.chance(self.words.unsafe_elements)):
                element = self.pick([words.BOOL, words.CHAR, *self.words.structs[3:4]])
            forms = ("ByValArray",) * 9 + ("SafeArray",)
            rank = "[,]" if self.chance(0.05) else "[]"
            return replace(words.OBJECT, text=element.text + rank, marshal_as=forms, is_risky=element.is_risky)
        if roll < 0.75:
            return self.pick(words.HANDLES)
        pool = self.layout_classes if roll < 0.87 else self.auto_classes if roll < 0.89 else []
        if declared := self.recent(pool):
            return replace(declared, size=8, has_references=True, is_plain=False)
        return words.OBJECT if roll < 0.96 else self.pick(words.OTHER_REFERENCES)

    def field_type(self, owner: _Type, depth: int = 0) -> Use:
        if owner.parameters and self.chance(0.4):
            return Use(self.pick(owner.parameters), 16)
        if owner.is_ref_like and depth == 0 and self.chance(0.4):
            choices = [Use("Span<int>", 16), Use("ReadOnlySpan<char>", 16)]
            choices += [Use("ref int"), Use("ref readonly string")] * self.words.has_ref_fields
            choices += filter(None, [self.recent(self.ref_structs), self.recent(self.ref_structs)])
            return replace(self.pick(choices), is_plain=False, is_argument=False, is_ref_like=True)
        roll = self.random()
        if roll < 0.3:
            use = self.composite(owner, depth)
            if use and use.size < _LARGEST_NESTED:
                return use
        elif roll < 0.34:
            return self.pick(words.POINTERS[: None if self.words.has_function_pointers else -1])
        elif roll < 0.45 and owner.flavour != "plain":
            return self.pick([words.BOOL, words.CHAR])
        elif roll < 0.58 and owner.flavour != "plain":
            return self.reference(owner, depth)
        return self.pick(words.NUMBERS)

    def marshal_as(self, owner: _Type, use: Use) -> str | None:
        if owner.is_wild and self.chance(0.4):
            form = self.pick(words.MARSHAL_FORMS)
        elif use.marshal_as and self.chance(0.95 if use.text.endswith("]") else 0.1 if use.is_plain else 0.5):
            form = self.pick(use.marshal_as)
        else:
            return None
        if form in self.words.avoided_forms or owner.layout == "Auto" and self.chance(0.9):
            return None
        if form in ("ByValTStr", "ByValArray"):
            form += f", SizeConst = {self.below(9) + (not self.chance(0.01))}"
        if form.startswith("ByValArray") and self.chance(0.3):
            fitting = "I1 U1 I2 U2 I4 Bool VariantBool Struct LPStr LPWStr BStr IUnknown".split()
            form += f", ArraySubType = {self.pick(words.MARSHAL_FORMS[:12] if self.chance(0.2) else fitting)}"
        return "MarshalAs({})".format(form + ', MarshalType = "X"' * (form == "CustomMarshaler"))

    def offsets(self, owner: _Type) -> list[int]:
        style = self.pick(["apart", "apart", "apart", "union", "union", "wild"])
        has_pointers = any(use.has_references or use.is_ref_like for use in owner.fields)
        owner.is_risky |= has_pointers and (style != "apart" or not owner.is_struct)
        result, end = [], 0
        for use in owner.fields:
            if style == "apart":
                step = 8 if use.has_references or use.is_ref_like else self.pick([1, 4, 8, min(use.size, 8)])
                result.append(-(-end // step) * step + step * self.chance(0.1))
                end = result[-1] + use.size
            else:
                result.append(self.pick([0, 0, 0, 4, 8, 8, 16]) if style == "union" else self.below(33))
        return result

    def members(self, owner: _Type, count: int, only_fields: bool) -> str:
        owner.fields = [self.field_type(owner) for _ in range(count)]
        declarations = []
        for index, use in enumerate(owner.fields):
            name, target = f"{owner.name.lower()}{'abcdefghijkl'[index]}", ""
            attributes = list(filter(None, [self.marshal_as(owner, use)]))
            if owner.is_struct and not only_fields and self.chance(0.04):
                element, length = self.pick(words.FIXED_ELEMENTS), 1 + self.below(9)
                owner.fields[index] = replace(element, size=element.size * length)
                attributes, text = [], f"fixed {element.text} {name}[{length}];"
            elif not only_fields and not use.is_ref_like and self.chance(0.04):
                target, text = "field: ", f"{use.text} {name} {{ get; set; }}"
            else:
                text = f"{use.text} {name};"
            declarations.append((target, attributes, text))
        if owner.layout == "Explicit":
            for (_, attributes, _), offset in zip(declarations, self.offsets(owner)):
                attributes.append(f"FieldOffset({offset})")
        lines = [f"[{to}{', '.join(some)}] " * bool(some) + f"public {text}" for to, some, text in declarations]
        if self.chance(0.06):
            static = self.field_type(owner, 1)
            owner.is_risky |= static.is_risky
            lines.insert(self.below(len(lines) + 1), f"static {static.text} shared;")
        if owner.is_struct and self.chance(0.03):
            overrides = ["public override bool Equals(object o) => true;", "public override int GetHashCode() => 0;"]
            lines.append(self.pick(overrides))
        return "".join(f"\n    {line}" for line in lines)

    def layout_attribute(self, owner: _Type, may_have_size: bool) -> tuple[str, int]:
        if owner.layout == "Extended":
            return f"[ExtendedLayout(ExtendedLayoutKind.{self.pick(['CStruct', 'CUnion'])})] ", 0
        size = self.pick([1, 3, 5, 8, 12, 16, 24, 33, 64]) if may_have_size and self.chance(0.15) else 0
        options = f", Pack = {self.pick([0, 1, 1, 2, 2, 4, 4, 8, 16, 32, 128])}" if self.chance(0.25) else ""
        options += f", Size = {size}" if size else ""
        options += f", CharSet = CharSet.{self.pick(['Ansi', 'Unicode', 'Auto', 'None'])}" if self.chance(0.25) else ""
        is_default = owner.layout == ("Sequential" if owner.is_struct else "Auto")
        if is_default and not options and self.chance(0.8):
            return "", 0
        return f"[StructLayout(LayoutKind.{owner.layout}{options})] ", size

    def base(self, owner: _Type) -> Use | None:
        if owner.is_struct or self.chance(0.35):
            return None
        if owner.layout != "Auto" and not self.chance(0.02) or self.chance(0.25):
            pools = self.layout_classes, self.generic_layout_classes
            return self.declared_base(owner, *pools, plain=owner.flavour == "plain")
        owner.is_risky |= owner.layout != "Auto"
        if self.chance(0.12):
            return replace(words.OBJECT, text=self.pick(self.words.bases), size=120)
        return self.declared_base(owner, self.auto_classes, self.generic_auto_classes, plain=False)

    def declared_base(self, owner: _Type, classes: list[Use], generics: list[Use], plain: bool) -> Use | None:
        generic = self.recent(generics, plain) if self.chance(0.12) else None
        return self.instantiate(generic, owner, 0) if generic else self.recent(classes, plain)

    def choose_shape(self, name: str) -> _Type:
        is_struct = self.chance(0.6)
        layouts = ["Sequential"] * 6 + ["Auto"] if is_struct else ["Sequential"] * 3 + ["Auto"] * 5
        layouts += ["Explicit"] * 2 + ["Extended"] * (is_struct and self.words.has_extended_layout)
        owner = _Type(name, self.pick(layouts), self.pick(["plain", "plain", "any", "any", "any"]), is_struct)
        if owner.layout == "Extended" and self.chance(0.7):
            owner.flavour = "plain"
        owner.is_ref_like = is_struct and self.words.has_ref_structs and self.chance(0.07)
        owner.is_wild = self.chance(self.words.wild_marshaling)
        if not owner.is_ref_like and self.chance(0.004 if owner.layout == "Explicit" else 0.07):
            owner.parameters = ["A", "B"][: 1 + self.below(2)]
        return owner

    def declare(self, name: str) -> tuple[str, _Type]:
        owner = self.choose_shape(name)
        may_repeat = owner.is_struct and owner.layout in ("Sequential", "Auto") and not owner.is_ref_like
        length = self.pick([1, 2, 3, 4, 9]) if may_repeat and self.words.has_inline_arrays and self.chance(0.07) else 0
        attributes, size = self.layout_attribute(owner, not length or self.chance(0.2))
        base = self.base(owner)
        if base and owner.layout == "Explicit" and not self.words.has_derived_explicit_references:
            owner.flavour = "plain"
        count = 1 if length else self.pick([0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 12])
        if owner.is_struct and owner.layout == "Auto" and not self.words.has_empty_auto_structs:
            count = max(count, 1)
        body = self.members(owner, count, only_fields=length > 0)

        parts = [*owner.fields, *filter(None, [base])]
        is_explicit, is_plain = owner.layout == "Explicit", all(part.is_plain for part in parts)
        is_refused = is_explicit and bool(owner.parameters) or bool(length and size)
        is_refused |= owner.layout == "Extended" and (not is_plain or not count or owner.is_ref_like)
        may_be_empty = owner.is_struct and all(part.may_be_empty for part in parts)
        if self.words.is_mono:
            is_refused |= bool(length and may_be_empty or owner.layout == "Extended" and owner.parameters)
        use = Use(
            name + ("<{0}, {1}>" if len(owner.parameters) == 2 else "<{0}>" if owner.parameters else ""),
            (sum(-(-part.size // 8) * 8 for part in parts) + size + 32 * is_explicit or 1) * max(length, 1),
            ("Struct",),
            owner.is_struct,
            has_references=any(part.has_references for part in parts),
            is_plain=is_plain and owner.layout != "Auto" and not owner.is_wild,
            is_risky=owner.is_risky or is_refused or any(part.is_risky for part in parts),
            may_be_empty=may_be_empty,
        )
        self.remember(owner, use)
        keyword = "ref struct" if owner.is_ref_like else "struct" if owner.is_struct else "class"
        head = f"[InlineArray({length})] " * bool(length) + f"{attributes}unsafe {keyword} {name}"
        head += f"<{', '.join(owner.parameters)}>" * bool(owner.parameters) + (f" : {base.text}" if base else "")
        return f"{head} {{{body}\n}}\n", owner

    def remember(self, owner: _Type, use: Use) -> None:
        if owner.is_ref_like:
            self.ref_structs.append(use)
        elif owner.is_struct:
            (self.generic_structs if owner.parameters else self.structs).append(use)
        elif owner.layout == "Auto":
            (self.generic_auto_classes if owner.parameters else self.auto_classes).append(use)
        else:
            (self.generic_layout_classes if owner.parameters else self.layout_classes).append(use)


def generate(runtime: str, seed: int, count: int) -> Program:
    """`count` non-generic types for `runtime`, with the generic ones that they use."""
    generator = _Generator(runtime, seed)
    texts = [words.PRELUDE.format(imports=generator.words.imports)]
    sized = [f"string({length})" for length in (1, 2, 3, 4, 5, 20, 1000)]
    while count > 0:
        text, owner = generator.declare(f"T{len(texts)}")
        texts.append(text)
        count -= not owner.parameters
        if not owner.parameters and not owner.is_ref_like and generator.chance(0.02):
            sized.append(f"{owner.name}[{generator.pick([0, 1, 2, 3, 7, 100])}]")
    return Program("".join(texts), sized)
