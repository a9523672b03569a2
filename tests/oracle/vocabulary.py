"""What the generator builds types from, on each runtime."""

from dataclasses import dataclass, replace

PRELUDE = """using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.UnmanagedType;
{imports}
enum E8 : byte {{ A }} enum E16 : short {{ A }} enum E32 {{ A }} enum E64 : ulong {{ A }}
interface IFace {{ }} interface IFace<T> {{ }} delegate void Callback();
"""


@dataclass(frozen=True)
class Use:
    """A type as a field may name it, with what the generator must know to use it well."""

    text: str
    size: int = 8  # An upper estimate, for placing explicit fields and for keeping types small.
    marshal_as: tuple[str, ...] = ()  # Forms that some platform accepts.
    is_struct: bool = True
    has_references: bool = False
    is_plain: bool = True  # Probably blittable.
    is_argument: bool = True  # May be a type argument or an array element.
    is_ref_like: bool = False
    is_risky: bool = False  # May well fail to load, and take its users with it.
    may_be_empty: bool = False  # Has no size on Mono.


def _numbers(size: int, names: str, forms: str) -> list[Use]:
    return [Use(name, size, tuple(forms.split())) for name in names.split()]


def _references(names: str, forms: str) -> list[Use]:
    return [Use(name, 8, tuple(forms.split()), False, True, False) for name in names.split()]


NUMBERS = [
    *_numbers(1, "byte byte sbyte E8", "I1 U1"),
    *_numbers(2, "short short ushort E16", "I2 U2"),
    *_numbers(4, "int int uint E32", "I4 U4 Error"),
    *_numbers(8, "long ulong E64", "I8 U8"),
    *_numbers(4, "float", "R4"),
    *_numbers(8, "double", "R8"),
    *_numbers(8, "IntPtr nuint", "SysInt SysUInt"),
]
POINTERS = [
    *(Use(name, is_argument=False) for name in ("void*", "int*", "byte**")),
    Use("delegate*<int, void>", marshal_as=("FunctionPtr",), is_argument=False),
]
BOOL = Use("bool", 1, ("Bool", "I1", "U1", "VariantBool"), is_plain=False)
CHAR = Use("char", 2, ("I1", "U1", "I2", "U2"), is_plain=False)
STRING = _references("string", "LPStr LPWStr LPTStr LPUTF8Str BStr AnsiBStr TBStr ByValTStr ByValTStr ByValTStr")[0]
OBJECT = _references("object", "IUnknown IDispatch Interface Struct")[0]
HANDLES = [
    *_references("Callback Action Delegate MulticastDelegate", "FunctionPtr"),
    *_references("SafeHandle Microsoft.Win32.SafeHandles.SafeFileHandle CriticalHandle", ""),
]
OTHER_REFERENCES = _references(
    "IFace IFace<int> System.Text.StringBuilder List<int> Func<int> Array Version", "Interface"
)
FIXED_ELEMENTS = [BOOL, CHAR, *(use for use in NUMBERS if use.text[0] not in "EIn")]
MARSHAL_FORMS = (
    "Bool I1 U1 I2 U2 I4 U4 I8 U8 R4 R8 Currency BStr LPStr LPWStr LPTStr ByValTStr IUnknown IDispatch Struct "
    "Interface SafeArray ByValArray SysInt SysUInt AnsiBStr TBStr VariantBool FunctionPtr AsAny LPArray LPStruct "
    "CustomMarshaler Error IInspectable HString LPUTF8Str"
).split()


@dataclass(frozen=True)
class Vocabulary:
    imports: str
    structs: list[Use]
    generics: list[str]  # With `{0}` and `{1}` for the arguments.
    bases: list[str]
    has_ref_structs: bool = True
    has_empty_auto_structs: bool = True
    has_derived_explicit_references: bool = True
    has_function_pointers: bool = True
    has_ref_fields: bool = False
    has_inline_arrays: bool = False
    has_extended_layout: bool = False
    is_mono: bool = False
    wild_marshaling: float = 0.1  # How often a type gets MarshalAs forms at random.
    unsafe_elements: float = 0.1  # How often an array is of a struct that may be Auto.
    spread_failures: float = 0.05  # How often a type that may fail to load is used all the same.
    avoided_forms: tuple[str, ...] = ()


