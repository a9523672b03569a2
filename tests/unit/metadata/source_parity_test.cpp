// Holds the C# reader and the assembly reader to each other, and so to the compiler that built Interop.dll from
// Interop.cs. Each fact is spelled as text, and must be the same text from both.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>

#include "layout/csharp/csharp.h"
#include "layout/framework/framework.h"
#include "layout/metadata/assembly.h"
#include "layout/model/type_name.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::metadata {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Lines = std::vector<std::string>;

std::string spell(const Signature& signature);

/// A function pointer is spelled by its signature, since its name is as each reader found it.
std::string spell(const TypeRef& type) {
  return type.kind == TypeRef::Kind::FunctionPointer ? "*{" + spell(signatureOf(type).value()) + '}' : shortName(type);
}

std::string spell(const MarshalAs& as) {
  std::string text(nameOf(as.type));
  if (as.arraySubType) text += fmt::format(" of {}", nameOf(*as.arraySubType));
  if (as.safeArraySubType) text += fmt::format(" vt={}", *as.safeArraySubType);
  if (as.sizeConst) text += fmt::format(" size={}", *as.sizeConst);
  if (as.sizeParamIndex) text += fmt::format(" sizeAt={}", *as.sizeParamIndex);
  return text;
}

std::string spell(const NativeParameter& parameter) {
  constexpr std::array kKeywords{"", "ref ", "in ", "out "};
  const bool isByRef = parameter.type->kind == TypeRef::Kind::ByRef;
  EXPECT_EQ(isByRef, parameter.refKind != RefKind::None);
  return fmt::format(
      "{}{}{}{}{}{}{}{}", parameter.isIn ? "[In]" : "", parameter.isOut ? "[Out]" : "",
      parameter.marshalAs ? '[' + spell(*parameter.marshalAs) + ']' : "",
      parameter.hasCustomMarshaller ? "[custom]" : "", kKeywords.at(static_cast<std::size_t>(parameter.refKind)),
      spell(isByRef ? parameter.type->element() : *parameter.type), parameter.name.empty() ? "" : " ", parameter.name);
}

/// Only what differs from a default Signature is spelled after the parameters.
std::string spell(const Signature& signature) {
  constexpr std::array kConventions{" managed", "", " cdecl", " stdcall", " thiscall", " fastcall", " swift"};
  constexpr std::array kMarshaling{"", " disabled", " generated"};
  constexpr std::array kStrings{" custom", " utf8", " utf16"};
  Lines parameters;
  for (const NativeParameter& parameter : signature.parameters) parameters.push_back(spell(parameter));
  if (signature.isVarArg) parameters.emplace_back("...");
  std::string text = fmt::format("{}({}){}{}", spell(signature.result), fmt::join(parameters, ", "),
                                 kConventions.at(static_cast<std::size_t>(signature.convention.kind)),
                                 kMarshaling.at(static_cast<std::size_t>(signature.marshaling)));
  if (signature.convention.isMemberFunction) text += " member";
  if (signature.charSet != CharSet::Ansi) text += fmt::format(" {}", nameOf(signature.charSet));
  if (signature.stringMarshalling) text += kStrings.at(static_cast<std::size_t>(*signature.stringMarshalling));
  if (!signature.preservesSig) text += " hresult";
  if (signature.setsLastError) text += " errno";
  return text;
}

enum class Reader : std::uint8_t { Source, Assembly };

class InteropFixture : public testing::TestWithParam<Reader> {
 protected:
  InteropFixture() {
    if (GetParam() == Reader::Source) {
      file.text = test::readRepositoryFile("tests/cli/assemblies/source/Interop.cs");
      module = csharp::makeProgram({csharp::parse(file, {})}, {}, types);
    } else {
      const std::string bytes = test::readRepositoryFile("tests/cli/assemblies/il/Interop.dll");
      module = makeAssembly(readImage("Interop.dll", bytes), nullptr, types);
    }
    module->link({}, *catalog);
  }

  const TypeDecl& decl(std::string_view name) { return *module->findType("Interop", name); }

