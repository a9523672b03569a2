// Where the model says that declarations are, and the way from there back to their syntax.

#include "layout/csharp/bind/declaration_syntax.h"

#include "tests/support/input_test.h"

namespace clrlayout::test {
namespace {

std::string_view textAt(SourceLocation location) {
  return std::string_view(location.file->text).substr(location.offset, location.length);
}

class DeclarationPlaces : public InputTest {
 protected:
  const TypeDecl& declOf(const std::string& name, const std::string& source) {
    write("a.cs", source);
    return *read().programs().front().modules.front()->findType("", name);
  }
};

TEST_F(DeclarationPlaces, CoverNamesAsTheyAreWritten) {
  const TypeDecl& decl =
      declOf("class", R"(record struct @class(int First) { int \u0061b, größe; int Last { get; } })");
  EXPECT_EQ(textAt(decl.location), "@class");
  Names names;
  for (const FieldDecl& field : decl.definition().fields) names.emplace_back(textAt(field.location));
  EXPECT_THAT(names, testing::ElementsAre("First", "\\u0061b", "größe", "Last"));
}

TEST_F(DeclarationPlaces, CoverAnImportAndItsParameters) {
  const TypeDecl& decl = declOf("N", R"(struct N { [DllImport("x")] static extern byte* read(ref int count); })");
  const NativeImport import = decl.module->nativeImports().all.at(0);
  EXPECT_EQ(textAt(import.location), "read");
  EXPECT_EQ(textAt(import.parameters.at(0).location), "count");
  EXPECT_EQ(textAt(import.result.location), "byte*");
}

TEST_F(DeclarationPlaces, CoverTheTokenOfASyntaxError) {
  write("a.cs", "struct S { int a long b; }");
  EXPECT_EQ(textAt(showWithErrors().diagnostics().at(0).location), "long");
}

TEST_F(DeclarationPlaces, CoverConstantsWithAndWithoutAValue) {
  const TypeDecl& decl =
      declOf("E", "struct S { } enum E { Known = 2, Unknown = Missing.Value, After,\n#if OFF\nOff\n#endif\n}");
  const std::vector<ConstantDecl> constants = decl.module->constantsOf(decl);
  ASSERT_EQ(constants.size(), 3U);
  EXPECT_EQ(constants[0].value.value().value, 2);
  EXPECT_FALSE(constants[1].value || constants[2].value);
  EXPECT_EQ(textAt(constants[2].location), "After");
}

TEST_F(DeclarationPlaces, LeadBackToTheMemberInItsOwnPart) {
  write("b.cs", "partial struct S { [Obsolete] List<int> items = new(), more; }");
  const TypeDecl& decl = declOf("S", "partial struct S { void M() { } long first; }");
  EXPECT_EQ(csharp::partsOf(decl).size(), 2U);
  const auto [part, member] = csharp::memberAt(decl, decl.definition().fields.at(1).location).value();
  EXPECT_EQ(part->source().file->path, "b.cs");
  EXPECT_EQ(part->source().textOf(member->attributes), "[Obsolete]");
  EXPECT_EQ(part->source().textOf(member->type), "List<int>");
  EXPECT_EQ(part->source().textOf(member->body), "new()");
  EXPECT_FALSE(csharp::memberAt(decl, decl.location));
  EXPECT_TRUE(csharp::partsOf(*decl.definition().fields.at(1).type->decl).empty());
}

TEST_F(DeclarationPlaces, ShowWhichTypesHoldDisabledCode) {
  const std::string source = "struct Before { }\nstruct With {\n#if OFF\nint a;\n#endif\n}\nstruct After { }";
  EXPECT_FALSE(csharp::hasDisabledCode(declOf("Before", source)));
  EXPECT_TRUE(csharp::hasDisabledCode(declOf("With", source)));
  EXPECT_FALSE(csharp::hasDisabledCode(declOf("After", source)));
}

TEST_F(DeclarationPlaces, AreNotNeededForWhatJsonStates) {
  write("a.json", R"json({"types": [{"name": "S", "kind": "struct", "charSet": "ansi",
                                     "fields": [{"name": "at", "type": "(int X, (byte, byte Low) Y)[]"}]}]})json");
  const TypeDefinition& definition = *firstLayoutOf(show({.paths = {"a.json"}}), "S").definition;
  EXPECT_TRUE(definition.statesCharSet);
  EXPECT_THAT(definition.fields.at(0).tupleElementNames, testing::ElementsAre("X", "Y", "", "Low"));
}

}  // namespace
}  // namespace clrlayout::test
