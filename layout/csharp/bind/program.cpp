// The Module of one C# compilation. Making it only indexes the declarations of its files. Names are bound, constants
// evaluated and bodies read when a type's definition is first asked for, so one type out of a large program is quick.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "layout/csharp/bind/compilation.h"
#include "layout/csharp/bind/conditional/symbols.h"
#include "layout/csharp/bind/conditional/unevaluated_parts.h"
#include "layout/csharp/bind/findings.h"
#include "layout/csharp/bind/name_lookup.h"
#include "layout/csharp/generated/generated_parts.h"
#include "layout/csharp/named_files.h"
#include "layout/csharp/syntax/locations.h"
#include "layout/support/invariant.h"

namespace clrlayout::csharp {
namespace {

using Trees = std::vector<std::shared_ptr<const SyntaxTree>>;

/// Writes the project's usings as a file of their own, which is how the SDK hands them to the compiler.
SourceFile globalUsingsFile(const std::vector<ProjectUsing>& usings) {
  SourceFile file{.path = "<Using items>"};
  for (const ProjectUsing& item : usings) {
    file.text += fmt::format("global using {}{}{}{};\n", item.isStatic ? "static " : "", item.alias,
                             item.alias.empty() ? "" : " = ", item.name);
  }
  return file;
}

Trees withTree(Trees trees, const SourceFile& file) {
  trees.push_back(parse(file, {}));
  return trees;
}

NameKey keyOfMetadataName(std::string_view name) {
  NameKey key{withoutArity(name)};
  if (key.name.size() < name.size())
    std::from_chars(name.data() + key.name.size() + 1, name.data() + name.size(), key.arity);
  return key;
}

const TypeDecl* findAmong(const std::unordered_map<NameKey, TypeSymbol*, NameKeyHash>& types, std::string_view name) {
  auto found = types.find(keyOfMetadataName(name));
  if (name.starts_with('<')) {
    found = std::ranges::find(types, name, [](const auto& entry) { return std::string_view(entry.second->decl.name); });
  }
  return found != types.end() ? &found->second->decl : nullptr;
}

class SourceProgram final : public SourceModule {
 public:
  SourceProgram(Trees trees, ProgramOptions options, TypeTable& types)
      : options_(std::move(options)),
        usingsFile_(globalUsingsFile(options_.usings)),
        trees_(withTree(std::move(trees), usingsFile_)),
        compilation_(trees_, options_, *this, types),
        definitionOf_(compilation_.declarations.types.size()),
        brokenParts_(trees_) {
    for (const auto& tree : trees_) readAssemblyAttributes(*tree, options_.assembly);
    reportSyntaxErrors(compilation_.declarations, syntaxErrors_);
    // Generated text has been compiled, so an error in it is ours. Its types then come from the assembly.
    std::erase_if(syntaxErrors_, [&](const Diagnostic& each) {
      return !isNamed(each.location.file) || generatedParts_.isGenerated(each.location.file);
    });
  }

  const AssemblyInfo& assembly() const override { return options_.assembly; }
  const Trees& trees() const { return trees_; }
  const Symbols& symbols() const { return options_.symbols; }
  Binder& binder() { return compilation_.binder; }

  std::vector<const TypeDecl*> types() override {
    std::vector<const TypeDecl*> all;
    all.reserve(definitionOf_.size());
    for (const TypeSymbol& symbol : compilation_.declarations.types) all.push_back(&symbol.decl);
    return all;
  }

  std::vector<const TypeDecl*> reportedTypes() {
    std::vector<const TypeDecl*> reported = types();
    const auto isInNamedFile = [&](const Part& part) { return isNamed(part.source().file); };
    std::erase_if(reported,
                  [&](const TypeDecl* decl) { return std::ranges::none_of(symbolOf(*decl).parts, isInNamedFile); });
    return reported;
  }

  const TypeDecl* findType(std::string_view nameSpace, std::string_view name) override {
    const Namespace* found = compilation_.declarations.findDeclared(nameSpace);
    return found != nullptr ? findAmong(found->types, name) : nullptr;
  }

  const TypeDecl* findNested(const TypeDecl& outer, std::string_view name) override {
    return findAmong(symbolOf(outer).nested, name);
  }

