// Reading JSON declarations, and reading back what `export --to json` writes.

#include "layout/json/declarations.h"

#include <fmt/format.h>
#include <utf8.h>

#include "layout/io/json_document.h"
#include "tests/support/input_test.h"

namespace clrlayout::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

/// Declares a struct with a field of each of `fieldTypes`. `keys` begins with a comma.
std::string jsonStruct(const std::string& name, const Names& fieldTypes = {}, const std::string& keys = "") {
  Names fields;
  for (const std::string& type : fieldTypes) {
    fields.push_back(fmt::format(R"({{"name": "F{}", "type": "{}"}})", fields.size(), type));
  }
  return fmt::format(R"({{"name": "{}", "kind": "struct", "fields": [{}]{}}})", name, fmt::join(fields, ", "), keys);
}

/// Spells a document with each of the types on a line of its own, from the second on.
std::string jsonDocument(const Names& types) {
  return fmt::format("{{\"types\": [\n{}]}}", fmt::join(types, ",\n"));
}

/// Spells every layout of a snapshot, without where its type was declared.
std::multiset<std::string> layoutsIn(const Snapshot& snapshot) {
  const auto spell = [](const std::optional<Layout>& layout) {
    if (!layout) return std::string("none");
    return fmt::format("{} size {} align {} {} x{}", fieldsOf(*layout), layout->size, layout->alignment,
                       nameOf(layout->algorithm), layout->repeat);
  };
  std::multiset<std::string> all;
  for (const TypeEntry& entry : snapshot.types()) {
    for (const TypeLayout* type : entry.layouts) {
      all.insert(fmt::format("{} {} on {}: {}; heap {}; marshaled {}; blittable {}; error {}", nameOf(type->shape),
                             entry.name, nameOf(type->platform), spell(type->managed),
                             type->heap ? type->heap->total : 0, spell(type->marshaled), !type->notBlittable,
                             type->error ? nameOf(type->error->kind) : "none"));
    }
  }
  return all;
}

class Declarations : public InputTest {
 protected:
  Request documentOf(const Names& types) {
    write("a.json", jsonDocument(types));
    return {.paths = {"a.json"}};
  }
};

TEST_F(Declarations, TheManualsExampleMeansWhatItsCSharpDoes) {
  constexpr std::string_view kFence = "```json\n";
  const std::string page = readRepositoryFile("docs/json-declarations.md");
  const std::size_t start = page.find(kFence) + kFence.size();
  write("a.json", page.substr(start, page.find("```", start) - start));
  write("a.cs", R"(namespace Demo;
      enum Color : byte {}
      [StructLayout(LayoutKind.Sequential, Pack = 2, CharSet = CharSet.Unicode)]
      unsafe struct Packet { Color Tint; Guid Id; fixed byte Raw[6]; [MarshalAs(UnmanagedType.U1)] bool Ready; }
      [StructLayout(LayoutKind.Explicit, Size = 8)]
      struct Word { [FieldOffset(0)] uint All; [FieldOffset(2)] ushort High; }
      struct Slot<T> { T Value; }
      class Node : EventArgs { Node Next; Slot<double> Weight; })");
  const auto declared = layoutsIn(show({.paths = {"a.json"}, .targets = {"all"}}));
  EXPECT_EQ(declared.size(), 3U * 8U);
  EXPECT_EQ(declared, layoutsIn(show({.paths = {"a.cs"}, .targets = {"all"}})));
}

TEST_F(Declarations, NamesResolveFromTheInsideOutAndLastInSystem) {
  const Request request =
      documentOf({jsonStruct("A.B.User", {"Guid"}), jsonStruct("A.Guid", {"short"}), jsonStruct("C.User", {"Guid"}),
                  jsonStruct("A.Outer+User", {"Guid"}), jsonStruct("A.Outer+Guid", {"byte"}),
                  jsonStruct("A.Far", {"global::System.Guid"})});
  EXPECT_EQ(
      sizesByName(show(request)),
      (Sizes{{"A.B.User", 2}, {"A.Guid", 2}, {"C.User", 16}, {"A.Outer+User", 1}, {"A.Outer+Guid", 1}, {"A.Far", 16}}));
}

TEST_F(Declarations, ATypeNestedInAGenericOneMayComeFirst) {
  const Request request =
      documentOf({jsonStruct("Box`1+Lid", {"T"}), jsonStruct("Box", {"Lid"}, R"(, "typeParameters": ["T"])"),
                  jsonStruct("User", {"Box<long>", "Box<long>.Lid"})});
  EXPECT_EQ(sizesByName(show(request)), (Sizes{{"User", 16}}));
}

TEST_F(Declarations, JsonAndCSharpSeeEachOther) {
  write("a.json", jsonDocument({jsonStruct("N.Middle", {"Inner", "Inner"})}));
  write("a.cs", "namespace N; struct Inner { int A; } struct Outer { Middle A, B; }");
  EXPECT_EQ(sizesByName(show({.paths = {"a.cs", "a.json"}})).at("N.Outer"), 16);
}

