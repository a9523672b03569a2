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
        validate(self.run_json("targets"), "targets")


class TypeNames(CliTest):
    def setUp(self):
        super().setUp()
        self.write("a.cs", """
            namespace One { struct Point { int x, y; } class Outer { struct Inner { byte b; } } struct Twin { } }
            namespace Two { struct Twin { } struct Broken { Gone g; } struct Pair<T> { T a, b; } }""")

    def sizes(self, name, key="size"):
        return [entry["managed"][key] for entry in self.run_json("size", name, "a.cs", *BOTH)["layouts"]]

    def test_spellings(self):
        for name, size in (("Point", 8), ("One.Point", 8), ("Outer.Inner", 1), ("One.Outer+Inner", 1),
                           ("Pair<Point>", 16), ("Guid", 16), ("int?", 8), ("System.Int16", 2)):
            with self.subTest(name):
                self.assertEqual(self.sizes(name), [size, size])

    def test_heap_sizes(self):
        self.assertEqual(self.sizes("Point", "heapSize"), [24, 16])
        self.assertEqual(self.sizes("Point[10_000_000]", "heapSize"), [80_000_024, 80_000_012])
        self.assertEqual(self.sizes("string(1)", "heapSize"), [24, 16])
        self.assertEqual(self.sizes("int[2,3]", "heapSize")[0], 64)

    def test_globs(self):
        self.assertEqual(list(self.layouts("a.cs", "--type", "Tw?n*")), ["One.Twin", "Two.Twin"])

    def test_only_named_types_affect_the_status(self):
        self.run_tool("show", "a.cs", status=1)
        self.run_tool("show", "a.cs", "--type", "Point")
        self.run_tool("size", "Pair<Broken>", "a.cs", status=1)

    def test_refusals(self):
        for name, message in (("Twin", "One.Twin\n    Two.Twin"), ("Piont", "did you mean 'Point'"),
                              ("Pair", "with its type arguments"), ("Vk*", "no type matches"),
                              ("int[-1]", "a length is"), ("int[2,]", "each dimension"), ("void", "no layout"),
                              ("Nullable<string>", "cannot be one"), ("List<int*>", "cannot be one"),
                              ("List`1[System.Int32]", "as C# does")):
            with self.subTest(name):
                self.assertIn(message, self.run_tool("size", name, "a.cs", status=2).stderr)

    def test_an_array_must_fit_the_address_space(self):
        self.run_tool("size", "long[1000000000]", "--target", "win-x64")
        self.assertIn("32-bit", self.run_tool("size", "long[1000000000]", "--target", "win-x86", status=1).stderr)

    def test_without_a_path_the_framework_comes_first_and_then_the_folder(self):
        self.write("broken.cs", "/* never closed")
        self.assertEqual(self.run_tool("size", "Guid").stderr, "")
        self.assertIn("One.Point", self.run_tool("size", "Point[1]", "a.cs").stdout)
        self.assertIn("One.Outer+Inner", self.run_tool("size", "Inner").stdout)

    def test_a_type_that_some_runtimes_lack_says_so(self):
        text = self.run_tool("size", "Int128", "--runtime", "net6.0,net8.0", "--target", "win-x64").stdout
        self.assertIn("Int128 does not exist for win-x64 on net6.0.", text)


class Platforms(CliTest):
    def show(self, *arguments, source="struct A { int x; }", **options):
        return self.run_json("show", "-", *arguments, stdin=source, **options)

    def test_defaults_give_a_64_bit_and_a_32_bit_answer(self):
        found = platforms(self.show())
        self.assertEqual(len(found), 2)
        self.assertIn(("win-x86", "net10.0"), found)

    def test_a_pair_that_does_not_exist_is_refused_when_named_and_left_out_of_all(self):
        self.assertIn("net48 does not exist on linux-x64",
                      self.run_tool("size", "int", "--runtime", "net48", "--target", "linux-x64", status=2).stderr)
        self.assertEqual([target for target, _ in platforms(self.show("--runtime", "net48", "--target", "all"))],
                         ["win-x86", "win-x64", "win-arm64"])

    def test_a_platform_that_is_not_modelled_names_the_nearest(self):
        for option, name in (("--runtime", "il2cpp"), ("--target", "android-arm64"), ("--target", "browser-wasm")):
            self.assertIn("--runtime mono", self.run_tool("size", "int", option, name, status=2).stderr)

    def test_symbols_for_some_targets(self):
        source = "struct A {\n#if WINDOWS\nshort x;\n#elif NET8_0_OR_GREATER\nint x;\n#else\nlong x;\n#endif\n}"
        document = self.show(*BOTH, "--runtime", "net6.0,net8.0", "-D", "win-*:WINDOWS", source=source)
        self.assertEqual([entry["managed"]["size"] for entry in document["layouts"]], [8, 2, 4, 2])

    def test_a_type_leaves_out_the_systems_that_it_rules_out(self):
        source = '[System.Runtime.Versioning.SupportedOSPlatform("macos")] struct A { int x; }'
        self.assertEqual([target[:3] for target, _ in platforms(self.show(source=source))], ["osx"])
        self.assertEqual(platforms(self.show("--target", "win-x64", source=source)), [("win-x64", "net10.0")])

    def test_a_derived_platform_says_so(self):
        self.assertIn("Not measured: osx-arm64", self.run_tool("size", "int", "--target", "osx-arm64").stdout)
        self.assertNotIn("measured", self.run_tool("size", "int", "--target", "linux-x64").stdout)

    def test_the_vector_width_is_stated_and_can_be_set(self):
        self.assertIn("32 bytes assumed", self.run_tool("size", "Vector<int>", "--target", "linux-x64").stdout)
        document = self.run_json("size", "Vector<int>", "--target", "linux-x64", "--vector-width", "16")
        self.assertEqual(document["layouts"][0]["managed"]["size"], 16)


class Usage(CliTest):
    def test_every_command_has_help_with_examples(self):
        overview = self.run_tool("--help").stdout
        commands = [line.split()[0] for line in overview.split("Commands:\n")[1].split("\n\n")[0].splitlines()]
        self.assertIn("show", commands)
        manual = (ROOT / "packaging/clrlayout.1").read_text()
        for command in commands:
            self.assertIn(f"Examples:\n  clrlayout {command}", self.run_tool(command, "--help").stdout)
            self.assertIn(f"\\fB{command}\\fR", manual)

    def test_wrong_usage(self):
        for arguments, message in (((), "no command"), (("shw",), "did you mean 'show'"), (("size",), "TYPE"),
                                   (("show", "--taget=x"), "did you mean '--target'"), (("show", "no.cs"), "no.cs"),
                                   (("show", "--format", "xml"), "takes one of"), (("show",), "no types")):
            with self.subTest(arguments):
                result = self.run_tool(*arguments, status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")
