#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/model/native_import.h"
#include "layout/model/type_decl.h"

namespace clrlayout {

/// What an inherited name is, as far as that decides which fields the compiler adds.
enum class MemberKind : std::uint8_t { None, FieldOrProperty, AbstractProperty, Other };

/// An integer, char, bool or enum constant. A ulong keeps its bits.
struct ConstantValue {
  std::int64_t value = 0;
  Primitive type = Primitive::Int;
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

  /// Every type, nested ones too, in declaration order.
  virtual std::vector<const TypeDecl*> types() = 0;

  /// A top-level type of this module, of any accessibility, by its name in metadata ("List`1").
  virtual const TypeDecl* findType(std::string_view nameSpace, std::string_view name) = 0;

  /// A type declared directly in `outer`, which is one of this module's.
  virtual const TypeDecl* findNested(const TypeDecl& outer, std::string_view name) = 0;

  /// Every type with this name, whatever its arity, namespace or enclosing type.
  virtual std::vector<const TypeDecl*> findBySimpleName(std::string_view name);

  /// True also for a namespace that holds only other namespaces.
  virtual bool hasNamespace(std::string_view nameSpace) = 0;

  /// The result lives as long as the module. Callers use TypeDecl::definitionOn.
  virtual const TypeDefinition& define(const TypeDecl& decl, Target target) = 0;

  /// A `const` field or enum member declared directly in `owner`.
  virtual std::optional<ConstantValue> findConstant(const TypeDecl& /*owner*/, std::string_view /*name*/) {
    return std::nullopt;
  }

  /// A member declared directly in `owner` that a derived class can see.
  virtual MemberKind findInheritableMember(const TypeDecl& /*owner*/, std::string_view /*name*/) {
    return MemberKind::None;
  }

  /// The interfaces that an interface extends, whose nested types and constants it inherits.
  virtual std::vector<const TypeRef*> baseInterfaces(const TypeDecl& /*decl*/) { return {}; }

  virtual NativeImports nativeImports() { return {}; }

  /// Reports the module's syntax errors, and what is doubtful about those of `types` that it declares. The answer
  /// does not depend on what else has been read. A diagnostic with a `type` concerns that type alone.
  virtual std::vector<Diagnostic> diagnosticsFor(std::span<const TypeDecl* const> /*types*/) { return {}; }

 private:
  std::vector<Module*> references_;
  Module* framework_ = nullptr;
};

}  // namespace clrlayout
