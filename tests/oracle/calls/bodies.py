"""Writes the code that makes a pair's call: a caller and a callee, each of which trusts its own declaration.

For `void f(int16_t* a0)` and `f(ref int a0)`:

    C#:  int* a0 = (int*)Block(sizeof(int)); a0[0] = (int)Give(0);  f(ref *a0);  See(1, a0[0]);
    C:   see(0, a0[0]);  a0[0] = (int16_t)give(1);

A callback is the same with the languages exchanged. A callee checks all that it reads before it writes anything, so
that it does not write through a wrong address.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from . import declarations
from .declarations import c_name, c_type, cs_name, cs_type
from .pairs import Callback, Form, Member, Pair, Parameter, Record, Scalar, Signature, Text
from .slots import Slot
from .spellings import Kind, Spelling

C_START = '#include <stdarg.h>\n#include "harness.h"\n#include "pairs.h"\n'
CS_START = declarations.CS_USINGS + "using static Harness;\n"
# An array has room for elements that C takes to be wider.
_ARRAY_LENGTH = 64


@dataclass
class Side:
    """One language's part in one call."""

    is_c: bool
    first: list[str] = field(default_factory=list)  # Before the call; in a callee, the reading.
    last: list[str] = field(default_factory=list)  # After the call; in a callee, the writing.
    arguments: list[str] = field(default_factory=list)

    def has(self, member: Member) -> bool:
        return member.in_c if self.is_c else member.in_cs

    def spelling(self, scalar: Scalar) -> Spelling:
        return scalar.c if self.is_c else scalar.cs

    def name_of(self, parameter: Parameter) -> str:
        return c_name(parameter.value) if self.is_c else cs_name(parameter.value)

    def helper(self, name: str) -> str:
        return name if self.is_c else name.title().replace("_", "")

    def block(self, type_name: str) -> str:
        return f"({type_name}*){self.helper('block')}(sizeof({type_name}))"

    def variable(self, parameter: Parameter) -> str:
        name = self.name_of(parameter)
        return f"{name} {parameter.name}{f' = *{self.block(name)}' * isinstance(parameter.value, Record)};"

    def _may_be_unaligned(self, place: str, spelling: Spelling) -> bool:
        return not self.is_c and spelling.kind is Kind.REAL and "." in place

    def send(self, place: str, scalar: Scalar, slot: int) -> str:
        spelling = self.spelling(scalar)
        source = f"{self.helper('give_real' if spelling.kind is Kind.REAL else 'give')}({slot})"
        value = spelling.make.replace("@", spelling.name).replace("$", source)
        return f"Put(ref {place}, {value});" if self._may_be_unaligned(place, spelling) else f"{place} = {value};"

    def receive(self, place: str, scalar: Scalar, slot: int) -> str:
        spelling = self.spelling(scalar)
        value = spelling.read.replace("$", f"Get(in {place})" if self._may_be_unaligned(place, spelling) else place)
        if spelling.kind is Kind.REAL:
            return f"{self.helper('see_real')}({slot}, {value});"
        return f"{self.helper('see')}({slot}, ({'int64_t' if self.is_c else 'long'}){value});"


@dataclass
class _End:
    """Where one side has a value, and the code that deals with it. The place is empty if the side lacks the value."""

    side: Side
    code: list[str]
    place: str


def _leaves(value: Scalar | Record, path: str = "", in_cs: bool = True) -> Iterator[tuple[str, Scalar, bool]]:
    if isinstance(value, Scalar):
        yield path, value, in_cs
        return
    for member in [value.live_member] if value.live_member else value.fields:
        for element in [f"[{index}]" for index in range(member.length)] or [""]:
            yield from _leaves(member.value, f"{path}.{member.name}{element}", in_cs and member.in_cs)


def _caller_place(side: Side, parameter: Parameter) -> str:
    """Declares the argument, and gives its elements with `#` for the index."""
    name, type_name = parameter.name, side.name_of(parameter)
    holder = "pointer" * parameter.c_pointers if side.is_c else parameter.holder
    forms = {"ref": "ref *{}", "in": "in *{}", "out": "out *{}", "address": "(IntPtr){}"}
    if not holder or type_name == "Handle":
        side.first.append(side.variable(parameter))
        side.arguments.append(f"{holder} {name}")
        return name
    if holder == "array":
        side.first.append(f"var {name} = new {type_name}[{_ARRAY_LENGTH}];")
    else:
        side.first.append(f"{type_name}* {name} = {side.block(type_name)};")
    side.arguments.append(forms.get(holder, "{}").format(name))
    return f"{name}[#]"


def _callee_place(side: Side, parameter: Parameter) -> str:
    pointers = parameter.c_pointers if side.is_c else int(parameter.holder == "pointer")
    return parameter.name + ("", "[#]", "[0][#]")[pointers]


