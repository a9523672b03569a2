"""Seeded random C# types that have a C equivalent, and that equivalent, written without clrlayout's help."""

import random

SCALARS = [
    ("byte", "uint8_t"), ("sbyte", "int8_t"), ("short", "int16_t"), ("ushort", "uint16_t"), ("int", "int32_t"),
    ("uint", "uint32_t"), ("long", "int64_t"), ("ulong", "uint64_t"), ("float", "float"), ("double", "double"),
]
WORDS = [
    ("nint", "intptr_t"), ("nuint", "size_t"), ("void*", "void *"), ("CLong", "long"), ("CULong", "unsigned long"),
    ("Guid", "guid"), ("Small", "uint8_t"), ("Large", "int64_t"), ("System.Numerics.Vector3", "vec3"),
]
MARSHALED = [
    ("", "bool", "int32_t {}"), ("[MarshalAs(UnmanagedType.U1)]", "bool", "_Bool {}"), ("", "char", "char {}"),
    ("", "string", "char *{}"), ("[MarshalAs(UnmanagedType.ByValTStr, SizeConst = 5)]", "string", "char {}[5]"),
    ("[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)]", "double[]", "double {}[3]"),
]
CS_START = """using System; using System.Runtime.InteropServices;
enum Small : byte { A } enum Large : long { A }
"""
C_START = """#include <stddef.h>
#include <stdint.h>
typedef struct { uint32_t a; uint16_t b, c; uint8_t d[8]; } guid;
typedef struct { float x, y, z; } vec3;
"""


def generate(seed, count):
    """Returns the C# and the C text of types T0, T1 and so on."""
    chance = random.Random(seed).random

    def pick(choices):
        return choices[int(chance() * len(choices))]

    cs, c = [CS_START], [C_START]
    made = []  # (name, is blittable, how many scalars it holds)
    for index in range(count):
        name, is_union, pack = f"T{index}", chance() < 0.2, pick([0, 0, 0, 1, 2, 4, 8, 16])
        is_plain, weight, cs_fields, c_fields = is_union or chance() < 0.6, 0, [], []
        for field in (f"f{i}" for i in range(1 + int(chance() * 7))):
            start, kind = "[FieldOffset(0)] public" if is_union else "public", chance()
            inner = [each for each in made[-40:] if (each[1] or not is_plain) and each[2] < 60]
            weight += 1
            if kind < 0.25 and inner:
                other, _, others = pick(inner)
                ours, theirs = f"{start} {other} {field};", f"{other} {field}"
                weight += others
            elif kind < 0.35:
                (element, native), length = pick(SCALARS), 1 + int(chance() * 9)
                ours, theirs = f"{start} fixed {element} {field}[{length}];", f"{native} {field}[{length}]"
            elif kind < 0.55 and not is_plain:
                attribute, element, native = pick(MARSHALED)
                ours, theirs = f"{attribute} {start} {element} {field};", native.format(field)
            else:
                element, native = pick(SCALARS + WORDS)
                ours, theirs = f"{start} {element} {field};", f"{native} {field}"
            cs_fields.append(ours)
            c_fields.append(theirs + ";")
        layout = "Explicit" if is_union else "Sequential"
        cs.append(f"[StructLayout(LayoutKind.{layout}, Pack = {pack})]"
                  f" unsafe struct {name} {{ {' '.join(cs_fields)} }}")
        c.append(f"#pragma pack({pack or ''})\n"
                 f"typedef {'union' if is_union else 'struct'} {{ {' '.join(c_fields)} }} {name};")
        made.append((name, is_plain, weight))
    return "\n".join(cs) + "\n", "\n".join(c) + "\n"