TEST_F(Declarations, OneBadTypeDoesNotHideTheOthers) {
  const Request request = documentOf({jsonStruct("Good", {"int"}), jsonStruct("Packed", {"int"}, R"(, "pack": 3)"),
                                      jsonStruct("Lacks", {"Nothing"}), jsonStruct("Loop", {"Loop"}),
                                      jsonStruct("Unplaced", {"int"}, R"(, "layout": "explicit")")});
  EXPECT_EQ(
      sizesByName(showWithErrors(request)),
      (Sizes{{"Good", 4}, {"Packed", kNoLayout}, {"Lacks", kNoLayout}, {"Loop", kNoLayout}, {"Unplaced", kNoLayout}}));
}

TEST_F(Declarations, AreReadAsEditorsSaveThem) {
  const std::string text =
      "// types\r\n{\"types\": [/* one */ {\"name\": \"Größe\", \"kind\": \"struct\", \"size\": 12.0/**/}]} // end";
  for (const std::string& bytes : {text, "\ufeff" + text, savedAsUtf16(utf8::utf8to16(text))}) {
    write("A.JSON", bytes);
    EXPECT_EQ(sizesByName(show({.paths = {"A.JSON"}})), (Sizes{{"Größe", 12}}));
  }
}

struct RefusedCase {
  std::string name;
  std::string text;
  std::string message;
  std::string place = "a.json";
};

using RefusedDocuments = InputTable<RefusedCase>;

TEST_P(RefusedDocuments, GetTheCauseAndItsPlace) {
  write("a.json", GetParam().text);
  EXPECT_THAT(refusal({.paths = {"a.json"}}), AllOf(HasSubstr(GetParam().place + ":"), HasSubstr(GetParam().message)));
}

std::string structWithFields(const std::string& fields) {
  return jsonDocument({R"({"name": "S", "kind": "struct", "fields": [)" + fields + "]}"});
}

const std::string kNul(1, '\0');

const std::vector<RefusedCase> kRefusedCases{
    {"TypeTwice", jsonDocument({jsonStruct("S"), jsonStruct("S")}),
     "the type S is declared twice, first at a.json:2:10"},
    {"FieldTwice", structWithFields(R"({"name": "A", "type": "Guid"}, {"name": "A", "type": "Guid"})"),
     "$.types[0].fields[1].name: the field 'A' is declared twice"},
    {"MalformedType", jsonDocument({jsonStruct("S", {"List<"})}), "$.types[0].fields[0].type: "},
    {"BufferOfStructs", structWithFields(R"({"name": "A", "type": "Guid", "fixedLength": 2})"), "a fixed buffer holds"},
    {"ParametersInTheName", jsonDocument({jsonStruct("Pair<T>")}), "typeParameters"},
    {"UndeclaredGenericOuterType", jsonDocument({jsonStruct("Box`1+Lid")}), "typeParameters"},
    {"UnknownAssembly", jsonDocument({jsonStruct("S", {}, R"(, "assembly": "Other")")}), "has none of this name"},
    {"DeepName", jsonDocument({jsonStruct(repeated("A+", 1000) + "S")}), "over the limit of 200"},
    {"NoColon", "{\n \"types\": [\n  {\"name\" \"S\"}]}", "not valid JSON", "a.json:3:13"},
    {"TrailingComma", "{\"types\": [{},\n]}", "a comma may not follow the last item", "a.json:2:1"},
    {"KeyTwice", "{\"types\": [],\n \"types\": []}", "the key 'types' is given twice", "a.json:2:2"},
    {"AfterCommentsAndEscapes", "{/* \"x\", */ \"$schema\": \"\\\"}\",\n // ]\n \"types\": 1}", "expected an array",
     "a.json:3:11"},
    {"NewerVersion", R"({"schemaVersion": 2, "types": []})", "reads version 1, not 2", "a.json:1:19"},
    {"DeepArrays", repeated("[", 100000), "over the limit of 200", "a.json:1:201"},
    {"Empty", "", "not valid JSON", "a.json:1:1"},
    {"NulBeforeText", R"({"types": []})" + kNul + " more", "it holds a NUL", "a.json:1:14"},
    {"NulBeforeASlash", R"({"types": []})" + kNul + "/", "it holds a NUL"},
    {"NulInAComment", R"({"types": []} // )" + kNul + "\n/*", "it holds a NUL"},
    {"Utf16WithoutItsMark", savedAsUtf16(uR"({"types": []})").substr(2), "it holds a NUL"},
};

INSTANTIATE_TEST_SUITE_P(, RefusedDocuments, testing::ValuesIn(kRefusedCases), kCaseName);

class Exports : public InputTest {
 protected:
  static std::string exportOf(const Snapshot& snapshot) {
    std::vector<const TypeDecl*> decls;
    for (const TypeEntry& entry : snapshot.types()) decls.push_back(entry.layouts.front()->type->decl);
    io::Sink sink;
    json::writeDeclarations(decls, snapshot.platforms().front().target, sink);
    return sink.buffer;
  }

