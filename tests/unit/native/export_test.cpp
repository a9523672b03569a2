// The text of exported headers. tests/cli/test_export_cpp.py has real compilers check their assertions.
#include <gmock/gmock.h>

#include "layout/native/export/cpp_header.h"
#include "layout/native/export/cpp_names.h"
#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

struct ExportCase {
  std::string name;
  std::string source;
  /// The header has each of `present`, and none of `absent`.
  std::vector<std::string> present;
  std::vector<std::string> absent;
  std::optional<LayoutView> view;
};

class ExportTest : public testing::TestWithParam<ExportCase> {};

TEST_P(ExportTest, WritesWhatTheLayoutNeeds) {
  test::TestInputs inputs(withUsings(GetParam().source));
  io::Sink header;
  writeCppHeader(header, inputs.snapshot({.targets = {"win-x86", "win-x64"}}), GetParam().view);
  for (const std::string& text : GetParam().present) EXPECT_THAT(header.buffer, testing::HasSubstr(text));
  for (const std::string& text : GetParam().absent) EXPECT_THAT(header.buffer, testing::Not(testing::HasSubstr(text)));
}

std::vector<ExportCase> exportCases() {
  return {
      {"TheSameEverywhere",
       "namespace A.B { struct S { byte a; int b; } }",
       {"namespace A::B {", "struct S {\n  uint8_t a;\n  int32_t b;\n};", "static_assert(offsetof(S, b) == 4);"},
       {"#if", "padding", "CLRLAYOUT_EXTENSION"}},
      {"SizeByTarget",
       "struct S { nint p; }",
       {"};\n#if CLRLAYOUT_WIN_X86\nstatic_assert(sizeof(S) == 4);",
        "#elif CLRLAYOUT_WIN_X64\nstatic_assert(sizeof(S) == 8);"}},
      {"UnionAndGap",
       "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] uint All; [FieldOffset(0)] ushort Low;"
       "[FieldOffset(2)] ushort High; [FieldOffset(6)] byte Tag; }",
       {"#define CLRLAYOUT_EXTENSION", "CLRLAYOUT_EXTENSION union {", "  };\n  uint8_t padding1[2];\n  uint8_t Tag;"}},
      {"PlainUnion",
       "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] int i; [FieldOffset(0)] float f; }",
       {"  union {\n    int32_t i;\n    float f;\n  };"},
       {"CLRLAYOUT_EXTENSION"}},
      {"MisalignedField",
       "[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(1)] int a; }",
       {"#define CLRLAYOUT_EXTENSION", "#pragma pack(push, 1)", "uint32_t alignment;"}},
      {"SizeWithoutTailPadding",
       "[StructLayout(LayoutKind.Sequential, Size = 6)] struct S { int a; }",
       {"#pragma pack(push, 2)", "sizeof(S) == 6"}},
      {"MarshaledBool", "struct S { bool on; }", {"int32_t on;  // bool"}},
      {"ManagedBool", "struct S { bool on; }", {"  bool on;\n"}, {}, LayoutView::Managed},
      {"ObjectWithItsHeader", "class C { int a; }", {"uintptr_t object_header;\n  void* type_pointer;\n  int32_t a;"}},
      {"FrameworkTypeHasAGuard", "struct S { Guid id; }", {"#ifndef CLRLAYOUT_HAS_System_Guid", "::System::Guid id;"}},
      {"WhatCannotBeExpressedIsLeftOut",
       "struct Good { int a; } struct Bad { Missing m; }",
       {"struct Good", "// Bad is left out: ", "Missing"},
       {"struct Bad"}},
  };
}

INSTANTIATE_TEST_SUITE_P(Types, ExportTest, testing::ValuesIn(exportCases()), test::CaseName());

struct IdentifierCase {
  std::string name;
  std::string csharp;
  std::string cpp;
};

class CppIdentifierTest : public testing::TestWithParam<IdentifierCase> {};

TEST_P(CppIdentifierTest, IsFreeInCpp) {
  EXPECT_EQ(cppIdentifier(GetParam().csharp), GetParam().cpp);
}

INSTANTIATE_TEST_SUITE_P(Names, CppIdentifierTest,
                         testing::ValuesIn(std::vector<IdentifierCase>{
                             {"Keyword", "union", "union_"},
                             {"Macro", "INT32_MAX", "INT32_MAX_"},
                             {"Generic", "Pair<int, byte>", "Pair_int_byte"},
                             {"TheCompilers", "__x", "_x"},
                             {"Digit", "2d", "_2d"},
                             {"NotAscii", "é", "xc3xa9"},
                         }),
                         test::CaseName());

TEST(CppScopeTest, NumbersANameThatIsTaken) {
  CppScope scope;
  EXPECT_EQ(scope.claim("class"), "class_");
  EXPECT_EQ(scope.claim("class_"), "class__1");
}

TEST(CppCommentTest, NeverJoinsTheNextLine) {
  EXPECT_EQ(cppComment("a\\ "), "a\\.");
}

}  // namespace
}  // namespace clrlayout::native
