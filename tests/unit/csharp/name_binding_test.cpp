// What the names in a program bind to, and the warnings where that depends on the build.

#include "tests/support/input_test.h"

namespace clrlayout::test {
namespace {

using testing::ElementsAre;

Names fieldNamesOf(const TypeLayout& type) {
  Names names;
  for (const FieldLayout& field : type.managed.value().fields) names.emplace_back(field.decl->name);
  return names;
}

struct SnippetCase {
  std::string name;
  /// This declares one type.
  std::string source;
  Bytes size;
  Names runtimes;
};

using Snippets = InputTable<SnippetCase>;

TEST_P(Snippets, HaveTheSizeThatTheCompilerGives) {
  write("-", GetParam().source);
  EXPECT_THAT(sizesByName(show({.paths = {"-"}, .runtimes = GetParam().runtimes})),
              ElementsAre(testing::Pair(testing::EndsWith("S"), GetParam().size)));
}

const std::string kSizedByRuntime =
    "struct S {\n#if NET9_0_OR_GREATER\nlong a;\n#elif NET\nint a;\n#elif NETFRAMEWORK\nshort a;\n#endif\n}";

const std::vector<SnippetCase> kSnippetCases{
    {"TopLevelStatementsDeclareNothing", R"cs(#!/usr/bin/env dotnet
        #:package Some.Package@1.0
        using System;
        using var stream = new System.IO.MemoryStream();
        using (var other = new System.IO.MemoryStream()) { }
        var record = new { Text = "struct Fake { int a; }" };
        if (record is { Text: "}" }) { } else { Local<int>(); }
        static void Local<T>() where T : struct { }
        Action first = delegate { }, second = delegate () { };
        [Obsolete] static void Other<T>() where T : class, allows ref struct { }
        struct S { int a; })cs",
     4},
    {"TheUsualNamespaces", "[StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { byte a; Guid b; }", 17},
    {"QualifiedVector", "using UnityEngine; struct S { System.Numerics.Vector3 v; }", 12},
    {"UnknownTypesBehindAWord", "unsafe struct S : IUnknown { X* a; X[] b; List<X> c; event X d; static X e; }", 32},
    {"FieldIsAKeyword", "struct S { int field; int P => field; }", 8},
    {"FieldIsAName", "struct S { int field; int P => field; }", 4, {"net8.0"}},
    {"EitherHalfOfAPartialPropertyPlacesItsField", R"([StructLayout(LayoutKind.Explicit)] partial struct S {
        [field: FieldOffset(2)] partial byte A { get; } partial byte A => field;
        partial byte B => field; [field: FieldOffset(6)] partial byte B { get; } })",
     7},
    {"SymbolsOfNet10", kSizedByRuntime, 8, {"net10.0"}},
    {"SymbolsOfNet8", kSizedByRuntime, 4, {"net8.0"}},
    {"SymbolsOfMono", kSizedByRuntime, 2, {"mono"}},
    // In the rest, the namespace Other is not in the inputs, but cannot change what the names mean.
    {"ImportBesideAMissingOne", "using System; using Other; struct S { Guid g; }", 16},
    {"GlobalImportBesideAMissingOne", "global using System; using Other; struct S { Guid g; }", 16},
    {"ImportInsideAMissingOne", "using Other; namespace A { using System; struct S { Guid g; } }", 16},
    {"MissingImportElsewhere", "namespace B { using Other; } struct S { Guid g; }", 16},
    {"QualifiedName", "using Other; struct S { System.Guid g; }", 16},
    {"PointersAndArrays", "using Other; unsafe struct S { Guid* p; Random[] r; }", 16},
    {"NamesOfPrimitives", "using Other; [StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { Byte a; IntPtr b; }",
     9},
    {"AttributesOutsideAMissingImport", R"(using System; using System.Runtime.InteropServices; namespace A; using Other;
        [StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { byte a; Int32 b; })",
     5},
};

INSTANTIATE_TEST_SUITE_P(, Snippets, testing::ValuesIn(kSnippetCases), kCaseName);

struct UnboundCase {
  std::string name;
  std::string source;
  /// Words from the fix of the first diagnostic.
  std::string fix;
};

using UncertainNames = InputTable<UnboundCase>;

TEST_P(UncertainNames, AreUnresolved) {
  write("-", GetParam().source);
  const Snapshot& snapshot = showWithErrors({.paths = {"-"}});
  EXPECT_EQ(snapshot.types().at(0).layouts.front()->error.value().kind, LayoutError::Kind::Unresolved);
  EXPECT_THAT(snapshot.diagnostics().at(0).fix.description, testing::HasSubstr(GetParam().fix));
}

