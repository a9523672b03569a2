"""Times whole commands beside their floors, with peak memory."""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import inputs
import probe
import runtimes

ROOT = Path(__file__).resolve().parents[2]
Command = list[str | Path]

FORMATS = {
    "show": ["text", "json", "markdown", "html"],
    "list": ["text", "json", "csv", "markdown"],
    "check": ["text", "json", "sarif", "github", "msbuild", "junit", "markdown", "html"],
    "optimize": ["text", "json"],
}


@dataclass
class Cost:
    seconds: float
    megabytes: float


def does_its_work(command: Command) -> bool:
    """Another build may lack a command or an option."""
    return subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode in (0, 1)


class Bench:
    def __init__(self, program: Path, rival: Path | None, scratch: Path) -> None:
        self.program = program
        self.rival = rival
        self.scratch = scratch

    def measure(self, command: Command) -> Cost:
        """The median wall time of runs with a warm file cache and the output discarded, and the peak memory of one."""
        words = [str(word) for word in command]
        usage, times = self.scratch / "usage.txt", self.scratch / "times.json"
        first = subprocess.run(["/usr/bin/time", "-q", "-f", "%e %M", "-o", usage, *words],
                               stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        if first.returncode not in (0, 1):
            sys.exit(f"{shlex.join(words)} did not do its work:\n{first.stderr}")
        seconds, kilobytes = map(float, usage.read_text().split())
        runs = 200 if seconds < 0.03 else 25 if seconds < 0.4 else 7 if seconds < 0.7 else 3
        subprocess.run(["hyperfine", "-N", "-i", "--runs", str(runs), "--export-json", times, shlex.join(words)],
                       check=True, capture_output=True)
        return Cost(json.loads(times.read_text())["results"][0]["median"], kilobytes / 1024)

    def row(self, label: str, command: Command, floor: Cost | None = None) -> Cost:
        cost = self.measure(command)
        ratio = f"{cost.seconds / floor.seconds:6.2f} x" if floor else ""
        line = f"  {label:<44}{cost.seconds * 1000:9.1f} ms {cost.megabytes:6.0f} MB {ratio:8}"
        if self.rival and command[0] == self.program and does_its_work([self.rival, *command[1:]]):
            other = self.measure([self.rival, *command[1:]])
            line += f"  {cost.seconds / other.seconds:5.2f} x the other build's {other.seconds * 1000:.1f} ms"
        print(line.rstrip(), flush=True)
        return cost

    def every_command(self, path: Path, floor: Cost) -> None:
        for name, formats in FORMATS.items():
            for form in formats:
                self.row(f"{name} --format {form}", [self.program, name, path, "--format", form], floor)
        for language in ("json", "cpp"):
            self.row(f"export --to {language}", [self.program, "export", path, "--to", language], floor)
        self.row("diff", [self.program, "diff", path, path], floor)
        self.row("crosscheck --target win-x64", [self.program, "crosscheck", path, "--target", "win-x64"], floor)

    def small_file(self) -> None:
        print("One small file, against an empty C++ program")
        empty = self.scratch / "empty"
        subprocess.run(["g++", "-O2", "-xc++", "-", "-o", empty], check=True, text=True,
                       input="#include <iostream>\nint main() {}")
        floor = self.row("the empty program", [empty])
        self.row("size Guid", [self.program, "size", "Guid"], floor)
        sample = ROOT / "samples/packet.cs"
        self.row("show --format svg", [self.program, "show", sample, "--type", "Packet", "--format", "svg"], floor)
        self.every_command(sample, floor)

    def tree(self, folder: Path) -> None:
        files = list(folder.rglob("*.cs"))
        megabytes = sum(file.stat().st_size for file in files) / 1e6
        print(f"{folder.name}: {len(files):,} files, {megabytes:.0f} MB, against find and cat")
        floor = self.row("find and cat", ["find", folder, "-name", "*.cs", "-exec", "cat", "{}", "+"])
        self.every_command(folder, floor)
        one = self.row("check --target win-x64", [self.program, "check", folder, "--target", "win-x64"], floor)
        self.row("check --target all, against one target", [self.program, "check", folder, "--target", "all"], one)

    def assembly(self) -> None:
        if not shutil.which("dotnet"):
            print("System.Private.CoreLib.dll: left out, since .NET is not installed")
            return
        print("System.Private.CoreLib.dll, against the reflection probe")
        platform = runtimes.find("net10.0-linux-x64")
        library = runtimes.framework_folder(platform) / "System.Private.CoreLib.dll"
        questions = self.scratch / "questions"
        questions.write_text("".join(f"{token}\n" for token in probe.list_types(library).values()))
        command, environment = runtimes.command(platform, probe.build(platform, ROOT / "tests/oracle/Probe.cs"))
        os.environ.update(environment)
        floor = self.row("the probe", [*command, library.stem, questions, self.scratch / "answers", "0"])
        common: Command = [library, "--target", "linux-x64"]
        self.row("show --format json", [self.program, "show", *common, "--format", "json"], floor)
        self.row("size of one type", [self.program, "size", "System.Threading.Thread", *common])

    def headers(self) -> None:
        print("crosscheck of one target, against clang -fsyntax-only")
        header, source = self.scratch / "large.h", self.scratch / "large.cs"
        header.write_text("".join(f"typedef struct S{i} {{ char a; long long b; void *c; }} S{i}; int f{i}(S{i} *s);\n"
                                  for i in range(20_000)))
        source.write_text("".join(f"struct S{i} {{ sbyte a; long b; nint c; }}\n" for i in range(0, 20_000, 20)))
        floor = self.row("clang -fsyntax-only", ["clang-19", "-fsyntax-only", header])
        common: Command = ["--header", header, "--target", "linux-x64"]
        self.row("crosscheck", [self.program, "crosscheck", source, *common], floor)
        source.write_text(source.read_text().replace("long b", "int b", 500))
        self.row("crosscheck --format diff, with 500 fixes",
                 [self.program, "crosscheck", source, *common, "--format", "diff"], floor)
        self.row("export --to cs", [self.program, "export", "--to", "cs", *common], floor)

    def growth(self, large_tree: Path) -> None:
        print("Ten times the input (show --format json), against the smaller input")
        show: Command = [self.program, "show", "--format", "json"]
        inputs.write_tree(self.scratch / "smaller", 2_000)
        smaller = self.row("2,000 files", [*show, self.scratch / "smaller"])
        self.row("20,000 files", [*show, large_tree], smaller)
        for name, (count, source) in inputs.GROWTH.items():
            path = self.scratch / "grown.cs"
            path.write_text(source(count))
            smaller = self.row(f"{count:,} {name}", [*show, path])
            path.write_text(source(count * 10))
            self.row(f"{count * 10:,} {name}", [*show, path], smaller)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folders", type=Path, nargs="*", help="time every command on these, not on generated inputs")
    parser.add_argument("--against", type=Path, metavar="PROGRAM", help="time another build of the program as well")
    options = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.program, options.against, Path(scratch))
        for folder in options.folders:
            bench.tree(folder.resolve())
        if not options.folders:
            generated = bench.scratch / "generated"
            inputs.write_tree(generated, 20_000)
            bench.small_file()
            bench.tree(generated)
            bench.assembly()
            bench.headers()
            bench.growth(generated)


if __name__ == "__main__":
    main()
