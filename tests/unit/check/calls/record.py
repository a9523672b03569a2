"""Asks the real runtimes which calls they refuse, and rewrites the answers in recorded.txt.

    PYTHONPATH=tests/oracle python3 -B tests/unit/check/calls/record.py [RUNTIME...]

Each type of recorded.txt is put in each of its positions, and the call is really made. A callback is called through
its native entry point, where a refusal ends the process, so the program is started again after each.
"""

import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import runtimes
from native_aot import compiler

HERE = Path(__file__).resolve().parent
RUNTIMES = ("net6.0", "net8.0", "net10.0", "net11.0", "mono", "nativeaot10.0", "net10.0+mono")
REFUSAL = re.compile(r"MarshalDirective|TypeLoad|MissingMethod|ArgumentException|NotSupported|NotImplemented"
                     r"|InvalidProgram|ExecutionEngine|cannot be marshalled|not implemented|Assertion at|ERROR:"
                     r"|metadata/marshal|component/marshal")
# The runtime of browsers has only the functions that it was linked with, and no callback that a build has not seen.
IN_BROWSERS = {"parameter": "SystemNative_SetErrNo", "ref": "SystemNative_SetErrNo", "result": "SystemNative_GetErrNo"}
# It returns zero in both registers that a small struct comes back in.
LIBRARY = "struct pair { long a, b; }; struct pair zero(void) { return (struct pair){0, 0}; }"
PROGRAM = """
using System;
using System.Runtime.InteropServices;
%s
unsafe static class Program
{
    public static object Make(Type type)
    {
        if (type == typeof(object)) return 1;
        if (type == typeof(string)) return "";
        if (type == typeof(System.Text.StringBuilder)) return new System.Text.StringBuilder();
        if (type.IsArray)
        {
            var lengths = new int[type.GetArrayRank()];
            for (int i = 0; i < lengths.Length; ++i) lengths[i] = 1;
            return Array.CreateInstance(type.GetElementType(), lengths);
        }
        return type.IsAbstract || type.IsSubclassOf(typeof(Delegate)) ? null : Activator.CreateInstance(type);
    }

    /// Calls a delegate as native code would. Its first argument is zero, or else points to zeros.
    public static void CallBack(Delegate callback, bool byReference)
    {
        long* zeros = stackalloc long[16];
        var entry = (delegate* unmanaged[Cdecl]<long, long, long, long, long, long, long, long, void>)
            Marshal.GetFunctionPointerForDelegate(callback);
        entry(byReference ? (long)zeros : 0, 0, 0, 0, 0, 0, 0, 0);
        GC.KeepAlive(callback);
    }

    static void Main(string[] names)
    {
        foreach (string name in names)
        {
#if NET7_0_OR_GREATER
            // In a browser, this is what a function returns.
            Marshal.SetLastSystemError(0);
#endif
            string outcome = "done";
            try { Type.GetType(name).GetMethod("Run").Invoke(null, null); }
            catch (Exception e) { outcome = (e.InnerException ?? e).GetType().Name; }
            Console.WriteLine("=" + outcome);
        }
    }
}
"""
# For each position, the members that make the call. recorded.txt has the declarations.
CALLS = {
    "parameter": "public static void Run() { TYPE x = VALUE; f(x); }",
    "ref": "public static void Run() { TYPE x = VALUE; f(ref x); }",
    "result": "public static void Run() { f(); }",
    "callback-parameter": "static void g(TYPE x) { } public static void Run() { Program.CallBack(new D(g), false); }",
    "callback-ref": "static void g(ref TYPE x) { } public static void Run() { Program.CallBack(new D(g), true); }",
    "callback-result": "static TYPE g() => VALUE; public static void Run() { Program.CallBack(new D(g), true); }",
    "returned-delegate": "public static void Run() { TYPE x = VALUE; "
    'Marshal.GetDelegateForFunctionPointer<D>(address())(x); } [DllImport("zero")] static extern IntPtr address();',
}


def declare(name: str, position: str, template: str, written: str) -> str:
    attribute, spelled = re.fullmatch(r"(?:\[(.*?\))\] )?(.*)", written).groups()  # type: ignore[union-attr]
    is_made = re.search(r"\]$|^(string|object|Sequential|Handle$|Critical|AutoClass|GenericClass)|Builder", spelled)
    text = template + " " + CALLS[position]
    text = text.replace("[AS]", f"[{attribute}]" if attribute else "")
    text = text.replace("[return: AS]", f"[return: {attribute}]" if attribute else "")
    text = text.replace("VALUE", "(TYPE)Program.Make(typeof(TYPE))" if is_made else "default")
    return f"unsafe static class {name} {{ {text.replace('TYPE', spelled)} }}\n"


