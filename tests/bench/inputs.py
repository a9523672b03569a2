"""Writes C# of the shape of a large generated binding: mostly doc comments, attributes and method bodies."""

import random
from collections.abc import Callable
from pathlib import Path

SCALARS = ["byte", "short", "int", "uint", "long", "float", "double", "nint", "void*", "Guid", "char*"]
HEADER = """// Generated from the headers of an imaginary SDK.

using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Bench.Interop;

"""


def _comment(name: str) -> str:
    return (f"    /// <summary>The value of {name}, as the \"native\" side defines it.</summary>\n"
            f"    /// <include file='{name}.xml' path='doc/member[@name=\"{name}\"]/*' />\n")


def _method(owner: str, index: int) -> str:
    return _comment(f"{owner}.Call{index}") + f"""    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    [return: NativeTypeName("HRESULT")]
    public int Call{index}([NativeTypeName("const IID &")] Guid* riid, void** result)
    {{
        if (riid == null) {{ throw new ArgumentNullException("riid", $"{{nameof(riid)}} is needed"); }}
        return ((delegate* unmanaged<void*, Guid*, void**, int>)(table[{index}]))(
            Unsafe.AsPointer(ref this), riid, result);
    }}

"""


def _file(index: int, rng: random.Random) -> str:
    name = f"Type{index}"
    if index % 5 == 4:
        members = "".join(_comment(f"{name}.Value{i}") + f"    Value{i} = 1 << {i},\n\n" for i in range(24))
        return f"{HEADER}public enum {name}\n{{\n{members}}}\n"
    text = f"{HEADER}public unsafe partial struct {name}\n{{\n    public void** table;\n\n"
    for i in range(rng.randint(1, 11)):
        nests = index > 100 and rng.random() < 0.15
        field_type = f"Type{rng.randrange(100)}" if nests else rng.choice(SCALARS)
        text += _comment(f"{name}.Field{i}")
        text += f'    [NativeTypeName("FIELD_{i}")]\n    public {field_type} Field{i};\n\n'
    return text + "".join(_method(name, i) for i in range(rng.randint(0, 14))) + "}\n"


def write_tree(folder: Path, files: int) -> None:
    rng = random.Random(1)
    for index in range(files):
        path = folder / f"part{index // 40}" / f"Type{index}.cs"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(_file(index, rng))
    (folder / "NativeTypeName.cs").write_text("class NativeTypeNameAttribute : System.Attribute { }\n")


def _lines(count: int, line: Callable[[int], str]) -> str:
    return "".join(line(i) + "\n" for i in range(count))


# Each direction in which an input can grow: the smaller size to try, and the source of any size.
GROWTH: dict[str, tuple[int, Callable[[int], str]]] = {
    "types": (5000, lambda n: _lines(n, lambda i: f"struct S{i} {{ byte a; long b; string c; }}")),
    "fields in one type": (5000, lambda n: "struct S {" + _lines(n, lambda i: f"{SCALARS[i % 7]} f{i};") + "}"),
    "fields in one union": (5000, lambda n: "[StructLayout(LayoutKind.Explicit)] struct S {"
                            + _lines(n, lambda i: f"[FieldOffset({i % 8})] long f{i};") + "}"),
    "depth of inheritance": (45, lambda n: "class C0 { }"
                             + _lines(n, lambda i: f"class C{i + 1} : C{i} {{ byte f{i}; }}")),
    "generic instantiations": (2000, lambda n: "struct G<T> { T a; byte b; }"
                               + _lines(n, lambda i: f"enum E{i} {{ }} struct S{i} {{ G<G<E{i}>> g; }}")),
}
