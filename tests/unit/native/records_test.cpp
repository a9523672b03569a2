// What the Clang part reads from a header, beside sizes and offsets.
#include "layout/native/clang/clang_part.h"
#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

class RecordsTest : public ClangTest {
 protected:
  /// Gives the record that a C# struct S is compared with.
  const Record& read(std::string_view header, const std::string& target = "linux-x64") {
    request.targets = {target};
    return *check("struct S { int n; }", header).comparisons.at(0).record;
  }
};

TEST_F(RecordsTest, AWidthComesFromTheTypeAndNotFromLettersInItsName) {
  const Record& record = read(
      "#include <stdint.h>\n#include <stddef.h>\n"
      "typedef unsigned long win32_handle_t; typedef long LONG; typedef uint64_t id; typedef size_t count64;"
      "struct S { win32_handle_t a; LONG b; id c; count64 d[2]; wchar_t e; };");
  std::vector<Width> widths;
  widths.reserve(record.fields.size());
  for (const CField& field : record.fields) widths.push_back(field.type->width);
  EXPECT_THAT(widths, ElementsAre(Width::Long, Width::Long, Width::Fixed, Width::Pointer, Width::WideChar));
  EXPECT_THAT(record.fields[3].type->typedefs, ElementsAre(FieldsAre("count64", false), FieldsAre("size_t", true)));
}

TEST_F(RecordsTest, AFunctionPointerLeadsToItsSignature) {
  const Record& record = read(
      "struct e; typedef int (*a_t)(struct e *event, ...); typedef int b_t(struct e *other, ...);"
      "struct S { a_t a; b_t *b; int (*c)(struct e *, ...); };");
  const CFunction& first = *record.fields[0].type->pointee->signature;
  EXPECT_EQ(first.result->spelling, "int");
  EXPECT_EQ(first.parameters.at(0)->pointee->record->name, "e");
  EXPECT_TRUE(first.isVariadic);
  EXPECT_THAT(first.parameterNames, ElementsAre("event"));
  EXPECT_THAT(record.fields[1].type->pointee->signature->parameterNames, ElementsAre("other"));
  EXPECT_THAT(record.fields[2].type->pointee->signature->parameterNames, ElementsAre(""));
}

TEST_F(RecordsTest, BitsCharactersAndFloatsAreToldApart) {
  constexpr std::string_view kHeader =
      "#include <stddef.h>\nstruct S { int a : 11, b : 7; char *c; unsigned char *d; wchar_t *e; _Float16 f;"
      "long double g; };";
  const std::vector<CField>& fields = read(kHeader).fields;
  EXPECT_EQ(fields[1].offset, 1);
  EXPECT_EQ(fields[1].bitOffset, 3);
  EXPECT_TRUE(fields[2].type->pointee->isCharacter);
  EXPECT_FALSE(fields[3].type->pointee->isCharacter);
  EXPECT_TRUE(fields[4].type->pointee->isCharacter);
  EXPECT_EQ(fields[5].type->floatFormat, FloatFormat::Half);
  EXPECT_EQ(fields[6].type->floatFormat, FloatFormat::LongDouble);
  EXPECT_EQ(read(kHeader, "osx-arm64").fields[6].type->floatFormat, FloatFormat::Double);
}

struct RecordNameCase {
  std::string name;
  /// This declares the type of S's field.
  std::string header;
  std::string recordName;
};

class RecordNameTest : public RecordsTest, public testing::WithParamInterface<RecordNameCase> {};

TEST_P(RecordNameTest, IsItsOwn) {
  const Record& record = read(GetParam().header + " struct S { field_t n; };");
  EXPECT_EQ(record.fields.at(0).type->record->name, GetParam().recordName);
}

std::vector<RecordNameCase> recordNameCases() {
  return {
      {"TypedefWithTheDefinition", "typedef struct a { int n; } *p, a_t; typedef a_t field_t;", "a_t"},
      {"TypedefWithTheFirstMention", "typedef struct a a_t; struct a { int n; }; typedef a_t field_t;", "a_t"},
      {"LaterTypedef", "struct a { int n; }; typedef struct a field_t;", "a"},
      {"TypedefOfASystemStruct", "#include <sys/time.h>\ntypedef struct timeval field_t;", "timeval"},
      {"SystemStructWithAPrivateTag", "#include <stdio.h>\ntypedef FILE field_t;", "FILE"},
  };
}

INSTANTIATE_TEST_SUITE_P(Headers, RecordNameTest, testing::ValuesIn(recordNameCases()), test::CaseName());

}  // namespace
}  // namespace clrlayout::native
