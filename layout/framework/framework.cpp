#include "layout/framework/framework.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_map>

#include "layout/framework/catalog_definition.h"
#include "layout/framework/catalog_text.h"
#include "layout/framework/catalog_words.h"

namespace clrlayout::embedded {
std::string_view frameworkCatalog();
std::string_view unityCatalog();
}  // namespace clrlayout::embedded

namespace clrlayout::framework {
namespace {

/// Tells whether other assemblies can name the type, for which it and every type around it must be public or protected.
bool isVisible(const TypeDecl* decl) {
  return decl != nullptr && decl->access >= Access::Protected &&
         (decl->enclosing == nullptr || isVisible(decl->enclosing));
}

/// Gives the keyword of the lines in unity.txt that say how a runtime's libraries differ from classic Mono's. It is
/// empty for a runtime that is not Unity's. Unity 2021.2 moved from the libraries of Mono 5.11 to those of 6.13.
std::string_view unityLibraryOf(Runtime runtime, std::optional<RuntimeVersion> unityVersion) {
  if (runtime != Runtime::Il2Cpp && (runtime != Runtime::Mono || !unityVersion)) return {};
  return unityVersion && *unityVersion < RuntimeVersion{2021, 2} ? "old" : "new";
}

class Framework final : public Module {
 public:
  Framework(Runtime runtime, TypeTable& types, std::optional<RuntimeVersion> unityVersion)
      : runtime_(runtime),
        types_(types),
        unityLibrary_(unityLibraryOf(runtime, unityVersion)),
        whole_{.name = "the framework", .isFramework = true, .unityVersion = unityVersion} {}

  const AssemblyInfo& assembly() const override { return whole_; }

  std::vector<const TypeDecl*> types() override { return visibleStartingWith(""); }

  const TypeDecl* findType(std::string_view nameSpace, std::string_view name) override {
    const TypeDecl* decl = declare(name, abbreviate(std::string(nameSpace) + '.'));
    return isVisible(decl) ? decl : nullptr;
  }

  const TypeDecl* findNested(const TypeDecl& outer, std::string_view name) override {
    const Entry& entry = known_[outer.index].entry;
    const TypeDecl* decl = declare(name, fmt::format("{}{}+", entry.prefix, entry.name));
    return isVisible(decl) ? decl : nullptr;
  }

  std::vector<const TypeDecl*> findBySimpleName(std::string_view name) override {
    std::vector<const TypeDecl*> found = visibleStartingWith(std::string(name) + '\t');
    for (const TypeDecl* generic : visibleStartingWith(std::string(name) + '`')) found.push_back(generic);
    return found;
  }

  bool hasNamespace(std::string_view nameSpace) override {
    return nameSpace.empty() || !select(findEntry("#namespace", nameSpace), "is").empty();
  }

  const TypeDefinition& define(const TypeDecl& decl, Target target) override {
    Known& known = known_[decl.index];
    const TypeDefinition*& definition = known.byTarget.at(static_cast<std::size_t>(target));
    if (definition == nullptr) definition = &readDefinition(known, {target, runtime_});
    return *definition;
  }

  std::optional<ConstantValue> findConstant(const TypeDecl& owner, std::string_view name) override {
    for (std::string_view line : select(known_[owner.index].entry, "const")) {
      const Primitive type = findPrimitiveByKeyword(takeUntil(line, ' ')).value_or(Primitive::Int);
      while (!line.empty()) {
        std::string_view value = takeUntil(line, ' ');
        if (takeUntil(value, '=') == name) return ConstantValue{parseNumber(value), type};
      }
    }
    return std::nullopt;
  }

  /// The catalog has no methods. Of its delegates, bindings pass these two, which take nothing and give nothing.
  std::optional<Signature> delegateSignatureOf(const TypeRef& delegate) override {
    const std::string_view name = delegate.decl->fullName;
    if (name != "System.Action" && name != "System.Threading.ThreadStart") return std::nullopt;
    return Signature{.result = {.type = types_.primitive(Primitive::Void)}};
  }