  /// A file-local type is found by the name in its source too.
  std::vector<const TypeDecl*> findBySimpleName(std::string_view name) override {
    std::vector<const TypeDecl*> found;
    for (const TypeSymbol& symbol : compilation_.declarations.types) {
      if (symbol.syntax().name == name || withoutArity(symbol.decl.name) == name) found.push_back(&symbol.decl);
    }
    return found;
  }

  bool hasNamespace(std::string_view nameSpace) override {
    return compilation_.declarations.findDeclared(nameSpace) != nullptr;
  }

  const TypeDefinition& define(const TypeDecl& decl, Target /*target*/) override {
    TypeDefinition*& slot = definitionOf_[decl.index];
    if (slot != nullptr) return *slot;
    // The slot is filled before the work is done. Reading this type may lead another module to look a name up through
    // it, which needs only the base, and must not start the reading again.
    slot = &definitions_.emplace_back();
    TypeDefinition& definition = *slot;
    const TypeSymbol& symbol = symbolOf(decl);
    definition.base = compilation_.binder.baseClassOf(symbol);
    try {
      unevaluatedParts_.requireSettled(symbol);
      brokenParts_.requireIntact(symbol);
      readTypeTraits(compilation_, symbol, definition);
      readFields(compilation_, symbol, definition);
    } catch (const ReadFailure& failure) {
      definition.fields.clear();
      definition.staticFields.clear();
      definition.problem = problemOf(failure);
    }
    generatedParts_.settle(symbol, definition);
    return definition;
  }

  std::vector<ConstantDecl> constantsOf(const TypeDecl& owner) override {
    std::vector<ConstantDecl> constants;
    for (const Part& part : symbolOf(owner).parts) {
      for (const Member& member : part.syntax->members) {
        if (!member.has(modifier::kConst)) continue;
        constants.push_back({std::string(member.name), findConstant(owner, member.name),
                             locateName(part.source(), member),
                             systemsExcludedFor(member, {part.scope, &symbolOf(owner)})});
      }
    }
    return constants;
  }

  std::optional<ConstantValue> findConstant(const TypeDecl& owner, std::string_view name) override {
    const MemberSite* site = symbolOf(owner).findMember(name);
    if (site == nullptr || !site->member->has(modifier::kConst)) return std::nullopt;
    if (unevaluatedParts_.bearOnConstant(name)) return std::nullopt;
    try {
      const Constant value = compilation_.evaluator.valueOf(owner, name);
      if (!isIntegerType(value.type) && value.type != Primitive::Bool) return std::nullopt;
      return ConstantValue{value.bits, value.type};
    } catch (const ReadFailure& failure) {
      if (failure.isOverLimit) throw InputError(failure.message, failure.location);
      return std::nullopt;
    }
  }

  std::vector<const TypeRef*> baseInterfaces(const TypeDecl& decl) override {
    if (decl.kind != TypeKind::Interface) return {};
    return compilation_.binder.basesOf(symbolOf(decl));
  }

  NativeImports findNativeImports() override {
    NativeImports imports = readNativeImports(compilation_);
    const auto isElsewhere = [&](const auto& each) { return !isNamed(each.location.file); };
    std::erase_if(imports.all, isElsewhere);
    std::erase_if(imports.unreadable, isElsewhere);
    return imports;
  }

  std::vector<PointerConversion> pointerConversions() override {
    if (!pointerConversions_) pointerConversions_ = readPointerConversions(compilation_, nativeImports().all);
    return *pointerConversions_;
  }

  std::optional<Signature> delegateSignatureOf(const TypeRef& delegate) override {
    const TypeSymbol& symbol = symbolOf(*delegate.decl);
    try {
      brokenParts_.requireIntact(symbol);
      return substitute(readDelegateSignature(compilation_, symbol), delegate.arguments, compilation_.binder.types());
    } catch (const ReadFailure& failure) {
      return Signature{.problem = problemOf(failure)};
    }
  }

  std::optional<ComInterface> comInterfaceOf(const TypeDecl& decl) override {
    if (decl.kind != TypeKind::Interface) return std::nullopt;
    try {
      brokenParts_.requireIntact(symbolOf(decl));
      return readComInterface(compilation_, symbolOf(decl));
    } catch (const ReadFailure&) {
      // A method that is lost would shift all later ones in the vtable.
      return std::nullopt;
    }
  }

