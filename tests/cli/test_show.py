"""`show`, `size` and `targets`: which types and platforms they take, and what they print."""

from tests.cli.harness import ROOT, CliTest, validate

BOTH = ("--target", "linux-x64,win-x86")


def platforms(document):
    return [(entry["target"], entry["runtime"]) for entry in document["layouts"]]


class Text(CliTest):
    def test_samples(self):
        for name, status in (("packet.cs", 0), ("heap.cs", 0), ("load_failure.cs", 1), ("declarations.json", 0)):
            with self.subTest(name):
                result = self.run_tool("show", f"samples/{name}", *BOTH, cwd=ROOT, status=status)
                self.assert_golden(f"show/{name}.txt", result.stdout + result.stderr)

    def test_nested_structs_open_on_request(self):
        arguments = ("show", "samples/packet.cs", "--type", "Packet", "--target", "win-x64")
        self.assertNotIn("High", self.run_tool(*arguments, cwd=ROOT).stdout)
        self.assertRegex(self.run_tool(*arguments, "--expand", cwd=ROOT).stdout, r"22 +2 +ushort +High")

    def test_wide_characters_keep_the_columns(self):
        self.write("a.cs", "enum 色 : int {} struct A { 色 x; long y; }")
        lines = self.run_tool("show", "a.cs", "--target", "win-x64").stdout.splitlines()
        wide, plain = (next(line for line in lines if line.endswith(name)) for name in (" x", " y"))
        self.assertEqual(len(wide) + 1, len(plain))

    def test_an_unresolved_name_is_reported_once(self):
        self.write("a.cs", "struct A { Gone g; }\nstruct B { A a; }\nunsafe struct C { Gone* p; Gone[] q; }")
        result = self.run_tool("show", "a.cs", *BOTH, status=1)
        self.assertEqual(result.stderr.count("CL1002"), 1)
        self.assertIn("a.cs:1:17: error CL1002: cannot resolve 'Gone', which blocks 2 types", result.stderr)
        self.assertIn("Laid out 1 of 3 types.", result.stdout)


class Json(CliTest):
    def test_every_kind_of_entry_fits_the_schema(self):
        self.write("more.cs", "ref struct R { System.Span<int> s; } struct U { Gone g; }")
        inputs = [ROOT / "samples" / name for name in ("packet.cs", "heap.cs", "load_failure.cs")] + ["more.cs"]
        validate(self.run_json("show", *inputs, *BOTH, status=1), "layouts")
        for name in ("int[3]", "string(2)", "DayOfWeek", "List<int>", "int?"):
            validate(self.run_json("size", name), "layouts")


class Targets(CliTest):
    def test_the_summary_has_every_platform_on_one_screen(self):
        document = self.run_json("targets")
        validate(document, "targets")
        lines = self.run_tool("targets").stdout.splitlines()
        self.assertLessEqual(len(lines), 40)
        self.assertLessEqual(max(map(len, lines)), 100)
        shown, targets = set(), {row["target"] for row in document["platforms"]}
        for line in lines[:-1]:
            words = line.replace(",", "").split("(")[0].split()
            if not line.startswith(" "):
                runtimes = words
                continue
            if not line.startswith("   "):
                evidence = words[0]
            shown |= {(runtime, word, evidence) for runtime in runtimes for word in words if word in targets}
        self.assertEqual(shown, {(row["runtime"], row["target"], row["evidence"]) for row in document["platforms"]})

    def test_a_name_asks_for_the_details(self):
        rows = self.run_tool("targets", "--target", "osx-x64", "--runtime", "net8.0,net48").stdout.splitlines()[1:]
        self.assertEqual(len(rows), 1)
        self.assertRegex(rows[0], r"net8.0 +osx-x64 +8 +8.0.\d+ +derived from linux-x64 net8.0")
        self.run_tool("targets", "--target", "osx-x64", "--runtime", "net48", status=2)


