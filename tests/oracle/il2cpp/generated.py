"""Reads the structs out of IL2CPP's C++, and has Clang lay them out."""

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

TWIN = "_marshaled_pinvoke"
TRIPLES = {
    "win-x86": "i686-pc-windows-msvc",
    "win-x64": "x86_64-pc-windows-msvc",
    "win-arm64": "aarch64-pc-windows-msvc",
    "linux-x64": "x86_64-linux-gnu",
    "linux-arm64": "aarch64-linux-gnu",
    "osx-x64": "x86_64-apple-macos11",
    "osx-arm64": "arm64-apple-macos11",
    "browser-wasm": "wasm32-unknown-emscripten",
    "android-arm": "armv7a-linux-androideabi",
    "android-arm64": "aarch64-linux-android",
    "android-x64": "x86_64-linux-android",
    "ios-arm64": "arm64-apple-ios13",
}

# This stands for libil2cpp's headers. An object starts with a pointer to its class and one to its monitor.
_PRELUDE = """#include <stddef.h>
#include <stdint.h>
#define IL2CPP_SIZEOF_VOID_P __SIZEOF_POINTER__
#define ALIGN_FIELD(n) alignas(n)
struct RuntimeObject { void* type; void* monitor; };
struct RuntimeArray : RuntimeObject { void* bounds; uintptr_t length; };
typedef RuntimeObject Il2CppComObject;
typedef char16_t Il2CppChar;
typedef void (*Il2CppMethodPointer)();
typedef void* Il2CppFullySharedGenericAny;
typedef void* Il2CppFullySharedGenericStruct;
"""
_STRUCT = re.compile(
    r"^(#pragma pack\(push[^\n]*\n)?struct +(\w+) *(?:: *public +(\w+) *)?\n\{\n((?:[^}\n][^\n]*\n|\n)*)\};", re.M)
_FIELD = re.compile(r"^\s*(?:alignas\(\w+\) )?([^(;\n]*?) *\b___(\w+)(?:\[\d+\])?;", re.M)
_SIZES = re.compile(r"g_typeDefinitionSize\d+ = \{ sizeof ?\((\w+)\)[^,]*, ([^,]*),")


@dataclass
class Struct:
    name: str
    base: str | None
    text: str
    # The C++ type of each of its own fields, by the member's name without the leading underscores.
    fields: dict[str, str]


@dataclass
class Generated:
    # Each struct comes after those that it needs.
    structs: dict[str, Struct] = field(default_factory=dict)
    # What IL2CPP gives as each type's native size: "-1", or an expression such as "sizeof(Point_t12AB)".
    native_sizes: dict[str, str] = field(default_factory=dict)


@dataclass
class Measured:
    size: int
    alignment: int
    offsets: dict[str, int]


def _read_struct(match: re.Match[str]) -> Struct:
    pragma, name, base, body = match.groups()
    # Before 2021.2, accessors follow the fields.
    body = re.sub(r"//[^\n]*|/\*.*?\*/", "", body.split("\npublic:\n\tinline")[0])
    fields = {member: cpp_type for cpp_type, member in _FIELD.findall(body)
              if not member.endswith(("_OffsetPadding", "_forAlignmentOnly"))}
    text = f"struct {name} {f': {base}' if base else ''} {{\n{body}}};\n"
    return Struct(name, base, f"{pragma}{text}#pragma pack(pop, tp)\n" if pragma else text, fields)


def read(folder: Path) -> Generated:
    """Each file repeats the structs that it uses. The tables of sizes have them all, if they are there."""
    tables = sorted(folder.glob("Il2Cpp*CalculateTypeValues*.cpp"))
    has_first_table = any(path.name.endswith("TypeValues.cpp") for path in tables)
    generated = Generated()
    for path in tables if has_first_table else sorted(folder.glob("*.cpp")):
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        for match in _STRUCT.finditer(text):
            name = match[2]
            if name not in generated.structs and re.search(rf"_t([0-9A-F]{{40}})?({TWIN})?$", name):
                if match[3] != "RuntimeArray":
                    generated.structs[name] = _read_struct(match)
        generated.native_sizes |= _SIZES.findall(text)
    return generated


def measure(generated: Generated, wanted: list[str], target: str, work: Path) -> dict[str, Measured]:
    structs = generated.structs
    pointees = {name for struct in structs.values() for name in re.findall(r"(\w+) *\*", struct.text)}
    known = re.compile(r"u?int\w+_t|void|char|bool|float|double|Il2Cpp(Char|ComObject|MethodPointer|FullyShared\w+)")
    lines = [_PRELUDE, *(f"struct {name};" for name in sorted(pointees) if not known.fullmatch(name))]
    lines += [struct.text for struct in structs.values()]
    lines.append('extern "C" const long long answers[] = {')
    for name in wanted:
        offsets = "".join(f"offsetof({name}, ___{member}), " for member in structs[name].fields)
        lines.append(f"sizeof({name}), alignof({name}), {offsets}")
    source = work / "structs.cpp"
    source.write_text("\n".join([*lines, "};"]))
    command = ["clang++-19", f"--target={TRIPLES[target]}", "-ffreestanding", "-w", "-S", "-emit-llvm", "-o-"]
    code = subprocess.run([*command, source], check=True, stdout=subprocess.PIPE, text=True).stdout
    answers = iter(map(int, re.findall(r"i64 (\d+)", code[code.index("@answers"):].partition("\n")[0])))
    return {name: Measured(next(answers), next(answers), {member: next(answers) for member in structs[name].fields})
            for name in wanted}