  MemberKind findInheritableMember(const TypeDecl& owner, std::string_view name) override {
    for (std::string_view line : select(known_[owner.index].entry, "member")) {
      const std::string_view kind = takeUntil(line, ' ');
      while (!line.empty()) {
        if (takeUntil(line, ' ') == name)
          return valueOfWord<MemberKind>(kMemberWords, kind).value_or(MemberKind::Other);
      }
    }
    return MemberKind::None;
  }

 private:
  struct Known {
    Entry entry;
    TypeDecl decl;
    std::array<const TypeDefinition*, kAllTargets.size()> byTarget{};
    /// The key is the address of the `has` line, so that targets which agree share one definition.
    std::map<const char*, TypeDefinition> definitions;
  };

  /// Selects lines other than `has`. Those do not differ by target, so any target will do.
  std::vector<std::string_view> select(const Entry& entry, std::string_view keyword) const {
    return entry.select(keyword, {Target::WinX64, runtime_});
  }

  Entry findEntry(std::string_view name, std::string_view prefix) const {
    const Entry entry = text_.find(name, prefix);
    return entry.lines.empty() && whole_.unityVersion ? unityText_.find(name, prefix) : entry;
  }

  std::vector<const TypeDecl*> visibleStartingWith(std::string_view start) {
    std::vector<Entry> entries = text_.startingWith(start);
    if (whole_.unityVersion) {
      const auto isUnitys = [&](const Entry& entry) { return !select(entry, "is").empty(); };
      std::ranges::copy_if(unityText_.startingWith(start), std::back_inserter(entries), isUnitys);
    }
    std::vector<const TypeDecl*> found;
    for (const Entry& entry : entries) {
      const TypeDecl* decl = entry.name.starts_with('#') ? nullptr : declare(entry.name, entry.prefix);
      if (isVisible(decl)) found.push_back(decl);
    }
    return found;
  }

  const TypeDecl* declareByIdentifier(std::string_view identifier) {
    const std::size_t start = identifier.find_last_of("~./+") + 1;
    return declare(identifier.substr(start), identifier.substr(0, start));
  }

  /// Gives the type with this heading, which is read the first time. Gives null if this runtime does not have it.
  const TypeDecl* declare(std::string_view name, std::string_view prefix) {
    const auto [slot, isNew] = byHeading_.try_emplace(std::string(name).append("\t").append(prefix), nullptr);
    const TypeDecl*& found = slot->second;
    if (!isNew) return found;
    const Entry entry = findEntry(name, prefix);
    const std::vector<std::string_view> lines = select(entry, "is");
    if (lines.empty()) return nullptr;

    TypeDecl decl{.name = std::string(name), .module = this};
    if (prefix.ends_with('+')) {
      decl.enclosing = declareByIdentifier(prefix.substr(0, prefix.size() - 1));
      decl.nameSpace = decl.enclosing->nameSpace;
    } else {
      // Internal types in several assemblies may have the same name. Each then has its assembly and a slash in front.
      decl.nameSpace = unabbreviate(prefix.substr(prefix.find('/') + 1));
      if (!decl.nameSpace.empty()) decl.nameSpace.pop_back();
    }
    decl.fullName = makeFullName(decl);
    describe(lines.front(), decl);
    decl.index = static_cast<std::uint32_t>(known_.size());
    found = &known_.emplace_back(Known{.entry = entry, .decl = std::move(decl)}).decl;
    return found;
  }

  /// Reads an `is` line, such as "~Private.CoreLib public ref struct <T>".
  void describe(std::string_view line, TypeDecl& decl) {
    decl.assembly = &assemblyCalled(takeUntil(line, ' '));
    while (!line.empty()) {
      const std::string_view word = takeUntil(line, ' ');
      if (word.starts_with('<')) decl.genericParameters.emplace_back(word.substr(1, word.size() - 2));
      if (word == "static") decl.isStatic = true;
      if (word == "ref") decl.isRefStruct = true;
      if (word == "generated") decl.isCompilerGenerated = true;
      if (const auto access = valueOfWord<Access>(kAccessWords, word)) decl.access = *access;
      if (const auto kind = valueOfWord<TypeKind>(kKindWords, word)) decl.kind = *kind;
    }
  }

