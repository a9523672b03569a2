#include "layout/metadata/built_assembly.h"

#include <algorithm>
#include <unordered_map>

#include "layout/metadata/assembly_module.h"

namespace clrlayout::metadata {
namespace {

/// The compiler names a `file` type `<File>F0A1B...__Name`, with a hash of its path that the reader of source cannot
/// know. This gives such a name without the hash, and nothing for any other name.
std::string withoutFileHash(std::string_view name) {
  const std::size_t start = name.starts_with('<') ? name.find(">F") : std::string_view::npos;
  const std::size_t end = name.find("__", start);
  return end == std::string_view::npos ? "" : std::string(name.substr(0, start + 2)).append(name.substr(end));
}

/// Finds the one type of `module` that is the same `file` type as `wanted`. Two files of one name make that ambiguous.
const TypeDecl* findFileLocal(const std::vector<const TypeDecl*>& candidates, const TypeDecl& wanted) {
  const std::string name = withoutFileHash(wanted.name);
  const auto isSame = [&](const TypeDecl* decl) {
    return decl->enclosing == nullptr && decl->nameSpace == wanted.nameSpace && withoutFileHash(decl->name) == name;
  };
  return std::ranges::count_if(candidates, isSame) == 1 ? *std::ranges::find_if(candidates, isSame) : nullptr;
}

class AssemblyBesideSource final : public AssemblyModule, public BuiltAssembly {
 public:
  AssemblyBesideSource(std::shared_ptr<const Image> built, NeighbourFinder findNeighbour, Host host, Module& source,
                       bool listsTypes, TypeTable& table)
      : AssemblyModule(std::move(built), std::move(findNeighbour), table, std::move(host)),
        source_(source),
        listsTypes_(listsTypes) {}

  Module& module() override { return *this; }

  const TypeDefinition* definitionOf(const TypeDecl& inSource) override {
    const TypeDecl* built = findBuilt(inSource);
    return built != nullptr && built->kind == inSource.kind ? &built->definition() : nullptr;
  }

  std::vector<const TypeDecl*> types() override {
    return listsTypes_ ? withoutThoseInSource(AssemblyModule::types()) : std::vector<const TypeDecl*>();
  }

  const TypeDecl* findType(std::string_view nameSpace, std::string_view name) override {
    const TypeDecl* built = AssemblyModule::findType(nameSpace, name);
    return built != nullptr && findInSource(*built) == nullptr ? built : nullptr;
  }

  std::vector<const TypeDecl*> findBySimpleName(std::string_view name) override {
    return withoutThoseInSource(AssemblyModule::findBySimpleName(name));
  }

  /// The source has these, with their places.
  NativeImports findNativeImports() override { return {}; }

 private:
  const TypeDecl* meaningOf(const TypeDecl* built) override {
    const TypeDecl* inSource = findInSource(*built);
    return inSource != nullptr ? inSource : built;
  }

  std::vector<const TypeDecl*> withoutThoseInSource(std::vector<const TypeDecl*> decls) {
    std::erase_if(decls, [&](const TypeDecl* built) { return findInSource(*built) != nullptr; });
    return decls;
  }

  const TypeDecl* findInSource(const TypeDecl& built) {
    if (const auto known = inSource_.find(&built); known != inSource_.end()) return known->second;
    const TypeDecl* found = nullptr;
    if (built.enclosing != nullptr) {
      const TypeDecl* outer = findInSource(*built.enclosing);
      if (outer != nullptr && !built.name.starts_with('<')) found = source_.findNested(*outer, built.name);
    } else if (const std::string local = withoutFileHash(built.name); !local.empty()) {
      found = findFileLocal(source_.findBySimpleName(withoutArity(local.substr(local.find(">F") + 4))), built);
    } else {
      found = source_.findType(built.nameSpace, built.name);
    }
    return inSource_[&built] = found;
  }

  const TypeDecl* findBuilt(const TypeDecl& inSource) {
    if (inSource.enclosing != nullptr) {
      const TypeDecl* outer = findBuilt(*inSource.enclosing);
      return outer != nullptr ? findNested(*outer, inSource.name) : nullptr;
    }
    if (!inSource.name.starts_with('<')) return AssemblyModule::findType(inSource.nameSpace, inSource.name);
    if (!fileLocal_) {
      fileLocal_ = AssemblyModule::types();
      std::erase_if(*fileLocal_, [](const TypeDecl* decl) { return withoutFileHash(decl->name).empty(); });
    }
    return findFileLocal(*fileLocal_, inSource);
  }

  Module& source_;
  bool listsTypes_;
  std::unordered_map<const TypeDecl*, const TypeDecl*> inSource_;
  std::optional<std::vector<const TypeDecl*>> fileLocal_;
};

}  // namespace

std::unique_ptr<BuiltAssembly> makeBuiltAssembly(std::shared_ptr<const Image> image, NeighbourFinder findNeighbour,
                                                 Host host, Module& source, bool listsTypes, TypeTable& types) {
  return std::make_unique<AssemblyBesideSource>(std::move(image), std::move(findNeighbour), std::move(host), source,
                                                listsTypes, types);
}

bool declaresSourceGenerator(const Image& image) {
  for (Row row = 1; row <= image.count(Table::TypeDef); ++row) {
    if (hasAttribute(image, {Table::TypeDef, row}, Attribute::Generator)) return true;
  }
  return false;
}

}  // namespace clrlayout::metadata
