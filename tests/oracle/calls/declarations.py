"""Writes what clrlayout reads of a pair: its part of the header, and its C# declarations."""

from .pairs import Callback, Form, Pair, Parameter, Record, Scalar, Signature, Text, within

HEADER_START = """\
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#if defined(_WIN32) && defined(_M_IX86)
#define STDCALL __stdcall
#else
#define STDCALL
#endif
typedef int BOOL;
typedef uint16_t char16_t;
struct opaque;
"""
CS_USINGS = """\
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
"""
_CS_HANDLE = """\
public sealed class Handle : SafeHandle
{
    public Handle() : base(0, false) { }
    public Handle(nint value) : base(0, false) => SetHandle(value);
    public override bool IsInvalid => false;
    protected override bool ReleaseHandle() => true;
}
"""
Value = Scalar | Record | Text | Callback


def c_name(value: Value) -> str:
    if isinstance(value, Text):
        return f"{'const ' * value.is_const}{value.unit.name}*"
    if isinstance(value, Callback) and value.is_field:
        return f"const {value.c_name}_table*"
    return value.c.name if isinstance(value, Scalar) else value.c_name


def cs_name(value: Value) -> str:
    if isinstance(value, Callback):
        return f"ref {value.cs_name}Table" if value.is_field else _cs_callback_type(value)
    if isinstance(value, Text):
        return value.cs_type
    return value.cs.name if isinstance(value, Scalar) else value.cs_name


def c_type(parameter: Parameter) -> str:
    is_const = parameter.c_pointers == 1 and not parameter.is_written
    return c_name(parameter.value) + " const" * is_const + "*" * parameter.c_pointers


def cs_type(parameter: Parameter) -> str:
    forms = {"": "{}", "pointer": "{}*", "address": "IntPtr", "array": "{}[]"}
    return forms.get(parameter.holder, parameter.holder + " {}").format(cs_name(parameter.value))


def c_function(signature: Signature, name: str, is_pointer: bool = False) -> str:
    result = signature.result if signature.result and signature.result.in_c else None
    parameters = [f"{c_type(p)} {p.name}" for p in signature.parameters[:signature.first_variadic] if p.in_c]
    parameters[:0] = [f"{signature.interface}* self"] * bool(signature.interface)
    parameters += ["..."] * (signature.first_variadic is not None)
    returned = c_type(result) if result else "void"
    if signature.c_returns_status:
        parameters += [f"{returned}* result_out"] * bool(result)
        returned = "int32_t"
    convention = "STDCALL " * signature.c_is_stdcall
    declarator = f"({convention}*{name})" if is_pointer else convention + name
    return f"{returned} {declarator}({', '.join(parameters) or 'void'})"


def cs_result(signature: Signature) -> str:
    return cs_type(signature.result) if signature.result and signature.result.in_cs else "void"


def call_convs(signature: Signature) -> str:
    return f"CallConvs = new[] {{ typeof(CallConv{'Stdcall' if signature.cs_is_stdcall else 'Cdecl'}) }}"


def _cs_callback_type(callback: Callback) -> str:
    if callback.is_delegate:
        return callback.cs_name
    signature = callback.signature
    types = [cs_type(parameter) for parameter in signature.parameters if parameter.in_cs] + [cs_result(signature)]
    return f"delegate* unmanaged[{'Stdcall' if signature.cs_is_stdcall else 'Cdecl'}]<{', '.join(types)}>"


def _c_record(record: Record) -> str:
    fields = "".join(f"{c_name(f.value)} {f.name}{f'[{f.length}]' * bool(f.length)}; " for f in record.fields)
    text = f"typedef {'union' if record.live_member else 'struct'} {{ {fields}}} {record.c_name};"
    return f"#pragma pack(push, {record.c_pack})\n{text}\n#pragma pack(pop)" if record.c_pack else text


