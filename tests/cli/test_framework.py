"""The built-in catalog. Sizes are the real runtimes'; `./dev oracle framework` compares all of the types."""

from tests.cli.harness import CliTest


class FrameworkTest(CliTest):
    def entries(self, name, runtime, targets, status=0):
        return self.run_json("size", name, "--runtime", runtime, "--target", targets, status=status)["layouts"]

    def sizes(self, name, runtime, targets, key="size"):
        return {entry["target"]: entry["managed"][key] for entry in self.entries(name, runtime, targets)}

    def test_common_types_need_no_input(self):
        for name, size in [("Guid", 16), ("decimal", 16), ("ValueTask<int>", 16), ("CancellationToken", 8),
                           ("Span<byte>", 16), ("Matrix4x4", 64), ("List<int>", 16), ("StringBuilder", 28)]:
            with self.subTest(name):
                self.assertEqual(self.sizes(name, "net10.0", "linux-x64"), {"linux-x64": size})

    def test_fields_differ_by_system_and_pointer_size(self):
        targets = "win-x86,win-x64,linux-x64,linux-arm"
        self.assertEqual(
            self.sizes("CLong", "net10.0", targets), {"win-x86": 4, "win-x64": 4, "linux-x64": 8, "linux-arm": 4})
        self.assertEqual(
            self.sizes("NFloat", "net10.0", targets), {"win-x86": 4, "win-x64": 8, "linux-x64": 8, "linux-arm": 4})

    def test_a_base_class_differs_by_runtime(self):
        self.write("a.cs", "class Failure : Exception { long code; }")
        for runtime, offset in [("net8.0", 112), ("net10.0", 104)]:
            fields = self.layouts("a.cs", "--runtime", runtime)["Failure"]["managed"]["fields"]
            self.assertEqual((fields[-1]["name"], fields[-1]["offset"]), ("code", offset))

    def test_a_type_exists_from_its_version_on(self):
        self.write("a.cs", "struct S { Int128 value; }")
        self.assertEqual(self.layouts("a.cs", "--runtime", "net7.0")["S"]["managed"]["size"], 16)
        self.assertEqual(self.layouts("a.cs", "--runtime", "net6.0", status=1)["S"]["error"]["kind"], "unresolved")

    def test_net48_has_its_own_fields(self):
        fields = self.entries("decimal", "net48", "win-x64")[0]["managed"]["fields"]
        self.assertEqual([field["name"] for field in fields], ["flags", "hi", "lo", "mid"])
        fields = self.entries("MarshalByRefObject", "net48", "win-x86")[0]["managed"]["fields"]
        self.assertEqual([field["name"] for field in fields], ["__identity"])

    def test_mono_does_not_marshal_handles_by_their_fields(self):
        for name in ("HandleRef", "SafeHandle", "Delegate", "TypedReference"):
            entry = self.entries(name, "mono", "linux-x64")[0]
            self.assertIsNone(entry["marshaled"], name)
            self.assertIn("marshaledUnknown", entry)

    def test_unknown_fields_give_no_number(self):
        self.write("a.cs", "class Holds { System.Xml.XmlDocument d; } class Extends : System.Xml.XmlDocument { }")
        layouts = self.layouts("a.cs", "--runtime", "net48", target="win-x64", status=1)
        self.assertEqual(layouts["Holds"]["managed"]["size"], 8)
        self.assertEqual(layouts["Extends"]["error"]["kind"], "unresolved")
        self.assertIn("not in the catalog", layouts["Extends"]["error"]["message"])

        # Only .NET 8 has assemblies for linux-arm, and there this type is like that of no other target.
        entry = self.entries("System.Net.Quic.QuicConnection", "net10.0", "linux-arm", status=1)[0]
        self.assertEqual(entry["error"]["kind"], "unresolved")
