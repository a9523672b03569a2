// How types are made, compared and spelled.

#include <gmock/gmock.h>

#include <array>

#include "layout/model/supported_systems.h"
#include "layout/model/type_name.h"
#include "layout/model/type_table.h"
#include "layout/support/invariant.h"
#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

struct SpellingCase {
  std::string name;
  /// The type of a field, as it is written.
  std::string written;
  std::string inCSharp;
  /// What `Type.ToString()` gives.
  std::string inReflection;
};

class TypeSpellings : public testing::TestWithParam<SpellingCase> {};

INSTANTIATE_TEST_SUITE_P(
    , TypeSpellings,
    testing::ValuesIn(std::vector<SpellingCase>{
        {"Primitive", "System.Int32", "int", "System.Int32"},
        {"Decimal", "System.Decimal", "decimal", "System.Decimal"},
        {"Nullable", "System.Nullable<long>", "long?", "System.Nullable`1[System.Int64]"},
        {"Tuple", "(byte A, char B)", "(byte, char)", "System.ValueTuple`2[System.Byte,System.Char]"},
        {"TupleOfOne", "System.ValueTuple<int>", "System.ValueTuple<int>", "System.ValueTuple`1[System.Int32]"},
        {"LongTuple", "(P, P, P, P, P, P, P, int)", "(P, P, P, P, P, P, P, int)",
         "System.ValueTuple`8[P,P,P,P,P,P,P,System.ValueTuple`1[System.Int32]]"},
        {"RanksInOppositeOrders", "int[][,]", "int[][,]", "System.Int32[,][]"},
        {"Pointer", "P**", "P**", "P**"},
        {"NestedInGeneric", "N.Outer<int>.Inner<P>", "N.Outer<int>.Inner<P>", "N.Outer`1+Inner`1[System.Int32,P]"},
    }),
    test::CaseName());

TEST_P(TypeSpellings, FollowCSharpAndReflection) {
  test::TestInputs inputs(
      "struct P { } namespace N { class Outer<A> { public class Inner<B> { } } }"
      "unsafe struct S { " +
      GetParam().written + " field; }");
  const TypeRef& type = *inputs.layoutOf("S").definition->fields.at(0).type;
  EXPECT_EQ(qualifiedName(type), GetParam().inCSharp);
  EXPECT_EQ(reflectionName(type), GetParam().inReflection);
}

TEST(TypeNames, LeaveOutNamespacesWhenShort) {
  test::TestInputs inputs("namespace N { class Box<T> { } struct P { } struct S { Box<P> box; System.Guid id; } }");
  const std::vector<FieldDecl>& fields = inputs.layoutOf("S").definition->fields;
  EXPECT_EQ(shortName(*fields.at(0).type), "Box<P>");
  EXPECT_EQ(displayName(*fields.at(0).type), "N.Box<N.P>");
  EXPECT_EQ(displayName(*fields.at(1).type), "System.Guid");
}

TEST(TypeNames, GiveTheMemberBehindAHiddenField) {
  EXPECT_EQ(sourceNameOfField("<Count>k__BackingField"), "Count");
  EXPECT_EQ(sourceNameOfField("<N.IOf<System.Int32>.Item>k__BackingField"), "N.IOf<System.Int32>.Item");
  EXPECT_EQ(sourceNameOfField("<size>P"), "size");
  EXPECT_EQ(sourceNameOfField("<>1__state"), "<>1__state");
  EXPECT_EQ(sourceNameOfField("plain"), "plain");
}

TEST(TypeNames, AddAndRemoveArity) {
  EXPECT_EQ(withArity("List", 1), "List`1");
  EXPECT_EQ(withArity("Guid", 0), "Guid");
  EXPECT_EQ(withoutArity("Dictionary`2"), "Dictionary");
}

class TypeTableTest : public testing::Test {
 protected:
  TypeTable types;
  const TypeRef* number = types.primitive(Primitive::Int);
  const TypeRef* first = types.parameter(0, "T");
  AssemblyInfo assembly;
  TypeDecl pair{.fullName = "Pair`2", .name = "Pair`2", .genericParameters = {"T", "U"}, .assembly = &assembly};
};

TEST_F(TypeTableTest, MakesEachTypeOnce) {
  EXPECT_EQ(types.arrayOf(types.pointerTo(number)), types.arrayOf(types.pointerTo(number)));
  EXPECT_NE(types.arrayOf(number, 1), types.arrayOf(number, 2));
  EXPECT_NE(types.pointerTo(number), types.byRefTo(number));
  EXPECT_NE(types.named(pair, {number, first}), types.named(pair, {first, number}));
  EXPECT_NE(types.unresolved("A"), types.unresolved("A", {}, true));
}

TEST_F(TypeTableTest, TakesOnlyTheFrameworksInt32ForAPrimitive) {
  const TypeDecl int32{.fullName = "System.Int32", .name = "Int32", .nameSpace = "System", .assembly = &assembly};
  EXPECT_NE(types.named(int32), number);
  assembly.isFramework = true;
  EXPECT_EQ(types.named(int32), number);
  EXPECT_EQ(types.declared(int32)->kind, TypeRef::Kind::Named);
}

TEST_F(TypeTableTest, SubstitutesAtAnyDepth) {
  const TypeRef* open = types.named(pair, {types.arrayOf(first), number});
  EXPECT_TRUE(open->isOpen);
  EXPECT_EQ(open->depth, 2);
  const TypeRef* closed = types.substitute(open, std::array{number});
  EXPECT_EQ(closed, types.named(pair, {types.arrayOf(number), number}));
  EXPECT_FALSE(closed->isOpen);
}

TEST_F(TypeTableTest, SubstitutesInAFunctionPointerAndKeepsItsSpelling) {
  const TypeRef* open = types.functionPointer("delegate* unmanaged<T>", {}, {{first}});
  const TypeRef* closed = types.substitute(open, std::array{number});
  EXPECT_EQ(signatureOf(*closed).value().result.type, number);
  EXPECT_EQ(shortName(*closed), "delegate* unmanaged<T>");
  EXPECT_FALSE(signatureOf(*types.functionPointer("delegate*<void>")));
}

TEST_F(TypeTableTest, MakesTheStructBehindAFixedBuffer) {
  const TypeRef* buffer = types.fixedBuffer(number, 5, CharSet::Ansi);
  EXPECT_EQ(buffer, types.fixedBuffer(number, 5, CharSet::Ansi));
  EXPECT_EQ(buffer->decl->fixedBufferLength, 5);
  EXPECT_EQ(buffer->decl->definition().size, 20);
  EXPECT_EQ(buffer->decl->definition().fields.at(0).type, number);
  EXPECT_THROW(types.fixedBuffer(types.primitive(Primitive::NInt), 5, CharSet::Ansi), InternalError);
}

TEST_F(TypeTableTest, CutsOffANameThatDoublesAtEachLevel) {
  const TypeRef* type = number;
  for (int level = 0; level < 60; ++level) type = types.named(pair, {type, type});
  EXPECT_LT(qualifiedName(*type).size(), 5000U);
  EXPECT_LT(reflectionName(*type).size(), 5000U);
}

TEST(SupportedSystemNames, IgnoreVersionsCaseAndOtherSystems) {
  SupportedSystems systems;
  for (const char* name : {"Windows10.0.19041", "windows", "android21", "tvOS", "OSX"})
    addSupportedSystem(name, systems);
  EXPECT_THAT(systems,
              testing::ElementsAre(OperatingSystem::Windows, OperatingSystem::Android, OperatingSystem::MacOS));
}

}  // namespace
}  // namespace clrlayout
