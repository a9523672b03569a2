#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>

#include "layout/metadata/assembly.h"
#include "layout/metadata/declarations.h"

namespace clrlayout::metadata {

/// The type that a token names, or why it cannot be found.
struct Resolution {
  const TypeDecl* decl = nullptr;
  std::string name;
  std::string hint;
};

/// One assembly, bound to the modules around it. Its parts are in the files that the comments name.
class AssemblyModule : public Module {
 public:
  AssemblyModule(std::shared_ptr<const Image> image, NeighbourFinder findNeighbour, TypeTable& types, Host host = {});

  const Image& image() const { return *image_; }
  TypeTable& typeTable() { return types_; }
  const TypeDecl& declAt(Row row) { return declarations_.at(row); }

  const AssemblyInfo& assembly() const override { return assembly_; }
  std::vector<const TypeDecl*> types() override { return declarations_.all(); }
  const TypeDecl* findType(std::string_view nameSpace, std::string_view name) override;
  const TypeDecl* findNested(const TypeDecl& outer, std::string_view name) override;
  std::vector<const TypeDecl*> findBySimpleName(std::string_view name) override;
  bool hasNamespace(std::string_view nameSpace) override { return declarations_.hasNamespace(nameSpace); }

  // resolution.cpp
  /// Finds the type behind a TypeDef or TypeRef token.
  Resolution resolve(Token type) { return resolve(type, 0); }
  /// Finds a type in the namespace System of the core library.
  Resolution resolveSystemType(std::string_view name);

  // definitions.cpp
  const TypeDefinition& define(const TypeDecl& decl, Target target) override;

  // members.cpp
  using Constants = std::map<std::string_view, ConstantValue>;
  using Members = std::map<std::string_view, MemberKind>;
  std::vector<ConstantDecl> constantsOf(const TypeDecl& owner) override;
  /// Gives the constants that other assemblies can use, by name.
  const Constants& visibleConstantsOf(const TypeDecl& owner);
  const Members& inheritableMembersOf(const TypeDecl& owner);
  std::optional<ConstantValue> findConstant(const TypeDecl& owner, std::string_view name) override;
  MemberKind findInheritableMember(const TypeDecl& owner, std::string_view name) override;
  std::vector<const TypeRef*> baseInterfaces(const TypeDecl& decl) override;

  // interop.cpp
  NativeImports findNativeImports() override;
  std::optional<Signature> delegateSignatureOf(const TypeRef& delegate) override;
  std::optional<ComInterface> comInterfaceOf(const TypeDecl& decl) override;

 protected:
  /// Gives the type that a signature or a base means when it names one of this assembly's.
  virtual const TypeDecl* meaningOf(const TypeDecl* own) { return own; }

 private:
  Resolution resolve(Token type, int depth);
  Resolution resolveReference(Row row, int depth);
  Resolution resolveHere(TypeName name, int depth);
  Resolution resolveIn(std::string_view assemblyName, TypeName name, int depth);
  Module* findAssembly(std::string_view assemblyName);

  std::shared_ptr<const Image> image_;
  NeighbourFinder findNeighbour_;
  Host host_;
  TypeTable& types_;
  AssemblyInfo assembly_;
  bool isReferenceAssembly_;
  /// The runtime has an older version of this library, and so loads this one.
  bool isNewerThanRuntime_ = false;
  Declarations declarations_;

  std::unordered_map<Row, Resolution> resolved_;
  std::unordered_map<std::string_view, Module*> assemblies_;
  /// Holds the ExportedType rows by name. It is filled when a type is first not found here.
  std::unordered_multimap<std::string_view, Row> forwarders_;
  std::unordered_map<Row, TypeDefinition> definitions_;
  std::unordered_map<Row, Constants> constants_;
  std::unordered_map<Row, Members> members_;
};

/// Gives what `[SupportedOSPlatform]` names on a type, or else on the nearest enclosing one.
SupportedSystems supportedSystemsOf(const Image& image, const TypeDecl& decl);

/// Gives the systems that a type is not meant for.
std::vector<OperatingSystem> excludedSystemsOf(const Image& image, const TypeDecl& decl);

EqualityMembers readEqualityMembers(const Image& image, Row type);

}  // namespace clrlayout::metadata
