#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/model/com_interface.h"
#include "layout/model/native_import.h"
#include "layout/model/type_decl.h"

namespace clrlayout {

/// What an inherited name is, as far as that decides which fields the compiler adds.
enum class MemberKind : std::uint8_t { None, FieldOrProperty, AbstractProperty, Other };

/// The value of an integer, char, bool or enum constant. A ulong above INT64_MAX keeps its bits, and so is negative.
struct ConstantValue {
  std::int64_t value = 0;
  Primitive type = Primitive::Int;
};

/// An enum member or a `const` field.
struct ConstantDecl {
  std::string name;
  /// There is no value where it cannot be evaluated, nor for a string, a floating-point number or null.
  std::optional<ConstantValue> value;
  /// The constant's name.
  SourceLocation location;
  /// As in TypeDefinition.
  std::vector<OperatingSystem> excludedSystems;
};

/// The P/Invokes of a module.
struct NativeImports {
  std::vector<NativeImport> all;
  /// An error for each one whose signature cannot be read, and which is therefore not in `all`.
  std::vector<Diagnostic> unreadable;
};

/// A set of declared types: a C# program, a JSON file, an assembly or the framework. Everything is read on demand,
/// on one thread.
class Module {
 public:
  Module() = default;
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  virtual ~Module() = default;

  /// Says where the names that this module does not declare are looked up: in `others`, and then in the framework.
  /// It is called before any definition is read. Modules may refer to each other.
  void link(std::vector<Module*> others, Module& framework);

  /// Lists the modules to look names up in, in order. The framework is among them.
  const std::vector<Module*>& references() const { return references_; }

  /// Gives null for a module that is not linked, as the framework itself is not.
  Module* framework() const { return framework_; }

  virtual const AssemblyInfo& assembly() const = 0;

  /// Lists every type, nested ones too, in declaration order.
  virtual std::vector<const TypeDecl*> types() = 0;

  /// Finds a top-level type of this module, of any accessibility, by its name in metadata ("List`1").
  virtual const TypeDecl* findType(std::string_view nameSpace, std::string_view name) = 0;

  /// Finds a type that is declared directly in `outer`. Here and below, a TypeDecl argument is one of this module's.
  virtual const TypeDecl* findNested(const TypeDecl& outer, std::string_view name) = 0;

  /// Lists every type with this name, whatever its arity, namespace or enclosing type.
  virtual std::vector<const TypeDecl*> findBySimpleName(std::string_view name);

  /// A namespace that holds only other namespaces counts too.
  virtual bool hasNamespace(std::string_view nameSpace) = 0;

  /// Reads what a type holds. The result lives as long as the module. Callers use TypeDecl::definitionOn.
  virtual const TypeDefinition& define(const TypeDecl& decl, Target target) = 0;

  /// Lists the enum members or `const` fields that `owner` itself declares, of any accessibility, in declaration
  /// order. JSON declarations have none, and those of the framework's catalog can only be found by name.
  virtual std::vector<ConstantDecl> constantsOf(const TypeDecl& /*owner*/) { return {}; }

  /// Finds the value of one of them, for an expression that names it.
  virtual std::optional<ConstantValue> findConstant(const TypeDecl& /*owner*/, std::string_view /*name*/) {
    return std::nullopt;
  }

  /// Finds a member that `owner` itself declares and that a derived class can see.
  virtual MemberKind findInheritableMember(const TypeDecl& /*owner*/, std::string_view /*name*/) {
    return MemberKind::None;
  }

  /// Lists the interfaces that an interface extends, whose nested types and constants it inherits.
  virtual std::vector<const TypeRef*> baseInterfaces(const TypeDecl& /*decl*/) { return {}; }

  /// The result lives as long as the module.
  const NativeImports& nativeImports();

  /// Only C# source has these, since the code of an assembly is not read. They point into the module.
  virtual std::vector<PointerConversion> pointerConversions() { return {}; }

  /// Gives the signature of one of this module's delegates, with the type arguments put in. Callers use `signatureOf`.
  virtual std::optional<Signature> delegateSignatureOf(const TypeRef& /*delegate*/) { return std::nullopt; }

  /// Gives nothing for a type that is not a COM interface. `vtableOf` adds what the interface inherits.
  virtual std::optional<ComInterface> comInterfaceOf(const TypeDecl& /*decl*/) { return std::nullopt; }

  /// Reports the module's syntax errors, and its warnings about those of `types` that it declares. The answer
  /// does not depend on what else has been read. A diagnostic with a `type` concerns that type alone.
  virtual std::vector<Diagnostic> diagnosticsFor(std::span<const TypeDecl* const> /*types*/) { return {}; }

 private:
  virtual NativeImports findNativeImports() { return {}; }

  std::vector<Module*> references_;
  Module* framework_ = nullptr;
  std::optional<NativeImports> nativeImports_;
};

}  // namespace clrlayout
