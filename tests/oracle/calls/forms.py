"""Turns a pair into another form of call. The rewriting decides anew where the declaration is right."""

import random
from collections.abc import Callable
from dataclasses import replace

from . import declarations
from .pairs import Callback, Form, Pair, Parameter, Scalar, Signature, within
from .spellings import DOUBLE, TARGETS, Kind, fixed

_WINDOWS = tuple(target for target in TARGETS if target.startswith("win-"))


def targets_of(form: Form) -> tuple[str, ...]:
    if form is Form.GENERATED_COM:
        # What the SDK generates needs .NET 10, and linux-arm has only .NET 8 here.
        return tuple(target for target in TARGETS if target != "linux-arm")
    return _WINDOWS if form is Form.COM_IMPORT else TARGETS


def _spoil(pair: Pair, change: str, still_right_on: tuple[str, ...] = ()) -> None:
    pair.change = pair.change or change
    pair.right_on = tuple(target for target in pair.right_on if target in still_right_on)


def _needs_marshaler(signature: Signature) -> bool:
    def is_converted(parameter: Parameter) -> bool:
        is_object = declarations.cs_name(parameter.value) in ("Handle", "string", "StringBuilder")
        is_by_reference = parameter.holder in ("ref", "in", "out", "array")
        value = parameter.value
        return is_object or is_by_reference or (isinstance(value, Callback) and (value.is_delegate or value.is_field))

    return signature.cs_hides_status or any(map(is_converted, signature.values()))


def _without_marshaling(pair: Pair, chance: random.Random) -> bool:
    """`bool` has 1 byte and `char` 2 whatever MarshalAs says, and all that needs the marshaler throws."""
    is_generated = declarations.is_library_import(pair)
    if not is_generated and _needs_marshaler(pair.signature):
        _spoil(pair, "needs_marshaler")
        return chance.random() < 0.08
    callbacks = [value.value for value in pair.signature.values() if isinstance(value.value, Callback)]
    if any(callback.is_delegate and _needs_marshaler(callback.signature) for callback in callbacks):
        _spoil(pair, "callback needs_marshaler")
    unmarshaled = pair.signatures()[is_generated:]
    for part in (part for signature in unmarshaled for value in signature.values() for part in within(value.value)):
        if isinstance(part, Scalar) and part.cs.kind in (Kind.TRUTH, Kind.CHARACTER):
            part.cs = replace(part.cs, sizes=fixed(1 if part.cs.kind is Kind.TRUTH else 2))
            if part.cs.sizes != part.c.sizes:
                _spoil(pair, "unmarshaled_form")
    return True


def _with_arglist(pair: Pair, chance: random.Random) -> bool:
    """The dots are declared as `__arglist`, which works only on Windows."""
    signature = pair.signature
    # The values for the dots are then chosen where the call is made, which crosscheck does not see.
    if signature.first_variadic is None or pair.change == "variadic_real":
        return False
    signature.parameters[-1].value = Scalar(DOUBLE, DOUBLE)
    pair.prefers_library_import = False
    # The runtime refuses any other convention than cdecl, even where they are all the same.
    _spoil(pair, "arglist", () if signature.cs_is_stdcall and not pair.omits_defaults else _WINDOWS)
    return True


def _suits_com(parameter: Parameter, form: Form) -> bool:
    if isinstance(parameter.value, Callback) or parameter.holder == "array":
        return False
    if form is Form.GENERATED_COM:
        # For a `char` result the SDK generates code that does not compile.
        refused = ("Handle", "char") if parameter.name == "result" else ("Handle",)
        return declarations.suits_generator(parameter) and declarations.cs_name(parameter.value) not in refused
    return True


def _as_com_method(pair: Pair, chance: random.Random) -> bool:
    """The function is the second of an interface's three own methods."""
    signature = pair.signature
    if signature.first_variadic is not None or pair.change == "convention":
        return False
    if not all(_suits_com(value, pair.form) for value in signature.values()):
        return False
    signature.c_is_stdcall = signature.cs_is_stdcall = True
    signature.interface = f"P{pair.index}Face"
    if signature.result and declarations.is_cs_struct(signature.result.value):
        _spoil(pair, "struct_result")  # A C++ method and a C function return a struct differently.
    if not pair.change and chance.random() < 0.3:
        _make_com_mistake(pair, chance)
    return True


def _make_com_mistake(pair: Pair, chance: random.Random) -> None:
    signature = pair.signature
    has_defaults = any(declarations.cs_name(value.value) in ("bool", "string") for value in signature.values())
    mistake = chance.choice(("missing_method", "missing_preserve_sig", "com_default"))
    if mistake == "missing_method":
        pair.omits_first_method = True
    elif mistake == "missing_preserve_sig" and not signature.cs_hides_status:
        signature.cs_hides_status = True
    elif mistake == "com_default" and pair.form is Form.COM_IMPORT and has_defaults:
        pair.relies_on_com_defaults = True
    else:
        return
    _spoil(pair, mistake)


# Each gives False for a pair that does not suit its form.
REWRITERS: dict[Form, Callable[[Pair, random.Random], bool]] = {
    Form.PLAIN: lambda pair, chance: True,
    Form.UNMARSHALED: _without_marshaling,
    Form.ARGLIST: _with_arglist,
    Form.COM_IMPORT: _as_com_method,
    Form.GENERATED_COM: _as_com_method,
}