  const AssemblyInfo& assemblyCalled(std::string_view name) {
    const auto [slot, isNew] = assemblies_.try_emplace(name);
    if (isNew) {
      slot->second = {.name = unabbreviate(name),
                      .isFramework = true,
                      .unityVersion = whole_.unityVersion,
                      .isReadyToRun = !select(text_.find("#assembly", name), "readytorun").empty()};
    }
    return slot->second;
  }

  const TypeDefinition& readDefinition(Known& known, Platform platform) {
    const TypeDecl& decl = known.decl;
    const std::vector<std::string_view> lines = known.entry.select("has", platform);
    const auto [slot, isNew] = known.definitions.try_emplace(lines.empty() ? nullptr : lines.front().data());
    TypeDefinition& definition = slot->second;
    if (!isNew || decl.kind == TypeKind::Interface || decl.kind == TypeKind::Delegate || decl.isStatic)
      return definition;

    std::string_view line = lines.empty() ? "unknown" : lines.front();
    const std::optional<std::string_view> inUnity = unitysLineFor(known, line);
    line = inUnity.value_or(line);
    definition = parseDefinition(line, decl, types_, [&](std::string_view name) { return declareByIdentifier(name); });
    if (!inUnity) {
      // Its layout kind and its base are kept, since they say what a marshaler takes it for.
      definition.fields.clear();
      definition.problem = {.message =
                                fmt::format("the fields of {} in Unity's class library are not known", decl.fullName)};
    } else if (line.starts_with("unknown")) {
      definition.problem = unknownFields(decl);
    }
    return definition;
  }

  /// Gives the `has` line that holds in Unity's libraries, where `usual` is the catalog's. Gives nothing if the
  /// versions or the stripped builds of those disagree on the type.
  std::optional<std::string_view> unitysLineFor(const Known& known, std::string_view usual) const {
    if (unityLibrary_.empty() || known.decl.kind == TypeKind::Enum || isOfUnityEngine(known.decl)) return usual;
    const auto lines = select(unityText_.find(known.entry.name, known.entry.prefix), unityLibrary_);
    if (lines.empty()) return std::nullopt;
    return lines.front() == "same" ? usual : lines.front();
  }

  bool isOfUnityEngine(const TypeDecl& decl) const {
    return whole_.unityVersion && !unityText_.find("#namespace", decl.nameSpace).lines.empty();
  }

  DefinitionProblem unknownFields(const TypeDecl& decl) const {
    if (isOfUnityEngine(decl)) {
      return {
          .message = fmt::format("the fields of {} depend on the version of Unity", decl.fullName),
          .fix = "choose Assets > Open C# Project in Unity, or add --reference UNITY/Editor/Data/Managed/UnityEngine"};
    }
    if (infoOf(runtime_).library == ClassLibrary::NetFramework) {
      return {
          .message = fmt::format("the private fields of {} on .NET Framework are not in the catalog", decl.fullName),
          .fix = "choose another --runtime"};
    }
    return {.message = fmt::format("the fields of {} differ by target, and the catalog lacks them for this one on {}",
                                   decl.fullName, nameOf(runtime_)),
            .fix = "choose another --target or --runtime"};
  }

  Runtime runtime_;
  TypeTable& types_;
  CatalogText text_{embedded::frameworkCatalog()};
  CatalogText unityText_{embedded::unityCatalog()};
  std::string_view unityLibrary_;
  AssemblyInfo whole_;
  std::deque<Known> known_;
  /// A name that was not found maps to null. That is remembered because most of the names that the C# reader tries
  /// fail.
  std::unordered_map<std::string, const TypeDecl*> byHeading_;
  std::map<std::string_view, AssemblyInfo> assemblies_;
};

}  // namespace

std::unique_ptr<Module> makeFramework(Runtime runtime, TypeTable& types, std::optional<RuntimeVersion> unityVersion) {
  return std::make_unique<Framework>(runtime, types, unityVersion);
}

}  // namespace clrlayout::framework
