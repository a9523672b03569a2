// The encodings of text are those that Marshal.StructureToPtr wrote on .NET 10, .NET Core 3.1 and Mono 6.8. The other
// forms are those that MarshalInfo::MarshalInfo chooses in the runtime's mlinfo.cpp.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/case_names.h"
#include "tests/support/test_inputs.h"

namespace clrlayout {
namespace {

struct MarshaledField {
  std::string name;
  std::string field;
  /// The field's form, followed by that of its elements if it has any.
  std::string expected;
  Platform platform{Target::WinX64};
  std::string charSet = "Ansi";
};

class MarshaledAsTest : public testing::TestWithParam<MarshaledField> {};

TEST_P(MarshaledAsTest, SaysWhatTheFieldReallyBecomes) {
  const MarshaledField& row = GetParam();
  test::TestInputs inputs(
      fmt::format("enum E : short {{ }} struct P {{ int x; }} [StructLayout(LayoutKind.Sequential, CharSet = "
                  "CharSet.{}) ] struct S {{ {} f; }}",
                  row.charSet, row.field));
  const FieldLayout& field = inputs.layoutOf("S", row.platform).marshaled.value().fields.at(0);
  std::string forms(nameOf(field.marshaledAs.value()));
  if (field.elementMarshaledAs) forms += fmt::format(" of {}", nameOf(*field.elementMarshaledAs));
  EXPECT_EQ(forms, row.expected);
}

std::vector<MarshaledField> marshaledFields() {
  constexpr Platform kWindows{Target::WinX64};
  constexpr Platform kLinux{Target::LinuxX64};
  constexpr Platform kFramework{Target::WinX64, Runtime::Net48};
  constexpr Platform kMono{Target::LinuxX64, Runtime::Mono};
  const auto as = [](std::string_view form, std::string_view type) {
    return fmt::format("[MarshalAs(UnmanagedType.{})] {}", form, type);
  };
  return {
      {"AnsiString", "string", "LPStr"},
      {"StatedAnsiString", as("LPStr", "string"), "LPStr", kWindows, "Unicode"},
      {"AnsiStringOnLinux", "string", "LPUTF8Str", kLinux},
      {"StatedAnsiStringOnLinux", as("LPStr", "string"), "LPUTF8Str", kLinux},
      {"Utf8String", as("LPUTF8Str", "string"), "LPUTF8Str"},
      {"UnicodeString", "string", "LPWStr", kLinux, "Unicode"},
      {"AutoStringOnWindows", "string", "LPWStr", kWindows, "Auto"},
      {"AutoStringOnLinux", "string", "LPUTF8Str", kLinux, "Auto"},
      {"TStringOnLinux", as("LPTStr", "string"), "LPWStr", kLinux},
      {"TStringOnFramework", as("LPTStr", "string"), "LPWStr", kFramework},
      {"TStringOnMono", as("LPTStr", "string"), "LPUTF8Str", kMono},
      {"UnicodeStringOnMono", "string", "LPWStr", kMono, "Unicode"},
      {"BasicString", as("BStr", "string"), "BStr"},
      {"TBasicString", as("TBStr", "string"), "BStr"},
      {"InlineAnsiText", as("ByValTStr, SizeConst = 4", "string"), "ByValTStr of U1"},
      {"InlineWideText", as("ByValTStr, SizeConst = 2", "string"), "ByValTStr of U2", kWindows, "Unicode"},
      {"AnsiChar", "char", "U1"},
      {"SignedAnsiChar", as("I1", "char"), "U1"},
      {"BlittableChar", "char", "U2", kWindows, "Unicode"},
      {"Bool", "bool", "Bool"},
      {"StatedBool", as("Bool", "bool"), "Bool"},
      {"ByteBool", as("I1", "bool"), "U1"},
      {"VariantBool", as("VariantBool", "bool"), "VariantBool"},
      {"Int", "int", "I4"},
      {"IntAsUnsigned", as("U4", "int"), "I4"},
      {"Enum", "E", "I2"},
      {"Struct", "P", "Struct"},
      {"Date", "DateTime", "R8"},
      {"Currency", as("Currency", "decimal"), "Currency"},
      {"Delegate", "Action", "FunctionPtr"},
      {"Object", "object", "IUnknown"},
      {"ObjectAsInterface", as("Interface", "object"), "IUnknown"},
      {"ObjectAsDispatch", as("IDispatch", "object"), "IDispatch"},
      {"SafeArray", "int[]", "SafeArray"},
      {"InlineBools", as("ByValArray, SizeConst = 2", "bool[]"), "ByValArray of Bool"},
      {"InlineWideStrings", as("ByValArray, SizeConst = 2", "string[]"), "ByValArray of LPWStr", kWindows, "Unicode"},
  };
}

INSTANTIATE_TEST_SUITE_P(Fields, MarshaledAsTest, testing::ValuesIn(marshaledFields()), test::CaseName());

}  // namespace
}  // namespace clrlayout