  Lines constantsOf(std::string_view type) {
    Lines lines;
    for (const ConstantDecl& constant : module->constantsOf(decl(type))) {
      const auto& value = constant.value;
      lines.push_back(constant.name + (value ? fmt::format("={} {}", value->value, keywordOf(value->type)) : ""));
    }
    return lines;
  }

  static Lines tupleNamesOf(const std::vector<FieldDecl>& fields) {
    Lines lines;
    for (const FieldDecl& field : fields) {
      lines.push_back(fmt::format("{}:{}", sourceNameOfField(field.name), fmt::join(field.tupleElementNames, ",")));
    }
    return lines;
  }

  Lines vtable(std::string_view type) {
    Lines lines;
    const std::vector<VtableSlot> slots = vtableOf(decl(type)).value();
    for (const VtableSlot& slot : slots) {
      lines.push_back(fmt::format("{} {}.{} {}", slot.index, slot.owner->name, slot.method.name, spell(slot.method)));
    }
    return lines;
  }

  TypeTable types;
  std::unique_ptr<Module> catalog = framework::makeFramework(Runtime::Net10, types);
  SourceFile file;
  std::unique_ptr<Module> module;
};

INSTANTIATE_TEST_SUITE_P(Readers, InteropFixture, testing::Values(Reader::Source, Reader::Assembly),
                         [](const auto& each) { return each.param == Reader::Source ? "Source" : "Assembly"; });

TEST_P(InteropFixture, ListsConstants) {
  EXPECT_THAT(constantsOf("Color"), ElementsAre("Red=0 short", "Green=-4 short", "Blue=-3 short", "Mask=252 short"));
  EXPECT_THAT(constantsOf("Limits"), ElementsAre("Count=-6 int", "Top=-1 ulong", "Letter=113 char", "Yes=1 bool",
                                                 "Text", "Half", "Price", "Favourite=-4 short"));
  EXPECT_THAT(constantsOf("Tuples"), IsEmpty());
}

TEST_P(InteropFixture, ExcludesSystems) {
  using enum OperatingSystem;
  const TypeDecl& outer = decl("NotWindows");
  EXPECT_THAT(outer.definition().excludedSystems, ElementsAre(Browser, Windows));
  EXPECT_THAT(module->findNested(outer, "NorMacOS")->definition().excludedSystems,
              ElementsAre(Browser, Windows, MacOS));
  EXPECT_THAT(decl("NotOldWindows").definition().excludedSystems, ElementsAre(Browser));
  EXPECT_THAT(decl("OnlyAndroid").definition().excludedSystems, ElementsAre(Windows, Linux, MacOS, Browser, Ios));
  EXPECT_THAT(module->nativeImports().all.front().excludedSystems, ElementsAre(Browser, Linux));
}

TEST_P(InteropFixture, NamesTupleElements) {
  const TypeDefinition& tuples = decl("Tuples").definition();
  const Lines expected{"flat:X,Y",
                       "unnamed:",
                       "nested:X,Code,,Low",
                       "inArray:A,B",
                       "inGeneric:,,Id,",
                       "spelledOut:,,A,B",
                       "afterSingle:,A,B",
                       "beyondSeven:A,B,C,D,E,F,G,H,I,P,Q,,,R,S",
                       "alias:X,Y",
                       "aliasInside:From,More,X,Y,X,Y",
                       "inEnclosing:A,B,C,D",
                       "aliasAsEnclosing:A,B,,D",
                       "pointer:A,B",
                       "function:E,F,A,B,C,D",
                       "Property:int,B"};
  EXPECT_EQ(tupleNamesOf(tuples.fields), expected);
  EXPECT_THAT(tupleNamesOf(tuples.staticFields), ElementsAre("shared:A,B"));
  EXPECT_THAT(tupleNamesOf(decl("Segment").definition().fields), ElementsAre("From:X,Y", "To:X,Y"));
  EXPECT_THAT(tupleNamesOf(decl("Captures").definition().fields), ElementsAre("origin:X,Y"));
}

