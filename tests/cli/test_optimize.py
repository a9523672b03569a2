"""`optimize` as a process: its report, the files that it writes, and the commands that it offers."""

import re
import shlex
import subprocess

from tests.cli.harness import PROGRAM, ROOT, CliTest, validate

LOOSE = "struct S { byte a; long b; byte c; }"
TIGHT = "struct S { long b; byte c; byte a; }"
PROJECT = ('<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net8.0</TargetFramework>'
           "</PropertyGroup></Project>")


class OptimizeTest(CliTest):
    def rewritten(self, source, *args):
        path = self.write("a.cs", source)
        self.run_tool("optimize", "a.cs", "--type", "*", "--write", *args)
        return path.read_bytes()

    def outcome(self, *args):
        """The obstacle or the verdict of the one type in a.cs."""
        document = self.run_json("optimize", "a.cs", "--target", "linux-x64", *args)
        validate(document, "optimize")
        entry, = document["types"]
        return entry.get("obstacle", entry["verdict"])

    def texts(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*.cs")}

    def paste(self, command):
        """Runs an offered command in a shell, as this test's own program."""
        arguments = command[command.index(" optimize "):]
        subprocess.run(shlex.join(PROGRAM) + arguments, shell=True, cwd=self.folder, check=True, capture_output=True)

    def test_golden(self):
        arguments = ("optimize", "samples/particles.cs", "--target", "win-x64,win-x86")
        for extension, form in (("txt", "text"), ("json", "json")):
            output = self.run_tool(*arguments, "--format", form, cwd=ROOT).stdout
            # The offered command begins with the path that the program was started by.
            output = re.sub(r"\S.* optimize ", "clrlayout optimize ", output)
            self.assert_golden(f"reports/optimize.{extension}", output)
        validate(self.run_json(*arguments, cwd=ROOT), "optimize")

    def test_write_changes_only_the_named_types(self):
        other = LOOSE.replace("S", "T")
        path = self.write("a.cs", f"{LOOSE}\n{other}")
        self.assertIn("Reordered 1 of 1 type", self.run_tool("optimize", "a.cs", "--type", "S", "--write").stdout)
        self.assertEqual(path.read_text(), f"{TIGHT}\n{other}")

    def test_the_offered_commands_give_exactly_the_diff(self):
        fields = "{ byte a; long b; byte c; }"
        self.write("it's here/One/One.csproj", PROJECT)
        self.write("it's here/Two/Two.csproj", PROJECT)
        sources = {
            "it's here/One/a.cs": f"struct Point {fields}\npublic struct Shared {fields}\nstruct @event {fields}\n"
                                  f"file struct Local {fields}\nclass Outer {{ struct Inner {fields} }}\n",
            "it's here/Two/b.cs": f"namespace N;\nstruct Point {fields}\nstruct Pair {{ byte a; Point p; byte c; }}\n"
                                  f"#if WIDE\nstruct Wide {fields}\n#endif\n",
        }
        for inputs in (["it's here", "-D", "win-*:WIDE", "--target=win-x64"], []):
            for write, status in (([], 0), (["--write"], 2)):
                with self.subTest(inputs=inputs, write=write):
                    for name, text in sources.items():
                        self.write(name, text)
                    before = self.texts()
                    result = self.run_tool("optimize", *inputs, *write, status=status)
                    self.assertEqual(self.texts(), before)
                    self.paste(re.search(r".* optimize .*--write$", result.stderr or result.stdout, re.M)[0])
                    self.assertNotEqual(self.texts(), before)
                    subprocess.run(["git", "apply", "--reverse"], input=result.stdout, text=True, cwd=self.folder,
                                   check=True)
                    self.assertEqual(self.texts(), before)

    def test_the_offered_command_spares_a_public_type_of_the_same_name(self):
        self.write("One/One.csproj", PROJECT)
        self.write("Two/Two.csproj", PROJECT)
        other = LOOSE.replace("S", "T")
        for public in (f"public {LOOSE}", f"{LOOSE} public struct Holder {{ S s; }}"):
            with self.subTest(public):
                self.write("One/a.cs", f"{LOOSE}\n{other}\n")
                self.write("Two/b.cs", f"{public}\n")
                before = self.texts()
                result = self.run_tool("optimize", "One/One.csproj", "Two/Two.csproj", "--write", status=2)
                self.paste(result.stderr.splitlines()[-1])
                subprocess.run(["git", "apply", "--reverse"], input=result.stdout, text=True, cwd=self.folder,
                               check=True)
                self.assertEqual(self.texts(), before)

    def test_a_long_diff_gets_its_whole_command_from_write(self):
        self.write("a.cs", "\n".join(LOOSE.replace("S", f"S{number}") for number in range(30)))
        self.assertIn("a.cs --type S0 --write\n", self.run_tool("optimize", "a.cs").stdout)
        self.paste(self.run_tool("optimize", "a.cs", "--write", status=2).stderr.splitlines()[-1])
        self.assertIn("Would reorder 0 of 30", self.run_tool("optimize", "a.cs").stdout)

    def test_write_without_a_type_is_refused_in_json_too(self):
        self.write("a.cs", LOOSE)
        document = self.run_json("optimize", "a.cs", "--write", status=2)
        self.assertEqual((document["written"], len(document["files"])), (False, 1))

    def test_the_command_in_the_fix_of_check_works(self):
        path = self.write("my code/a.cs", f"public {LOOSE}")
        output = self.run_tool("check", "my code", "--rule", "CL2201=note").stdout
        self.paste(re.search("`(.*)` does it", output)[1])
        self.assertEqual(path.read_text(), f"public {TIGHT}")

    def test_encoding_and_line_ends_stay(self):
        before = "// \u00e9\r\nstruct S\r\n{\r\n\tbyte a; // \u00fc\r\n\tlong b;\r\n\tbyte c;\r\n}"
        after = "// \u00e9\r\nstruct S\r\n{\r\n\tlong b;\r\n\tbyte c;\r\n\tbyte a; // \u00fc\r\n}"
        for bom, encoding in (("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"),
                              ("", "cp1252")):
            with self.subTest(encoding):
                self.assertEqual(self.rewritten((bom + before).encode(encoding)), (bom + after).encode(encoding))

    def test_the_output_is_a_patch_that_gives_the_same_as_write(self):
        apart = "\n" * 12
        for source in (f"\ufeff{LOOSE}", f"{LOOSE} {LOOSE.replace('S', 'T')}\n{apart}{LOOSE.replace('S', 'U')}\n",
                       "struct S\r\n{\r\n\tbyte a;\r\n\tlong b;\r\n\tbyte c;\r\n}\r\n"):
            with self.subTest(source):
                expected = self.rewritten(source)
                path = self.write("a.cs", source)
                self.run_tool("optimize", "a.cs", "-o", "a.patch")
                self.assertEqual(path.read_bytes(), source.encode())
                subprocess.run(["git", "apply", "--whitespace=nowarn", "a.patch"], cwd=self.folder, check=True)
                self.assertEqual(path.read_bytes(), expected)

    def test_a_patch_does_not_steer_the_terminal(self):
        output = self.run_tool("optimize", "-", stdin=f"{LOOSE} // \x1b[2J").stdout
        self.assertIn("+struct S { long b; byte c; byte a; } // \\u001b[2J", output)

    def test_refusals_write_nothing(self):
        first, second = self.write("a.cs", LOOSE), self.write("b.cs", LOOSE.replace("S", "T"))
        write = ("optimize", ".", "--type", "*", "--write")
        self.write("locked.txt", "").chmod(0o444)
        for output in ("locked.txt", "missing/report.txt", "b.cs", "."):
            with self.subTest(output):
                self.run_tool(*write, "-o", output, status=2)
        second.chmod(0o444)
        refused = self.run_tool(*write, status=2)
        self.assertIn("b.cs is read-only", refused.stderr)
        self.assertNotIn("Reordered", refused.stdout)
        self.run_tool(*write, "-o", "report.txt", status=2)
        self.assertIn("standard input", self.run_tool("optimize", "-", "--write", stdin=LOOSE, status=2).stderr)
        self.assertIn("needs --type", self.run_tool("optimize", "a.cs", "--write", "--force", status=2).stderr)
        self.assertEqual(first.read_text(), LOOSE)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a.cs", "b.cs", "locked.txt"])

    def test_a_sibling_that_cannot_be_read_is_no_evidence(self):
        self.write("a.cs", LOOSE)
        with open(self.folder / "huge.cs", "wb") as over_the_limit:
            over_the_limit.truncate(300 << 20)
        self.assertEqual(self.outcome(), "unreadable")
        self.assertEqual(self.outcome("--type", "S", "--force"), "reordered")

    def test_a_sibling_that_is_a_dangling_link_is_no_evidence(self):
        self.write("a.cs", LOOSE)
        (self.folder / "b.cs").symlink_to("unmounted/b.cs")
        self.assertEqual(self.outcome(), "unreadable")

    def test_a_baseline(self):
        self.write("a.cs", LOOSE)
        self.run_tool("check", "a.cs", "--baseline", "layouts.json", "--update-baseline")
        self.assertEqual(self.outcome("--baseline", "layouts.json"), "baseline")
        self.write("clrlayout.json", {"baseline": "layouts.json"})
        self.assertEqual(self.outcome(), "baseline")

    def test_what_the_configuration_pins(self):
        self.write("a.cs", LOOSE)
        self.write("s.h", "struct S { char a; long long b; char c; };")
        for configuration, expected in (({"expect": [{"type": "S", "offsets": {"b": 8}}]}, "configured"),
                                        ({"crosscheck": {"headers": "s.h"}}, "configured"),
                                        ({"expect": [{"type": "S", "maxSize": 24}]}, "reordered")):
            with self.subTest(configuration):
                self.write("clrlayout.json", configuration)
                self.assertEqual(self.outcome(), expected)
