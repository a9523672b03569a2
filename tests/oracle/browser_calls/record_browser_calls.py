"""Makes real calls from the runtime of browsers into C, and rewrites the answers in browser_calls.txt.

    PYTHONPATH=tests/oracle python3 -B tests/oracle/browser_calls/record_browser_calls.py

It needs clang-19, wasm-ld-19 and Node. A call that traps ends the process, so the program is started again after each.
"""

import subprocess
import tempfile
from pathlib import Path

import runtimes

HERE = Path(__file__).resolve().parent
RECORDING = HERE.parents[1] / "unit/native/calls/browser_calls.txt"
RUNTIMES = ("net8.0", "net9.0", "net10.0", "net11.0")
LIBRARY = """
#include <stdarg.h>
void expect(int holds);
void put_in_place(int index);
int choose(int index) { put_in_place(index); return 0; }
"""
PROGRAM = """
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Program;
static class Program
{
    [DllImport("libSystem.Native", EntryPoint = "SystemNative_FSync")] static extern int Choose(int index);

    public static void Expect(bool holds) { if (!holds) Console.WriteLine("wrong"); }

    static void Main(string[] first)
    {
        for (int i = int.Parse(first[0]); Type.GetType("C" + i) is Type type; ++i)
        {
            Choose(i);
            try { type.GetMethod("Run").Invoke(null, null); } catch (Exception) { Console.WriteLine("thrown"); }
            Console.WriteLine("=");
        }
    }
}
"""


def write_sources(lines: list[list[str]], work: Path) -> None:
    c = LIBRARY + "".join(line[2] + "\n" for line in lines if line[0] == "types")
    cs = PROGRAM + "".join(line[1] + "\n" for line in lines if line[0] == "types")
    for index, (_, _, ours, theirs, run, body) in enumerate(line for line in lines if line[0] == "call"):
        c += f"{theirs.replace('f(', f'f{index}(', 1)} {{ {body} }}\n"
        ours = ours.replace('"x"', '"libSystem.Native", EntryPoint = "SystemNative_SysLog"')
        cs += f"unsafe static class C{index} {{ {ours} public static void Run() {{ {run} }} }}\n"
    (work / "calls.c").write_text(c)
    (work / "calls.cs").write_text(cs)


def outcomes_on(runtime: str, count: int, work: Path) -> str:
    platform = runtimes.find(f"{runtime}-browser-wasm")
    runtimes.compile_csharp(platform, [work / "calls.cs"], work / "calls.dll", [])
    command, environment = runtimes.command(platform, work / "calls.dll")
    command.insert(1, f"--import={(HERE / 'load_library.mjs').as_uri()}")
    environment["CLRLAYOUT_LIBRARY"] = str(work / "calls.wasm")
    letters = ""
    while len(letters) < count:
        ended = subprocess.run([*command, str(len(letters))], env=environment, capture_output=True, text=True)
        *finished, rest = ended.stdout.split("=\n")
        letters += "".join("x" if each else "." for each in finished)
        if not letters:
            raise SystemExit(f"the calls did not start on {platform.name}:\n{ended.stdout}{ended.stderr}")
        if len(letters) < count:
            # A real build adds a way to call each signature that the program has.
            letters += "?" if "aot-runtime-wasm.c" in rest + ended.stderr else "x"
    return letters


def record(work: Path) -> None:
    lines = [line.split("\t") for line in RECORDING.read_text().splitlines()]
    calls = [line for line in lines if line[0] == "call"]
    write_sources(lines, work)
    subprocess.run(["clang-19", "--target=wasm32", "-O2", "-w", "-nostdlib", "calls.c", "-o", "calls.wasm",
                    "-Wl,--no-entry,--export-all,--import-memory,--allow-undefined"], cwd=work, check=True)
    answers = [outcomes_on(runtime, len(calls), work) for runtime in RUNTIMES]
    for call, letters in zip(calls, zip(*answers)):
        call[1] = "".join(letters)
    RECORDING.write_text("".join("\t".join(line) + "\n" for line in lines))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(Path(scratch))