TEST_P(InteropFixture, GivesTheSignaturesOfImports) {
  Lines lines;
  for (const NativeImport& import : module->nativeImports().all) {
    lines.push_back(fmt::format("{}!{}{} {}", import.library, import.entryPoint, import.hasExactSpelling ? "!" : "",
                                spell(import)));
  }
  const Lines expected{
      "lib!Plain void()",
      ("lib!everything! Guid([In]in Guid id, [Out]out int count, [In]ref long seed, [In][Out]byte[] buffer) stdcall "
       "auto hresult errno"),
      "lib!Print int(string format, ...) cdecl",
      ("lib!Arrays void(int length, [LPArray]int[] plain, [LPArray sizeAt=0]int[] counted, "
       "[LPArray of U1 size=4]bool[] four, [LPArray size=1 sizeAt=0]int[] oneMore)"),
      "lib!IgnoresMarshallers void(Wrapped value, Convert<int, long> convert) fastcall",
      "lib!Generated! int(string text, [custom]ref Wrapped value, Span<byte> bytes) cdecl generated utf8 errno",
      "lib!wide! [custom]string(char letter) generated unicode utf16",
      "lib!Forwarded! void(*{void(int)} callback) generated"};
  EXPECT_EQ(lines, expected);
}

TEST_P(InteropFixture, GivesTheSignaturesOfDelegates) {
  const auto of = [&](std::string_view name, std::vector<const TypeRef*> arguments = {}) {
    return spell(signatureOf(*types.named(decl(name), std::move(arguments))).value());
  };
  EXPECT_EQ(of("Visit"), "void(Unordered item)");
  EXPECT_EQ(of("Peek"), "in int([In]in int a, [In]in int b, [Out]out int c, [In][Out]ref int d)");
  EXPECT_EQ(of("Log"), "[U1]bool([LPStr]string text, Visit next) cdecl unicode errno");
  EXPECT_EQ(of("Convert`2", {types.primitive(Primitive::Byte), types.primitive(Primitive::Long)}),
            "long(byte value, ref byte[] others)");
  EXPECT_FALSE(signatureOf(*types.named(decl("Wrapped"))));
}

TEST_P(InteropFixture, GivesTheSignaturesOfFunctionPointers) {
  Lines lines;
  for (const FieldDecl& field : decl("Callbacks`1").definition().fields) {
    lines.push_back(spell(*types.substitute(field.type, std::array{types.primitive(Primitive::Char)})));
  }
  EXPECT_THAT(lines, ElementsAre("*{void(int) managed}", "*{char*(char)}",
                                 "*{in int([In]in int, [Out]out long, ref byte, [In]in short) stdcall}",
                                 "*{void(*{void() thiscall}) cdecl member}"));
}

TEST_P(InteropFixture, NumbersTheMethodsOfComImports) {
  const Lines expected{"3 IStream.Read void([Out]byte[] buffer, [Out]out int count) unicode hresult",
                       "4 IStream.Seek int(long offset) unicode",
                       "7 IStream.set_Name void([LPWStr]string value) unicode hresult",
                       "8 IStream.get_Name [LPWStr]string() unicode hresult",
                       "9 IStream.get_Item int(int index) unicode",
                       "10 IStream.set_Item void(int index, int value) unicode hresult",
                       "11 IStream.add_Closed void(Action value) unicode hresult",
                       "12 IStream.remove_Closed void(Action value) unicode hresult"};
  EXPECT_EQ(vtable("IStream"), expected);
  EXPECT_THAT(vtable("IDual"), ElementsAre("7 IDual.Show void() unicode hresult"));
  EXPECT_THAT(vtable("IEvents"), IsEmpty());
  EXPECT_FALSE(vtableOf(decl("IManaged")));
}

TEST_P(InteropFixture, ContinuesTheVtableOfAGeneratedBase) {
  EXPECT_THAT(vtable("IRing"), ElementsAre("3 IShape.Draw void(string label) generated member unicode utf16 hresult",
                                           "4 IShape.Area int([custom]Wrapped unit) generated member unicode utf16",
                                           "5 ICircle.Grow void(int by) generated member unicode utf16 hresult",
                                           "6 IRing.Hollow void() generated member unicode utf16 hresult"));
}

}  // namespace
}  // namespace clrlayout::metadata