class Bodies:
    def __init__(self, pair: Pair):
        self.slots: list[Slot] = []
        self._callbacks: list[str] = []
        self._form = pair.form
        function, signature = f"p{pair.index}_call", pair.signature
        caller, callee = Side(is_c=False), Side(is_c=True, first=["note_stack();"])
        if signature.first_variadic is not None:
            last_named, *rest = signature.parameters[signature.first_variadic - 1:]
            callee.first.append(f"va_list rest; va_start(rest, {last_named.name});")
            callee.first += [f"{c_type(p)} {p.name} = va_arg(rest, {c_type(p)});" for p in rest]
        method = f"P{pair.index}Native.{function}"
        if signature.interface:
            wrap = "ImportedObject" if pair.form is Form.COM_IMPORT else "GeneratedObject"
            method = f'(({signature.interface}){wrap}("{function}")).Call'
        call = self._call(signature, method, caller, callee)
        self.c = f"{declarations.c_function(signature, function)} {{ {' '.join(callee.first + callee.last)} }}\n"
        run = f"public static void Run() {{ while (NextRound()) {{ {call} }} }}"
        self.cs = f"static unsafe class Run{pair.index} {{ {run} {' '.join(self._callbacks)} }}\n"

    def _slot(self, slot: Slot) -> int:
        self.slots.append(slot)
        return len(self.slots) - 1

    def _transfer(self, value: Scalar | Record, sender: _End, receiver: _End) -> None:
        """A value that only its receiver declares is still expected. One that only its sender declares is not."""
        for path, scalar, in_cs in _leaves(value):
            is_sent, is_received = (bool(end.place) and (end.side.is_c or in_cs) for end in (sender, receiver))
            slot = self._slot(Slot((receiver.place or sender.place) + path, scalar.c, scalar.cs, sender.side.is_c))
            if is_sent:
                sender.code.append(sender.side.send(sender.place + path, scalar, slot))
            if is_received:
                receiver.code.append(receiver.side.receive(receiver.place + path, scalar, slot))
            else:
                receiver.code.append(f"{receiver.side.helper('excuse')}({slot});")

    def _call(self, signature: Signature, function: str, caller: Side, callee: Side) -> str:
        """Fills in the callee, and gives the code of the caller."""
        for parameter in signature.parameters:
            if isinstance(parameter.value, Text):
                self._pass_text(parameter.name, parameter.value, caller, callee)
            elif isinstance(parameter.value, Callback):
                self._pass_callback(parameter.name, parameter.value, caller, callee)
            else:
                self._pass_data(parameter, parameter.value, caller, callee)
        if self._form is Form.ARGLIST and (named := signature.first_variadic) is not None:
            caller.arguments[named:] = [f"__arglist({', '.join(caller.arguments[named:])})"]
        call = f"{function}({', '.join(caller.arguments)});"
        result = signature.result
        if result:
            self._return(result, caller, callee)
            call = f"{caller.name_of(result)} result = " * caller.has(result) + call
        if signature.c_returns_status:
            callee.last.append("*result_out = result; " * bool(result) + "return 0;")
        elif result and callee.has(result):
            callee.last.append("return result;")
        return " ".join([*caller.first, call, *caller.last])

    def _pass_data(self, parameter: Parameter, value: Scalar | Record, caller: Side, callee: Side) -> None:
        outer = _caller_place(caller, parameter) if caller.has(parameter) else ""
        inner = _callee_place(callee, parameter) if callee.has(parameter) else ""
        for index in map(str, range(parameter.length)):
            outside, inside = outer.replace("#", index), inner.replace("#", index)
            if parameter.is_read:
                self._transfer(value, _End(caller, caller.first, outside), _End(callee, callee.first, inside))
            if parameter.is_written:
                self._transfer(value, _End(callee, callee.last, inside), _End(caller, caller.last, outside))

    def _pass_text(self, name: str, text: Text, caller: Side, callee: Side) -> None:
        slot, unit = self._slot(Slot(name)), f"sizeof({text.unit.name})"
        if caller.is_c:
            caller.arguments.append(f"write_text(block(128), {unit})")
            callee.first.append(f"SeeText({slot}, {name});")
        elif text.cs_type == "StringBuilder":
            caller.first.append(f"var {name} = new StringBuilder(128);")
            caller.arguments.append(name)
            callee.last.append(f"write_text({name}, {unit});")
            caller.last.append(f"SeeText({slot}, {name}.ToString());")
        else:
            caller.arguments.append("Harness.Text")
            callee.first.append(f"see({slot}, is_text({name}, {unit}));")

    def _pass_callback(self, name: str, callback: Callback, caller: Side, callee: Side) -> None:
        signature, method = callback.signature, f"On_{name}"
        native, managed = Side(is_c=True), Side(is_c=False)
        # The callback's own parameters hide those of the function.
        call = self._call(signature, "hook", native, managed)
        callee.last.append(f"{{ {callback.c_name} hook = {name}{'->call' * callback.is_field};")
        callee.last.append(f"{{ {call} }} note_stack(); }}")
        attribute = f"[UnmanagedCallersOnly({declarations.call_convs(signature)})] "
        parameters = ", ".join(f"{cs_type(p)} {p.name}" for p in signature.parameters if p.in_cs)
        head = f"{attribute * (not callback.is_delegate)}static {declarations.cs_result(signature)} {method}"
        self._callbacks.append(f"{head}({parameters}) {{ {' '.join(managed.first + managed.last)} }}")
        argument = method if callback.is_delegate else f"&{method}"
        if callback.is_field:
            caller.first.append(f"var {name} = new {callback.cs_name}Table {{ call = {argument} }};")
            argument = f"ref {name}"
        caller.arguments.append(argument)

    def _return(self, result: Parameter, caller: Side, callee: Side) -> None:
        value = result.value
        if isinstance(value, Text):
            callee.last.append(f"void* result = heap_text(sizeof({value.unit.name}), {int(value.is_const)});")
            decode = "Marshal.PtrToStringUni" if value.marshal_as == "LPWStr" else "Marshal.PtrToStringUTF8"
            text = f"{decode}(result)" if value.cs_type == "IntPtr" else "result"
            caller.last.append(f"SeeText({self._slot(Slot('result'))}, {text});")
        elif not isinstance(value, Callback):
            callee.last += [callee.variable(result)] * callee.has(result)
            sender = _End(callee, callee.last, "result" * callee.has(result))
            self._transfer(value, sender, _End(caller, caller.last, "result" * caller.has(result)))