def _cs_record(record: Record) -> str:
    fields = ""
    for member in (member for member in record.cs_fields if member.in_cs):
        form = member.value.cs.marshal_as if isinstance(member.value, Scalar) else ""
        fields += "[FieldOffset(0)] " * bool(record.live_member) + f"[MarshalAs(UnmanagedType.{form})] " * bool(form)
        declarator = f"{cs_name(member.value)} {member.name}"
        fields += f"public fixed {declarator}[{member.length}]; " if member.length else f"public {declarator}; "
    layout = "Explicit" if record.live_member else f"Sequential, Pack = {record.cs_pack}" if record.cs_pack else ""
    attribute = f"[StructLayout(LayoutKind.{layout})] " * bool(layout)
    return f"{attribute}public unsafe struct {record.cs_name} {{ {fields}}}"


def is_cs_struct(value: Value) -> bool:
    if isinstance(value, Scalar):
        return value.cs.read.endswith(".Value")
    return isinstance(value, Record)


def suits_generator(parameter: Parameter) -> bool:
    """Whether the SDK's source generators accept it."""
    value = parameter.value
    if isinstance(value, Text):
        return value.cs_type != "StringBuilder"
    if isinstance(value, Callback):
        return not (value.is_field and value.is_delegate)
    if isinstance(value, Scalar):
        return (value.cs.name, value.cs.marshal_as) != ("char", "U1")
    return not any(isinstance(part, Scalar) and part.cs.name in ("bool", "char") for part in within(value))


def is_library_import(pair: Pair) -> bool:
    signature = pair.signature
    suits = not signature.cs_hides_status and all(map(suits_generator, signature.values()))
    return pair.prefers_library_import and suits