class Options(CliTest):
    """Each option reaches the request. tests/unit/workspace has what the request then means."""

    SOURCE = "struct A {\n#if WINDOWS\nshort x;\n#else\nSystem.Numerics.Vector<int> x;\n#endif\n}"

    def test_defaults_give_a_64_bit_and_a_32_bit_answer(self):
        found = platforms(self.run_json("show", "-", stdin="struct A { int x; }"))
        self.assertEqual(len(found), 2)
        self.assertIn(("win-x86", "net10.0"), found)

    def test_platforms_symbols_and_the_vector_width(self):
        document = self.run_json("show", "-", *BOTH, "--runtime", "net8.0", "-D", "win-*:WINDOWS", "--vector-width",
                                 "16", stdin=self.SOURCE)
        self.assertEqual(platforms(document), [("linux-x64", "net8.0"), ("win-x86", "net8.0")])
        self.assertEqual([entry["managed"]["size"] for entry in document["layouts"]], [16, 2])

    def test_the_configuration_and_properties_of_a_project(self):
        self.write("a.cs", "struct A {\n#if DEBUG\nlong a;\n#elif WIDE\nint a;\n#else\nbyte a;\n#endif\n}")
        self.write("p.csproj", '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>'
                               "<TargetFramework>net8.0</TargetFramework></PropertyGroup></Project>")
        for options, size in (((), 8), (("-c", "Release"), 1), (("--property", "Configuration=Release"), 1),
                              (("--configuration", "Release", "--property", "DefineConstants=WIDE"), 4)):
            self.assertEqual(self.layouts("p.csproj", *options)["A"]["managed"]["size"], size, options)

    def test_only_named_types_affect_the_status(self):
        self.write("a.cs", "struct Point { int x; } struct Broken { Gone g; }")
        self.run_tool("show", "a.cs", status=1)
        self.run_tool("show", "a.cs", "--type", "Point")
        self.run_tool("size", "Broken?", "a.cs", status=1)

    def test_an_array_must_fit_the_address_space(self):
        self.run_tool("size", "long[1000000000]", "--target", "win-x64")
        self.assertIn("32-bit", self.run_tool("size", "long[1000000000]", "--target", "win-x86", status=1).stderr)

    def test_the_gate_does_not_take_the_frameworks_type_for_a_renamed_one(self):
        self.write("a.cs", "struct Point { int x; Gone y; }")
        self.run_tool("check", "--type", "Point", status=1)
        self.write("a.cs", "struct Point2 { int x; }")
        self.assertIn("System.Drawing.Point", self.run_tool("check", "--type", "Point", status=2).stderr)


class Usage(CliTest):
    def test_every_command_has_help_with_examples(self):
        overview = self.run_tool("--help").stdout
        commands = [line.split()[0] for line in overview.split("Commands:\n")[1].split("\n\n")[0].splitlines()]
        self.assertIn("show", commands)
        manual = (ROOT / "packaging/clrlayout.1").read_text()
        for command in commands:
            self.assertIn(f"Examples:\n  clrlayout {command}", self.run_tool(command, "--help").stdout)
            self.assertIn(f"\\fB{command}\\fR", manual)

    def test_an_option_that_lost_its_value_is_refused(self):
        self.write("a.cs", "struct A { int x; }")
        for option in ("-o", "-c", "--config", "--baseline", "--type", "--reference"):
            for rest in (["--fail-on-warnings"], [""], ["", "a.cs"]):
                with self.subTest(option=option, rest=rest):
                    self.assertIn("needs a", self.run_tool("check", option, *rest, status=2).stderr)

    def test_wrong_usage(self):
        for arguments, message in (((), "no command"), (("shw",), "did you mean 'show'"), (("size",), "TYPE"),
                                   (("show", "--taget=x"), "did you mean '--target'"), (("show", "no.cs"), "no.cs"),
                                   (("show", "--format", "xml"), "takes one of"), (("show",), "no types")):
            with self.subTest(arguments):
                result = self.run_tool(*arguments, status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")