def _for_mono(words: Vocabulary) -> Vocabulary:
    """Mono ends the process on most forms that it does not accept, and each restart takes time. Whether a failure
    spreads through a reference depends on what was loaded before."""
    return replace(
        words, is_mono=True, wild_marshaling=0.002, spread_failures=0, avoided_forms=("Currency", "I1", "I2")
    )


def vocabulary(runtime: str) -> Vocabulary:
    if runtime.startswith("nativeaot"):
        # The compiler crashes on a custom marshaler that it cannot find.
        words = vocabulary(runtime.replace("nativeaot", "net").removesuffix("+emitted"))
        if runtime.endswith("+emitted"):
            # Every target is compiled with the libraries for x64, and the fields of these differ on 32 bits.
            structs = [use for use in words.structs if use.text not in ("NFloat", "CLong")]
            words = replace(words, structs=structs, bases=[name for name in words.bases if "Dictionary" not in name])
        return replace(words, avoided_forms=("CustomMarshaler",))
    structs = [
        Use("Guid", 16, ("Struct",)),
        Use("TimeSpan"),
        Use("GCHandle"),
        Use("DateTime", 8, ("Struct",), is_plain=False),
        Use("DateTimeOffset", 16, is_plain=False),
        Use("System.Threading.CancellationToken", has_references=True, is_plain=False),
    ]
    generics = ["KeyValuePair<{0}, {1}>", "({0}, {1})", "({0}, {1}, {0})", "ValueTuple<{0}>", "ArraySegment<{0}>"]
    bases = ["EventArgs", "Attribute"]
    if runtime.startswith("netcoreapp"):
        # These stand in for .NET Framework, so they get only what is known to be the same there.
        # References in a derived Explicit class can corrupt their type's record there.
        early = Vocabulary("", structs, generics, bases, has_ref_structs=False, has_derived_explicit_references=False)
        return replace(early, unsafe_elements=0, has_empty_auto_structs=runtime == "netcoreapp2.0")

    structs += [Use("decimal", 16, ("Struct", "Currency"), is_plain=False), Use("Vector3", 12), Use("Complex", 16)]
    structs += [Use(name, 16, has_references=True, is_plain=False) for name in ("BigInteger", "HandleRef")]
    generics += ["({0}, byte, {1}, int, short, byte, long, {0}, bool)", "Memory<{0}>"]
    bases += ["Exception", "List<int>", "MarshalByRefObject", "Dictionary<int, string>"]
    if runtime == "mono":
        return _for_mono(Vocabulary("", structs, generics, bases, has_function_pointers=False))
    if runtime.endswith("+mono"):
        return _for_mono(vocabulary(runtime.removesuffix("+mono")))

    version = int(runtime.removeprefix("net").removesuffix(".0"))
    structs += [Use(name) for name in ("Half", "DateOnly", "TimeOnly", "Range", "CLong", "NFloat", "Vector64<int>")]
    structs += [Use("Vector128<float>", 16), Use("Vector256<byte>", 32), Use("Vector<int>", 32)]
    structs += [Use("Int128", 16), Use("UInt128", 16)] * (version >= 7) + [Use("Vector512<long>", 64)] * (version >= 8)
    generics += ["System.Threading.Tasks.ValueTask<{0}>"]
    result = Vocabulary("using System.Runtime.Intrinsics;", structs, generics, bases)
    return replace(
        result, has_ref_fields=version >= 7, has_inline_arrays=version >= 8, has_extended_layout=version >= 11
    )