def start_of(platform: runtimes.Platform, program: Path) -> tuple[list[str], dict[str, str]]:
    if not platform.is_native_aot:
        return runtimes.command(platform, program)
    compiler.run_ilc(platform, program, [], [*compiler.PROGRAM_OPTIONS, f"--root:{program.stem}"])
    return [str(compiler.link(platform, program.with_suffix(".o")))], {}


def run(platform: runtimes.Platform, program: Path, names: list[str]) -> str:
    """Gives one letter for each name: x for a refusal, a dot for a call that works, and ? for any other failure."""
    command, environment = start_of(platform, program)
    environment["LD_LIBRARY_PATH"] = f"{program.parent}:{environment.get('LD_LIBRARY_PATH', '')}"
    outcomes: list[str] = []
    while len(outcomes) < len(names):
        ended = subprocess.run([*command, *names[len(outcomes):]], env=environment, cwd=program.parent,
                               capture_output=True, text=True, errors="replace")
        outcomes += [line for line in ended.stdout.splitlines() if re.fullmatch(r"=\w+", line)]
        if len(outcomes) < len(names):
            outcomes.append(ended.stderr + ended.stdout.rpartition("\n=")[2].partition("\n")[2])
    return "".join("." if each == "=done" else "x" if REFUSAL.search(each) else "?" for each in outcomes)


def exists_on(runtime: str, written: str) -> bool:
    return not ("Int128" in written and runtime in ("net6.0", "mono") or "Vector128" in written and runtime == "mono")


def ask(runtime: str, is_disabled: bool, positions: dict[str, str], types: list[str], work: Path) -> dict[str, str]:
    platform = runtimes.find(runtime.replace("+mono", "-browser-wasm") if "+" in runtime else f"{runtime}-linux-x64")
    count = len(positions)
    if platform.is_browser:
        library = '"libSystem.Native", EntryPoint = "%s"'
        positions = {position: positions[position].replace('"zero", EntryPoint = "zero"', library % function)
                     for position, function in IN_BROWSERS.items()}
    types = [written for written in types if exists_on(runtime, written)]
    cases = {f"C{i}_{j}": (*position, written)
             for i, written in enumerate(types) for j, position in enumerate(positions.items())}
    attribute = "[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]" if is_disabled else ""
    (work / "calls.cs").write_text(PROGRAM % attribute + "".join(declare(name, *case) for name, case in cases.items()))
    symbols = [] if runtime in ("net6.0", "mono") else ["-define:NET7_0_OR_GREATER"]
    runtimes.compile_csharp(platform, [work / "calls.cs", HERE / "declarations.cs"], work / "calls.dll", symbols)
    letters = run(platform, work / "calls.dll", list(cases))
    return {written: letters[i * len(positions):][:len(positions)].ljust(count, "?")
            for i, written in enumerate(types)}


def record(wanted: list[str], work: Path) -> None:
    address = "void* address(void) { return zero; }"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", work / "libzero.so"], input=LIBRARY + address,
                   text=True, check=True)
    lines = [line.split("\t") for line in (HERE / "recorded.txt").read_text().splitlines()]
    positions = {line[1]: line[2] for line in lines if line[0] == "position"}
    for marshaling in ("runtime", "disabled"):
        rows = [line for line in lines if line[0] == marshaling]
        is_disabled = marshaling == "disabled"
        asked = [runtime for runtime in wanted if not is_disabled or runtime not in ("net6.0", "mono")]
        answers = {runtime: ask(runtime, is_disabled, positions, [row[1] for row in rows], work) for runtime in asked}
        for row in rows:
            known = dict(answer.split("=") for answer in "".join(row[2:]).split())
            known |= {name: letters[row[1]] for name, letters in answers.items() if row[1] in letters}
            row[2:] = [" ".join(f"{name}={known[name]}" for name in RUNTIMES if name in known)]
    (HERE / "recorded.txt").write_text("".join("\t".join(line) + "\n" for line in lines))


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with tempfile.TemporaryDirectory() as scratch:
        record(sys.argv[1:] or list(RUNTIMES), Path(scratch))