  /// Expects the export of these inputs to give the same layouts on all targets. Returns the snapshot of the export.
  const Snapshot& roundTrip(Names paths, Names references = {}) {
    const Snapshot& before = read({.paths = std::move(paths), .references = std::move(references), .targets = {"all"}});
    write("out/types.json", exportOf(before));
    const Snapshot& after = read({.paths = {"out/types.json"}, .targets = {"all"}});
    EXPECT_THAT(before.types(), testing::Not(testing::IsEmpty()));
    EXPECT_EQ(layoutsIn(before), layoutsIn(after));
    EXPECT_EQ(before.hasErrors(), after.hasErrors());
    return after;
  }

  static std::map<std::string, LayoutError::Kind> errorsIn(const Snapshot& snapshot) {
    std::map<std::string, LayoutError::Kind> errors;
    for (const TypeEntry& entry : snapshot.types()) {
      for (const TypeLayout* type : entry.layouts) {
        if (type->error) errors[entry.name] = type->error->kind;
      }
    }
    return errors;
  }
};

TEST_F(Exports, AllThatCSharpCanSayReadsBack) {
  using enum LayoutError::Kind;
  write("a.cs", readRepositoryFile("tests/unit/json/hard_to_export.cs"));
  EXPECT_THAT(errorsIn(roundTrip({"a.cs"})),
              ElementsAre(Pair("Demo.Broken", LoadFailure), Pair("Demo.HoldsBroken", LoadFailure),
                          Pair("Demo.Lacks", Unresolved)));
}

TEST_F(Exports, AMissingTypeDoesNotBecomeOneFromSystem) {
  write("App.csproj", sdkProject(""));
  write("a.cs", "struct S { Guid Id; } struct T { int A B; }");
  EXPECT_THAT(errorsIn(roundTrip({"App.csproj"})),
              ElementsAre(Pair("S", LayoutError::Kind::Unresolved), Pair("T", LayoutError::Kind::Unresolved)));
}

TEST_F(Exports, ProjectsThatShareANameKeepTheirOwnTypes) {
  write("A/A.csproj", sdkProject(""));
  write("A/a.cs", "struct S { struct N { byte F; } N F; } struct A { S F; }");
  write("B/B.csproj", sdkProject(""));
  write("B/a.cs", "struct S { struct N { long F; } N F; } struct B { S F; }");
  EXPECT_THAT(sizesByName(roundTrip({"A", "B"})), AllOf(Contains(Pair("A", 1)), Contains(Pair("B", 8))));
}

TEST_F(Exports, TypesFromAReferenceComeAlongUnreported) {
  write("a.cs", "[assembly: DisableRuntimeMarshalling] struct User { Shared A; bool B; }");
  write("b.cs", "public struct Shared { long A; } public struct Unused {}");
  EXPECT_THAT(sizesByName(roundTrip({"a.cs"}, {"b.cs"})), ElementsAre(testing::Key("User")));
  const SourceFile exported = files.readText("out/types.json");
  const io::JsonDocument document(exported);
  Names declared;
  for (const io::JsonNode& type : document.root().at("types").items()) declared.emplace_back(type.at("name").string());
  EXPECT_THAT(declared, ElementsAre("User", "Shared"));
  EXPECT_TRUE(document.root().at("assemblies").items().at(0).at("disableRuntimeMarshalling").boolean());
}

TEST_F(Exports, AssembliesReadBackWithWhatReadyToRunChanges) {
  for (const char* path :
       {"il/Sample.dll", "il/Parts.dll", "readytorun/Derived.dll", "composite/Derived.dll", "composite/Parts.dll"}) {
    write(path, readRepositoryFile(childPath("tests/cli/assemblies", path)));
  }
  EXPECT_TRUE(roundTrip({"il/Sample.dll"}, {"il/Parts.dll"}).hasErrors());
  EXPECT_FALSE(roundTrip({"readytorun/Derived.dll"}, {"il/Parts.dll"}).hasErrors());
  EXPECT_FALSE(roundTrip({"composite/Derived.dll"}, {"composite/Parts.dll"}).hasErrors());
}

TEST_F(Exports, AFrameworkTypeThatIsNotBuiltInComesAlong) {
  write("a.cs", "struct User { System.Hashing.State A; }");
  write("b.json", R"({"assemblies": [{"name": "System.Hashing", "framework": true}], "types": [)" +
                      jsonStruct("System.Hashing.State", {"long"}) + "]}");
  EXPECT_EQ(sizesByName(roundTrip({"a.cs"}, {"b.json"})), (Sizes{{"User", 8}}));
}

TEST_F(Exports, ANameThatAliasesDoubleIsRefused) {
  constexpr int kDoublings = 60;
  std::string source = "using A0 = int; ";
  for (int i = 0; i < kDoublings; ++i) source += fmt::format("namespace N{0} {{ using A{1} = (A{0}, A{0});", i, i + 1);
  write("a.cs", source + "struct S { A60[] a; }" + repeated("}", kDoublings));
  EXPECT_THAT([&] { exportOf(read()); }, testing::ThrowsMessage<InputError>(HasSubstr("over the limit of 64 KiB")));
}

}  // namespace
}  // namespace clrlayout::test