class Declarations:
    def __init__(self, pair: Pair):
        self.pair = pair
        self.function = f"p{pair.index}_call"
        self.c: list[str] = []
        self.cs: list[str] = []
        signature = pair.signature
        self._declare_types(signature)
        if signature.interface:
            self._declare_interface(signature.interface)
            return
        self.c.append(c_function(signature, self.function) + ";")
        method = self._library_import() if is_library_import(pair) else self._dll_import()
        self.cs.append(f"public static unsafe partial class P{pair.index}Native {{ {method} }}")

    def _declare_interface(self, name: str) -> None:
        pair, signature = self.pair, self.pair.signature
        slots = [f"int32_t (STDCALL *QueryInterface)({name}* self, const void* iid, void** result)"]
        slots += [f"uint32_t (STDCALL *{method})({name}* self)" for method in ("AddRef", "Release", "First")]
        slots += [c_function(signature, "Call", is_pointer=True), f"uint32_t (STDCALL *Last)({name}* self)"]
        self.c.append(f"typedef struct {name} {name}; typedef struct {{ {'; '.join(slots)}; }} {name}Vtbl;")
        self.c.append(f"struct {name} {{ const {name}Vtbl* lpVtbl; }};")
        is_generated = pair.form is Form.GENERATED_COM
        methods = ["[PreserveSig] uint First();"] * (not pair.omits_first_method)
        call = self._method(signature, "", "Call", is_generated)
        methods += ["[PreserveSig] " * (not signature.cs_hides_status) + call, "[PreserveSig] uint Last();"]
        kind = "ComImport, InterfaceType(ComInterfaceType.InterfaceIsIUnknown)"
        if is_generated:
            kind = "System.Runtime.InteropServices.Marshalling.GeneratedComInterface"
        attributes = f'[{kind}, Guid("12345678-0000-0000-0000-{pair.index:012}")]'
        self.cs.append(f"{attributes} public unsafe partial interface {name} {{ {' '.join(methods)} }}")

    def _dll_import(self) -> str:
        signature, options = self.pair.signature, ['"pairs"']
        if not (signature.cs_is_stdcall and self.pair.omits_defaults):
            options.append("CallingConvention = " + self._convention(signature))
        options += ["CharSet = CharSet.Unicode"] * self.pair.is_unicode
        options += ["PreserveSig = false"] * signature.cs_hides_status
        return f"[DllImport({', '.join(options)})] {self._method(signature, 'static extern', self.function)}"

    def _library_import(self) -> str:
        signature = self.pair.signature
        encoding = f"StringMarshalling.{'Utf16' if self.pair.is_unicode else 'Utf8'}"
        attributes = f'[LibraryImport("pairs", StringMarshalling = {encoding})] '
        if not (signature.cs_is_stdcall and self.pair.omits_defaults):
            attributes += f"[UnmanagedCallConv({call_convs(signature)})] "
        return attributes + self._method(signature, "static partial", self.function, is_generated=True)

    def _convention(self, signature: Signature) -> str:
        return "CallingConvention." + ("StdCall" if signature.cs_is_stdcall else "Cdecl")

    def _marshal_as(self, value: Value, is_generated: bool, prefix: str = "") -> str:
        form = value.cs.marshal_as if isinstance(value, Scalar) else ""
        if isinstance(value, Text) and value.cs_type != "IntPtr":
            form = value.marshal_as
        if self.pair.signature.interface:
            # COM's own defaults, VARIANT_BOOL and BSTR, are right for none of the C types.
            form = form or "Bool" * (cs_name(value) == "bool")
            is_left_out = self.pair.relies_on_com_defaults and cs_name(value) in ("bool", "string")
            return f"[{prefix}MarshalAs(UnmanagedType.{form})] " if form and not is_left_out else ""
        defaults = ["LPWStr" if self.pair.is_unicode else "LPUTF8Str" if is_generated else "LPStr"]
        if cs_name(value) == "char":
            defaults = ["U2" if self.pair.is_unicode else "U1"]
        if cs_name(value) == "bool" and is_generated:
            form = form or "Bool"
        is_needless = not form or (form in defaults and self.pair.omits_defaults)
        return "" if is_needless else f"[{prefix}MarshalAs(UnmanagedType.{form})] "

    def _method(self, signature: Signature, modifiers: str, name: str, is_generated: bool = False) -> str:
        parameters = []
        for parameter in (parameter for parameter in signature.parameters if parameter.in_cs):
            attributes = "[In, Out] " * (parameter.holder == "array" and parameter.is_written)
            attributes += self._marshal_as(parameter.value, is_generated)
            parameters.append(f"{attributes}{cs_type(parameter)} {parameter.name}")
        if self.pair.form is Form.ARGLIST and signature.first_variadic is not None:
            parameters[signature.first_variadic:] = ["__arglist"]
        result = signature.result
        attribute = self._marshal_as(result.value, is_generated, "return: ") if result and result.in_cs else ""
        return f"{attribute}public {modifiers} {cs_result(signature)} {name}({', '.join(parameters)});"

    def _declare_types(self, signature: Signature) -> None:
        for parameter in signature.values():
            if isinstance(parameter.value, Callback):
                self._declare_callback(parameter.value)
            for part in within(parameter.value):
                c = _c_record(part) if isinstance(part, Record) else part.c.declaration
                cs = _cs_record(part) if isinstance(part, Record) else part.cs.declaration
                self.c += [c] * bool(c)
                self.cs += [cs] * bool(cs)

    def _declare_callback(self, callback: Callback) -> None:
        signature = callback.signature
        self._declare_types(signature)
        self.c.append(f"typedef {c_function(signature, callback.c_name, is_pointer=True)};")
        if callback.is_delegate:
            options = self._convention(signature) + ", CharSet = CharSet.Unicode" * self.pair.is_unicode
            is_default = signature.cs_is_stdcall and self.pair.omits_defaults and not self.pair.is_unicode
            attribute = "" if is_default else f"[UnmanagedFunctionPointer({options})] "
            self.cs.append(attribute + self._method(signature, "unsafe delegate", callback.cs_name))
        if callback.is_field:
            self.c.append(f"typedef struct {{ int32_t version; {callback.c_name} call; }} {callback.c_name}_table;")
            fields = f"public int version; public {_cs_callback_type(callback)} call;"
            self.cs.append(f"public unsafe struct {callback.cs_name}Table {{ {fields} }}")


def sources(pairs: list[Pair]) -> tuple[str, str]:
    """The header and the C# file."""
    declared = [Declarations(pair) for pair in pairs]
    header = HEADER_START + "".join(line + "\n" for each in declared for line in each.c)
    attribute = "[assembly: DisableRuntimeMarshalling]\n" * (pairs[0].form is Form.UNMARSHALED)
    return header, CS_USINGS + attribute + _CS_HANDLE + "".join(line + "\n" for each in declared for line in each.cs)
