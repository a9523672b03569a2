#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "layout/model/diagnostic.h"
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

/// A set of declared types: a C# program, a JSON file, an assembly or the framework. Everything is read on demand,
/// on one thread.
class Module {
 public:
  Module() = default;
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  virtual ~Module() = default;

  /// The modules in which the names that this one does not declare are looked up, the framework last. Set once,
  /// before any definition is read. Modules may refer to each other.
  std::vector<Module*> references;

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

  virtual std::vector<NativeImport> nativeImports() { return {}; }

  /// What reading has found so far. One with a `type` concerns that type alone.
  virtual std::vector<Diagnostic> diagnostics() { return {}; }
};

}  // namespace clrlayout