const std::vector<UnboundCase> kUnboundCases{
    {"NotInTheUsualNamespaces", "struct S { Vector3 v; }", ""},
    {"UnityVector", "using UnityEngine; struct S { Vector3 v; }", ""},
    {"UnityBesideNumerics", "using System.Numerics; using UnityEngine; struct S { Vector3 v; }", ""},
    {"UnityInsideNumerics", "using System.Numerics; namespace Game { using UnityEngine; struct S { Vector3 v; } }", ""},
    {"InUnitysNamespace", "using System.Numerics; namespace UnityEngine; struct S { Vector3 v; }",
     "may come from UnityEngine"},
    {"MissingImport", "using Unity.Mathematics; struct S { Random r; }", "add `using System;`"},
    {"MissingGlobalImport", "global using Vulkan; record struct S(Semaphore s);", "add `using System.Threading;`"},
    {"MissingStaticImport", "using static Native; struct S { (int, Guid?) g; }", "may come from Native"},
    {"BaseClass", "using Godot; class S : Object { }", "may come from Godot"},
    {"NestedType", "using Json; struct S { List<int>.Enumerator e; }", "add `using System.Collections.Generic;`"},
    {"InnerImport", "using System.Drawing; namespace A { using OpenCv; struct S { Point p; } }",
     "may come from OpenCv"},
    {"InnerImportOfSystem", "using System.Drawing; namespace A { using System.Windows; struct S { Point p; } }",
     "System.Windows"},
    {"StaticClass", "using System; struct S { Buffer b; }", "System.Buffer is a static class"},
};

INSTANTIATE_TEST_SUITE_P(, UncertainNames, testing::ValuesIn(kUnboundCases), kCaseName);

struct FriendCase {
  std::string name;
  /// The argument of InternalsVisibleTo.
  std::string argument;
  bool namesTheApp;
};

using FriendAssemblies = InputTable<FriendCase>;

TEST_P(FriendAssemblies, SeeInternalTypesAndMembers) {
  write("Lib/Lib.csproj", sdkProject());
  write("Lib/l.cs", "[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(" + GetParam().argument + R"()]
      namespace L; struct Guid { byte b; }
      public class B { internal int x; internal struct Guid { short s; } })");
  write("App/App.csproj", sdkProject(kNet8, "<ProjectReference Include='../Lib/Lib.csproj'/>"));
  write("App/a.cs", R"(using System; namespace L;
      struct S { Guid g; } class N : B { Guid g; } class C(int x) : B { int M() => x; })");
  const Snapshot& snapshot = show({.paths = {"App"}});
  const bool isFriend = GetParam().namesTheApp;
  EXPECT_EQ(sizesByName(snapshot).at("L.S"), isFriend ? 1 : 16);
  EXPECT_EQ(firstLayoutOf(snapshot, "L.N").managed.value().fields.back().size, isFriend ? 2 : 16);
  EXPECT_EQ(fieldNamesOf(firstLayoutOf(snapshot, "L.C")).size(), isFriend ? 1U : 2U);
}

const std::vector<FriendCase> kFriendCases{
    {"ByName", R"("App")", true},
    {"WithAKey", R"("app, PublicKey=" + Keys.Public)", true},
    {"AnotherAssembly", R"("App" + ".Tests")", false},
};

INSTANTIATE_TEST_SUITE_P(, FriendAssemblies, testing::ValuesIn(kFriendCases), kCaseName);

class SourcePrograms : public InputTest {
 protected:
  /// Lists the types that get a diagnostic with this code.
  Names typesWarnedOf(Code code, Request request = {}) {
    Names types;
    for (const Diagnostic& each : show(std::move(request)).diagnostics()) {
      if (each.code == code) types.push_back(each.type);
    }
    return types;
  }
};

TEST_F(SourcePrograms, AnAmbiguousNameIsNotGuessed) {
  write("a.cs", R"(using A; using B; struct S { T t; }
      namespace A { struct T { int a; } } namespace B { struct T { long a; } })");
  const Diagnostic& error = showWithErrors().diagnostics().at(0);
  EXPECT_THAT(error.message + error.fix.description, testing::HasSubstr("ambiguous between A.T and B.T"));
}