  std::vector<Diagnostic> diagnosticsFor(std::span<const TypeDecl* const> types) override {
    std::vector<Diagnostic> found = syntaxErrors_;
    std::vector<const TypeDecl*> own;
    std::ranges::copy_if(types, std::back_inserter(own), [&](const TypeDecl* decl) { return decl->module == this; });
    for (const TypeDecl* decl : own) {
      if (decl->definition().problem) continue;
      // The order of a generated part is settled, and nobody can move its fields.
      const TypeSymbol& symbol = symbolOf(*decl);
      const auto isGenerated = [&](const Part& part) { return generatedParts_.isGenerated(part.source().file); };
      if (std::ranges::none_of(symbol.parts, isGenerated)) warnOfPartialOrder(symbol, decl->definition(), found);
      warnOfUndefinedSymbols(*decl, found);
    }
    generatedParts_.warn(own, found);
    return found;
  }

  const TypeSymbol& symbolOf(const TypeDecl& decl) const override {
    invariant(decl.module == this, "a module is asked about its own types only");
    return compilation_.declarations.types[decl.index];
  }

 private:
  /// Every file counts as named unless the user picked some.
  bool isNamed(const SourceFile* file) const {
    return options_.namedFiles.empty() || file == nullptr || options_.namedFiles.contains(file->path);
  }

  /// Attributes that cannot be read exclude nothing.
  std::vector<OperatingSystem> systemsExcludedFor(const Member& member, const Context& context) {
    try {
      return excludedSystemsOf(compilation_, compilation_.attributes.read(member.attributes, context), context.type);
    } catch (const ReadFailure&) {
      return {};
    }
  }

  void warnOfUndefinedSymbols(const TypeDecl& decl, std::vector<Diagnostic>& diagnostics) {
    if (!dependencies_) dependencies_ = findSymbolDependencies(trees_, options_.knownSymbols);
    const auto found = dependencies_->find(decl.fullName);
    if (found != dependencies_->end()) diagnostics.push_back(undefinedSymbolWarning(decl, found->second));
  }

  ProgramOptions options_;
  SourceFile usingsFile_;
  Trees trees_;
  Compilation compilation_;
  std::deque<TypeDefinition> definitions_;
  /// Holds each type's definition at the type's index, or null until it has been read.
  std::vector<TypeDefinition*> definitionOf_;
  BrokenParts brokenParts_;
  UnevaluatedParts unevaluatedParts_{trees_, options_};
  GeneratedParts generatedParts_{compilation_};
  std::optional<SymbolDependencies> dependencies_;
  std::optional<std::vector<PointerConversion>> pointerConversions_;
  std::vector<Diagnostic> syntaxErrors_;
};

}  // namespace

std::unique_ptr<Module> makeProgram(Trees trees, ProgramOptions options, TypeTable& types) {
  return std::make_unique<SourceProgram>(std::move(trees), std::move(options), types);
}

std::vector<const TypeDecl*> reportedTypesOf(Module& module) {
  auto* const program = dynamic_cast<SourceProgram*>(&module);
  return program != nullptr ? program->reportedTypes() : module.types();
}

std::span<const std::shared_ptr<const SyntaxTree>> syntaxTreesOf(const Module& module) {
  const auto* program = dynamic_cast<const SourceProgram*>(&module);
  if (program == nullptr) return {};
  return program->trees();
}

const Symbols& symbolsOf(const Module& module) {
  return dynamic_cast<const SourceProgram&>(module).symbols();
}

const TypeRef* bindTypeIn(const TypeDecl& owner, const Part& part, Span type) {
  auto& program = dynamic_cast<SourceProgram&>(*owner.module);
  return program.binder().bindType(type, {part.scope, &program.symbolOf(owner)});
}

const TypeRef* bindNameIn(const TypeDecl& owner, const Part& part, std::string_view name) {
  auto& program = dynamic_cast<SourceProgram&>(*owner.module);
  // The binder remembers its answers by name, so the name must live as long as the file.
  const TypeSyntax syntax{.span = {part.syntax->nameOffset, part.syntax->nameOffset},
                          .segments = {{part.source().keep(std::string(name))}}};
  return program.binder().bindType(syntax, {part.scope, &program.symbolOf(owner)});
}

}  // namespace clrlayout::csharp
