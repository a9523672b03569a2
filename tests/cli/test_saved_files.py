"""A file as people really save it gives the same result as a clean one, and a hostile one a quick refusal."""

from tests.cli.harness import ROOT, CliTest

CLEAN = (ROOT / "samples/packet.cs").read_text()


class OrdinaryFiles(CliTest):
    def test_each_way_of_saving_gives_the_same_layouts(self):
        self.write("clean.cs", CLEAN)
        expected = self.layouts("clean.cs")
        for name, content in {
            "bom.cs": CLEAN.encode("utf-8-sig"),
            "utf16.cs": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode("utf-16-le"),
            "utf16be.cs": ("\ufeff" + CLEAN).encode("utf-16-be"),
            "utf32.cs": ("\ufeff" + CLEAN).encode("utf-32-le"),
            "utf32be.cs": ("\ufeff" + CLEAN).encode("utf-32-be"),
            "cr.cs": CLEAN.replace("\n", "\r"),
            "legacy.cs": ("// Größe\n" + CLEAN).encode("cp1252"),
            "pasted.cs": CLEAN.replace(" ", "\u00a0").replace("using\u00a0", "//"),
            "my códe/PACKET.CS": CLEAN,
        }.items():
            with self.subTest(name):
                self.write(name, content)
                self.assertEqual(self.layouts(name), expected)

    def test_what_macos_and_emacs_leave_in_a_folder_is_no_input(self):
        self.write("g.cs", "struct Fine { int a; }")
        self.write("._g.cs", b"\0\5\x16\7\0\2\0\0Mac OS X")
        (self.folder / ".#g.cs").symlink_to("me@host.1")
        self.assertEqual(list(self.layouts(".")), ["Fine"])

    def test_wide_text_without_a_bom_does_not_pass_the_gate(self):
        self.write("clean.cs", "struct Fine { int a; }")
        self.write("wide.cs", CLEAN.encode("utf-16-le"))
        self.assertRegex(self.run_tool("check", status=2).stderr, "wide.cs.*without a BOM")


class Limits(CliTest):
    def test_endless_declarations_give_an_error_and_no_number(self):
        for name, source in {
            "endless generic": "struct G<T> { G<G<T>> g; } struct A { G<int> g; }",
            "doubling": "struct A { S0 s; }" + "".join(f"struct S{i} {{ S{i + 1} a, b; }}" for i in range(80))
                        + "struct S80 { long x; }",
        }.items():
            with self.subTest(name):
                self.write("a.cs", source)
                self.assertIsNone(self.layouts("a.cs", "--type", "A", status=1)["A"]["managed"])

    def test_source_nested_over_the_limit_is_refused(self):
        count = 20_000
        for name, source in {
            "nested structs": "struct A { S0 s; }" + "".join(f"struct S{i} {{ S{i + 1} s; }}" for i in range(count))
                              + f"struct S{count} {{ }}",
            "bases": "class A : C0 { }" + "".join(f"class C{i} : C{i + 1} {{ }}" for i in range(count))
                     + f"class C{count} {{ }}",
            "type arguments": "struct G<T> { T t; } struct A { " + "G<" * count + "int" + ">" * count + " g; }",
            "parentheses": "unsafe struct A { fixed int x[" + "(" * count + "1" + ")" * count + "]; }",
        }.items():
            self.write("a.cs", source)
            for command in ("show", "check"):
                with self.subTest(name, command=command):
                    self.assertRegex(self.run_tool(command, "a.cs", status=2).stderr, "the limit.* [25]00")

    def test_a_file_over_the_limit_is_refused(self):
        with open(self.folder / "huge.cs", "wb") as file:
            file.truncate(300 << 20)
        self.assertIn("over the limit of 256 MiB", self.run_tool("show", "huge.cs", status=2).stderr)