TEST_F(SourcePrograms, AFileLocalTypeIsSeenInItsFileOnly) {
  write("a.cs", "file struct T { byte a; } struct A { T t; }");
  write("b.cs", "file struct T { long a; } struct B { T t; }");
  write("c.cs", "struct T { short a; } struct C { T t; }");
  EXPECT_EQ(sizesByName(show()), (Sizes{{"A", 1}, {"B", 8}, {"C", 2}, {"T", 2}, {"<a>F0__T", 1}, {"<b>F0__T", 8}}));
}

TEST_F(SourcePrograms, InternalTypesOfAnotherProgramDoNotHidePublicOnes) {
  write("lib/lib.cs", R"(namespace App { struct Guid { byte a; } }
      namespace Lib { public static class K { public const int N = 3; }
                      public record Base(int A); public class Outer { protected struct Inner { short a; } } })");
  write("app.cs", R"(using System; using Lib; namespace App;
      unsafe struct S { Guid g; fixed int f[K.N]; }
      record Derived(int A, int B) : Base(A);
      class User : Outer { Inner i; })");
  const Snapshot& snapshot = show({.paths = {"app.cs"}, .references = {"lib"}});
  EXPECT_EQ(sizesByName(snapshot).at("App.S"), 28);
  EXPECT_EQ(sizesByName(snapshot).at("App.User"), 2);
  EXPECT_THAT(fieldNamesOf(firstLayoutOf(snapshot, "App.Derived")),
              ElementsAre("<A>k__BackingField", "<B>k__BackingField"));
}

TEST_F(SourcePrograms, AnAssemblyNamesItsFriends) {
  write("Friendly.dll", readRepositoryFile("tests/cli/csharp/Friendly.dll"));
  write("a.cs", "using System; namespace L; struct S { Guid g; } class C(int x) : B { int M() => x; }");
  const auto builtAs = [&](const std::string& name) -> const Snapshot& {
    write("a.csproj", sdkProject("<TargetFramework>net10.0</TargetFramework><AssemblyName>" + name + "</AssemblyName>",
                                 "<Reference Include='Friendly'><HintPath>Friendly.dll</HintPath></Reference>"));
    return show();
  };
  EXPECT_EQ(sizesByName(builtAs("App")).at("L.S"), 1);
  EXPECT_THAT(fieldNamesOf(firstLayoutOf(builtAs("App"), "L.C")), ElementsAre("x"));
  EXPECT_EQ(sizesByName(builtAs("Other")).at("L.S"), 16);
  EXPECT_THAT(fieldNamesOf(firstLayoutOf(builtAs("Other"), "L.C")), ElementsAre("x", "<x>P"));
}

TEST_F(SourcePrograms, FieldsInSeveralFilesEarnAWarning) {
  write("a.cs", R"(partial struct Spread { byte a; } partial struct Together { int a; }
      [StructLayout(LayoutKind.Explicit)] partial struct Placed { [FieldOffset(0)] int a; })");
  write("b.cs", R"(partial struct Spread { int b; } partial struct Together { static int b; }
      partial struct Placed { [FieldOffset(4)] int b; })");
  EXPECT_THAT(typesWarnedOf(Code::PartialFieldOrder), ElementsAre("Spread"));
  EXPECT_THAT(fieldNamesOf(firstLayoutOf(show({.paths = {"b.cs", "a.cs"}}), "Spread")), ElementsAre("b", "a"));
}

TEST_F(SourcePrograms, SymbolsThatNothingDefinesEarnAWarning) {
  write("a.cs", R"(
      #if WIDE
      using Word = long;
      #else
      using Word = int;
      #endif
      struct Aliased { Word w; }
      struct Field { int a;
      #if ONE && TWO
        int b;
      #endif
      }
      #if WIDE
      [StructLayout(LayoutKind.Sequential, Pack = 1)]
      #endif
      struct Packed { int a; }
      struct OnlyMethods { int a;
      #if WIDE
        void M() { } static int b;
      #endif
      #if NETSTANDARD2_0
        int c;
      #endif
      })");
  EXPECT_THAT(typesWarnedOf(Code::UndefinedSymbol), ElementsAre("Aliased", "Field", "Packed"));
  EXPECT_THAT(typesWarnedOf(Code::UndefinedSymbol, {.symbols = {"WIDE"}}), ElementsAre("Field"));
  EXPECT_THAT(typesWarnedOf(Code::UndefinedSymbol, {.symbols = {"win-*:WIDE", "ONE", "TWO"}}), testing::IsEmpty());
}

}  // namespace
}  // namespace clrlayout::test
