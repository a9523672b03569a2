#include "layout/engine/engine.h"

#include <gtest/gtest.h>

#include "layout/csharp/csharp.h"
#include "layout/engine/inspect/default_equals.h"
#include "layout/engine/inspect/holes.h"
#include "layout/engine/inspect/overlaps.h"
#include "layout/framework/framework.h"

namespace clrlayout {
namespace {

/// Lays out the type `T` of some C# on linux-x64.
class LaidOutSource {
 public:
  LaidOutSource(const std::string& text, Runtime runtime)
      : file_{.path = "test.cs", .text = text},
        framework_(framework::makeFramework(runtime, types_)),
        program_(csharp::makeProgram({csharp::parse(file_, {})}, {.isLooseSource = true}, types_)),
        engine_({Target::LinuxX64, runtime}, types_) {
    program_->link({}, *framework_);
  }

  const TypeLayout& type() { return engine_.layoutOf(types_.named(*program_->findType("", "T"))); }

 private:
  SourceFile file_;
  TypeTable types_;
  std::unique_ptr<Module> framework_;
  std::unique_ptr<Module> program_;
  Engine engine_;
};

struct ExplanationCase {
  std::string source;
  std::string expected;
  Runtime runtime = Runtime::Net10;
};

template <typename Explain>
void expectExplanations(const std::vector<ExplanationCase>& cases, Explain explain) {
  for (const ExplanationCase& each : cases) {
    LaidOutSource source(each.source, each.runtime);
    ASSERT_TRUE(source.type().managed) << each.source;
    EXPECT_EQ(explain(source.type()), each.expected) << each.source;
  }
}

std::string describeRange(Bytes offset, Bytes size) {
  return std::to_string(offset) + "+" + std::to_string(size);
}

TEST(Engine, EachHoleHasItsReason) {
  expectExplanations(
      {{"struct T { int a, b; }", "0"},
       {"struct T { byte a; int b; byte c; }", "1+3 aligns b to 4; 9+3 rounds the size up to a multiple of 4; 6"},
       {"struct T { }", "0+1 a type without fields takes one byte; 1"},
       {"[StructLayout(LayoutKind.Sequential, Size = 16)] struct T { int a; }", "4+12 fills the declared Size; 12"},
       {"[StructLayout(LayoutKind.Explicit)] struct T { [FieldOffset(4)] int a; }", "0+4 no FieldOffset covers it; 4"},
       {"[StructLayout(LayoutKind.Sequential)] class B { long a; byte b; } class T : B { byte c; }",
        "9+7 reserved for the base class; 7"},
       {"struct B { byte a; } class T { B b; }", "1+3 left unused by the runtime; 3", Runtime::Net6},
       {"[StructLayout(LayoutKind.Sequential, Size = 5)] struct E { int a; } [InlineArray(3)] struct T { E e; }",
        "5+3 rounds each element up to a multiple of 4; 9"}},
      [](const TypeLayout& type) {
        std::string text;
        for (const Hole& hole : holesOf(type, *type.managed)) {
          text += describeRange(hole.offset, hole.size) + " " + describe(hole, *type.managed) + "; ";
        }
        return text + std::to_string(paddingOf(type, *type.managed));
      });
}

TEST(Engine, OverlapsJoinThroughOneAnother) {
  expectExplanations({{"struct T { int a, b; }", ""},
                      {"[StructLayout(LayoutKind.Explicit)] struct T { [FieldOffset(6)] int c; [FieldOffset(0)] int a; "
                       "[FieldOffset(3)] int b; [FieldOffset(10)] byte d; [FieldOffset(11)] byte e, f; }",
                       "0+10 a b c; 11+1 e f; "}},
                     [](const TypeLayout& type) {
                       std::string text;
                       for (const Overlap& overlap : overlapsOf(*type.managed)) {
                         text += describeRange(overlap.offset, overlap.size);
                         for (const FieldLayout* field : overlap.fields) text += " " + field->decl->name;
                         text += "; ";
                       }
                       return text;
                     });
}

TEST(Engine, CausesLeadToTheField) {
  expectExplanations(
      {{"struct T { int a; }", "- | - | -"},
       {"struct I { int n; string s; } struct T { byte b; I i; }",
        "i.s is a reference | i.s is a reference | i holds a reference"},
       {"struct I { bool on; } struct T { I i; }", "i.on is a bool | - | -"},
       {"struct T { byte b; DateTime d; }",
        "d is a DateTime, which is converted | d is a struct that is not Sequential throughout | d is a struct of more "
        "than one byte",
        Runtime::Net6},
       {"struct T { float x; }", "- | - | x is a floating-point number"},
       {"struct T { float x; }", "- | - | Mono always compares field by field", Runtime::Mono}},
      [](const TypeLayout& type) {
        const auto text = [](const std::optional<Cause>& cause) { return cause ? toString(*cause) : "-"; };
        return text(type.notBlittable) + " | " + text(type.reordered) + " | " + text(whyDefaultEqualsIsSlow(type));
      });
}

TEST(Engine, TheBackFillDefectIsReportedWhereFieldsOverlap) {
  const std::string start = "struct One { byte v; } class B { short x; } ";
  const std::string overlaid = start + "class T : B { short a; One s; short b; long l; }";
  expectExplanations({{overlaid, "field 'b' lies on top of field 'x' at offset 0"},
                      {overlaid, "", Runtime::Net9},
                      {start + "class T : B { short a, b; One s; long l; }", ""},
                      {start + "class D : B { short a; One s; short b; long l; } class T : D { }",
                       "field 'b' lies on top of field 'x' at offset 0"}},
                     [](const TypeLayout& type) {
                       return type.defect ? type.defect->message.substr(0, type.defect->message.find(',')) : "";
                     });
}

}  // namespace
}  // namespace clrlayout
