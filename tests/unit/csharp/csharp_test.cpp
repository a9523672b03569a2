#include "layout/csharp/csharp.h"

#include <gtest/gtest.h>

#include "layout/framework/framework.h"
#include "layout/model/type_name.h"

namespace clrlayout::csharp {
namespace {

class CSharpProgram : public testing::Test {
 protected:
  Module& read(std::string text, ProgramOptions options = {.isLooseSource = true}) {
    file.text = std::move(text);
    program = makeProgram({parse(file, {})}, std::move(options), types);
    program->link({}, *library);
    return *program;
  }

  std::string typeNamed(std::string_view text) {
    const NameResolver inSystem = [&](std::span<const NamePart> name, bool /*isGlobal*/) {
      return library->findType("System", withArity(name.back().name, name.back().arity));
    };
    return reflectionName(*parseTypeName(text, std::vector<std::string>{"T"}, inSystem, *library, types));
  }

  TypeTable types;
  std::unique_ptr<Module> library = framework::makeFramework(Runtime::Net10, types);
  SourceFile file;
  std::unique_ptr<Module> program;
};

TEST_F(CSharpProgram, ReadsNativeImports) {
  const auto imports = read(R"(
    using System.Runtime.InteropServices.Marshalling;
    [System.Runtime.Versioning.SupportedOSPlatform("windows10.0")]
    static partial class Native {
      const string Library = "user" + @"32";
      [DllImport(Library, EntryPoint = nameof(Plain), CharSet = CharSet.Unicode)]
      [return: MarshalAs(UnmanagedType.U1)]
      static extern bool First(ref Guid id, [MarshalAs(UnmanagedType.LPStr)] string text = null, __arglist);
      [LibraryImport("c")] private static partial void Second([MarshalUsing(typeof(X))] int a, Wrapped b, int c);
      static void Plain() { if (true) { [DllImport("m")] static extern double cos(double x); } }
      static extern void NotImported();
    }
    [NativeMarshalling(typeof(X))] struct Wrapped { })")
                           .nativeImports()
                           .all;
  ASSERT_EQ(imports.size(), 3U);
  const NativeImport& first = imports[0];
  EXPECT_EQ(first.library, "user32");
  EXPECT_EQ(first.entryPoint, "Plain");
  EXPECT_EQ(first.charSet, CharSet::Unicode);
  EXPECT_EQ(first.supportedSystems, SupportedSystems{OperatingSystem::Windows});
  EXPECT_EQ(first.result.marshalAs, MarshalAs{UnmanagedType::U1});
  ASSERT_EQ(first.parameters.size(), 2U);
  EXPECT_EQ(qualifiedName(*first.parameters[0].type), "ref System.Guid");
  EXPECT_EQ(first.parameters[1].marshalAs, MarshalAs{UnmanagedType::LPStr});
  EXPECT_TRUE(imports[1].isLibraryImport);
  EXPECT_TRUE(imports[1].parameters.at(0).hasCustomMarshaller);
  EXPECT_TRUE(imports[1].parameters.at(1).hasCustomMarshaller);
  EXPECT_FALSE(imports[1].parameters.at(2).hasCustomMarshaller);
  EXPECT_EQ(imports[2].entryPoint, "cos");
}

TEST_F(CSharpProgram, ReadsWhatRulesAskAbout) {
  Module& module = read(R"(
    [assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling, SupportedOSPlatform("linux")]
    struct S : IEquatable<S> {
      static Guid shared;
      public override int GetHashCode() => 0;
      public bool Equals(S other) => true;
    })");
  EXPECT_TRUE(module.assembly().disablesRuntimeMarshalling);
  EXPECT_EQ(module.assembly().supportedSystems, SupportedSystems{OperatingSystem::Linux});
  const TypeDefinition& definition = module.findType("", "S")->definition();
  EXPECT_EQ(definition.staticFields.size(), 1U);
  EXPECT_TRUE(definition.equality.implementsIEquatable && definition.equality.overridesGetHashCode);
  EXPECT_FALSE(definition.equality.overridesEquals || definition.equality.hasOperators);
}

TEST_F(CSharpProgram, SeesIEquatableThroughAnAlias) {
  Module& module = read("using Comparable = System.IEquatable<S>; struct S : Comparable { }");
  EXPECT_TRUE(module.findType("", "S")->definition().equality.implementsIEquatable);
}

TEST_F(CSharpProgram, MarksOptionsThatRestOnAnUnknownConstant) {
  const auto imports = read(R"(class N {
      [DllImport("x", CallingConvention = Missing.Convention)] static extern void Unknown(int a);
      [DllImport("x", CallingConvention = CallingConvention.Cdecl)] static extern void Known(int a); })")
                           .nativeImports()
                           .all;
  EXPECT_TRUE(imports.at(0).hasUnknownOptions);
  EXPECT_EQ(imports.at(0).parameters.size(), 1U);
  EXPECT_FALSE(imports.at(1).hasUnknownOptions);
}

TEST_F(CSharpProgram, GivesNoVtableWhereASlotMayBeMissing) {
  Module& module = read(R"(using System.Runtime.InteropServices.Marshalling;
      [GeneratedComInterface] partial interface IDerived : IMissing { void Run(); }
      [ComImport] interface IBroken { void First() void Second(); })");
  EXPECT_FALSE(vtableOf(*module.findType("", "IDerived")));
  EXPECT_FALSE(vtableOf(*module.findType("", "IBroken")));
}

TEST_F(CSharpProgram, TrustsImplicitUsingsThatAreKnownToBeOn) {
  Module& module =
      read("using Other; struct S { Guid a; GCHandle b; } namespace N { using Inner; struct T { Guid a; } }",
           {.isLooseSource = true, .hasImplicitUsings = [] { return true; }});
  const auto& fields = module.findType("", "S")->definition().fields;
  EXPECT_EQ(qualifiedName(*fields.at(0).type), "System.Guid");
  EXPECT_EQ(fields.at(1).type->kind, TypeRef::Kind::Unresolved);
  EXPECT_EQ(module.findType("N", "T")->definition().fields.at(0).type->kind, TypeRef::Kind::Unresolved);
}

TEST_F(CSharpProgram, DistrustsImportsInsideTheNamespaceOfAMissingReference) {
  Module& module = read("namespace Vulkan.Demo { struct S { Semaphore s; } } struct T { Semaphore s; }",
                        {.usings = {{.name = "System.Threading"}}, .missingReferences = {"Vulkan"}});
  EXPECT_EQ(module.findType("Vulkan.Demo", "S")->definition().fields.at(0).type->kind, TypeRef::Kind::Unresolved);
  EXPECT_EQ(qualifiedName(*module.findType("", "T")->definition().fields.at(0).type), "System.Threading.Semaphore");
}

TEST_F(CSharpProgram, SharesATreeBetweenSymbolsThatItDoesNotTest) {
  file.text = "#define OWN\n#if A && OWN\n#if B\n#endif\n#endif";
  const auto tree = parse(file, {});
  EXPECT_TRUE(holdsFor(*tree, {"B", "OWN"}));
  EXPECT_FALSE(holdsFor(*tree, {"A"}));
}

TEST_F(CSharpProgram, ParsesATypeOutsideAnyFile) {
  EXPECT_EQ(typeNamed("(byte, T)?"), "System.Nullable`1[System.ValueTuple`2[System.Byte,T]]");
  EXPECT_EQ(typeNamed("ref nint*"), "System.IntPtr*&");
  EXPECT_EQ(typeNamed("string?[][,]"), "System.String[,][]");
  EXPECT_THROW(typeNamed("List<int"), InputError);
}

}  // namespace
}  // namespace clrlayout::csharp
