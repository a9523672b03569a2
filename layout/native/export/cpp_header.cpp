#include "layout/native/export/cpp_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "layout/model/type_name.h"
#include "layout/native/export/cpp_types.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

std::string macroFor(std::string_view name) {
  return "CLRLAYOUT_" + toUpper(cppIdentifier(name));
}

constexpr std::optional<std::string_view> systemCondition(OperatingSystem os) {
  switch (os) {
    case OperatingSystem::Windows: return "defined(_WIN32)";
    case OperatingSystem::Linux: return "defined(__linux__) && !defined(__ANDROID__)";
    case OperatingSystem::MacOS: return "defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)";
    case OperatingSystem::Browser: return "defined(__EMSCRIPTEN__)";
    case OperatingSystem::Android: return "defined(__ANDROID__)";
    case OperatingSystem::Ios: return "defined(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__)";
  }
  return std::nullopt;
}

constexpr std::optional<std::string_view> processorCondition(Architecture architecture) {
  switch (architecture) {
    case Architecture::X86: return "(defined(_M_IX86) || defined(__i386__))";
    case Architecture::X64: return "(defined(_M_X64) || defined(__x86_64__))";
    case Architecture::Arm: return "defined(__arm__)";
    case Architecture::Arm64: return "(defined(_M_ARM64) || defined(__aarch64__))";
    case Architecture::Wasm: return "defined(__wasm32__)";
  }
  return std::nullopt;
}

/// The C library is asked for only where `targets` has both. .NET lays types out alike with either.
std::string conditionOf(Target target, const std::vector<Target>& targets) {
  const TargetInfo& info = infoOf(target);
  const auto hasOtherLibrary = [&](Target other) {
    return infoOf(other).os == info.os && infoOf(other).architecture == info.architecture && other != target;
  };
  const std::string_view library = info.isMusl ? " && !defined(__GLIBC__)" : " && defined(__GLIBC__)";
  return fmt::format("{} && {}{}", EnumTable<OperatingSystem, systemCondition>::rowOf(info.os),
                     EnumTable<Architecture, processorCondition>::rowOf(info.architecture),
                     std::ranges::any_of(targets, hasOtherLibrary) ? library : "");
}

std::string assertionsFor(const CppStruct& made) {
  std::string text = fmt::format("static_assert(sizeof({}) == {});\n", made.name, made.size);
  for (const CppMember& member : made.members) {
    text += fmt::format("static_assert(offsetof({}, {}) == {});\n", made.name, member.name, member.offset);
  }
  return text;
}

/// Any exported header may need a framework type, so the first to be included defines it. The assertions stay outside
/// the guard, for each header to prove that it got the layout it meant.
std::string guardedDefinition(const CppStruct& made) {
  if (!made.type->type->decl->assembly->isFramework) return made.definition;
  const std::string name = made.qualifiedName();
  return fmt::format("#ifndef CLRLAYOUT_HAS_{0}\n#define CLRLAYOUT_HAS_{0}\n{1}#endif\n",
                     fmt::to_string(fmt::join(split(name, ":"), "_")), made.definition);
}

std::vector<Platform> sharedPlatforms(std::vector<Platform> some, const std::vector<Platform>& others) {
  std::erase_if(some, [&](Platform platform) { return !contains(others, platform); });
  return some;
}

/// The forms that a piece of text takes, each with its platforms.
class Variants {
 public:
  void add(std::string text, Platform platform) {
    if (contains(platforms_, platform)) return;
    platforms_.push_back(platform);
    auto form = std::ranges::find(forms, text, &Form::text);
    if (form == forms.end()) form = forms.insert(form, {std::move(text), {}});
    form->platforms.push_back(platform);
  }

  struct Form {
    std::string text;
    std::vector<Platform> platforms;
  };
  std::vector<Form> forms;

 private:
  std::vector<Platform> platforms_;
};

/// Merges the structs of all platforms into one header. A piece of text gets an `#if` only where platforms differ in
/// it. `struct S { nint p; }` has one definition, and then:
///
///     #if CLRLAYOUT_WIN_X86
///     static_assert(sizeof(S) == 4);
///     #elif CLRLAYOUT_WIN_X64
///     static_assert(sizeof(S) == 8);
///     #endif
class HeaderWriter {
 public:
  explicit HeaderWriter(const std::vector<Platform>& platforms) : platforms_(platforms) {
    for (const Platform platform : platforms) {
      addOnce(targets_, platform.target);
      addOnce(runtimes_, platform.runtime);
    }
  }

  void add(const CppStruct& made) {
    if (!made.whyImpossible.empty()) return;
    Item& item = items_[made.qualifiedName()];
    if (item.definitions.forms.empty()) order_.push_back(made.qualifiedName());
    hasAnonymousStructs_ |= made.hasAnonymousStructs;
    item.nameSpace = made.nameSpace;
    item.definitions.add(guardedDefinition(made), made.type->platform);
    item.assertions.add(assertionsFor(made), made.type->platform);
    addOnce(item.unwritten, made.type->platform);
    for (const CppStruct* inner : made.dependencies) {
      addOnce(item.dependencies[inner->qualifiedName()], made.type->platform);
    }
  }

  void leaveOut(const TypeLayout& type, const std::string& reason) {
    const std::string name = displayName(*type.type);
    if (!leftOut_.contains(name)) leftOutOrder_.push_back(name);
    leftOut_[name].add(reason, type.platform);
  }

  void write(io::Sink& sink) {
    for (const std::string& name : order_) writeItem(name, platforms_);
    enter("");
    if (!leftOut_.empty()) body_ += '\n';
    for (const std::string& name : leftOutOrder_) {
      for (const Variants::Form& form : leftOut_[name].forms) {
        const std::string where =
            form.platforms.size() == platforms_.size() ? "" : " for " + describePlatforms(form.platforms);
        body_ += fmt::format("// {}\n", cppComment(fmt::format("{} is left out{}: {}", name, where, form.text)));
      }
    }
    sink.write(fmt::format("// The layouts of C# types, written by clrlayout for {}. C++17.\n#pragma once\n\n{}",
                           describePlatforms(platforms_), cppPreamble(hasAnonymousStructs_)));
    if (hasConditions_) sink.write(platformMacros());
    sink.write(body_);
  }

 private:
  /// One struct, on all platforms.
  struct Item {
    std::string nameSpace;
    Variants definitions;
    Variants assertions;
    /// The structs that this one holds, each with the platforms on which it does.
    std::map<std::string, std::vector<Platform>> dependencies;
    std::vector<Platform> unwritten;
    bool isStarted = false;
  };

  /// A type is written for all its platforms at once. Only where A holds B on one and B holds A on another is it met
  /// again before it is done, and then the platforms that need it go first.
  void writeItem(const std::string& name, const std::vector<Platform>& needed) {
    Item& item = items_[name];
    std::vector<Platform> due = sharedPlatforms(item.unwritten, needed);
    if (due.empty()) return;
    if (!std::exchange(item.isStarted, true)) due = item.unwritten;
    for (const auto& [inner, where] : item.dependencies) writeItem(inner, sharedPlatforms(where, due));
    due = sharedPlatforms(due, item.unwritten);
    if (due.empty()) return;
    std::erase_if(item.unwritten, [&](Platform platform) { return contains(due, platform); });
    enter(item.nameSpace);
    body_ += '\n';
    writeVariants(item.definitions, due);
    writeVariants(item.assertions, due);
  }

  void enter(const std::string& nameSpace) {
    if (nameSpace == nameSpace_) return;
    if (!nameSpace_.empty()) body_ += fmt::format("\n}}  // namespace {}\n", nameSpace_);
    if (!nameSpace.empty()) body_ += fmt::format("\nnamespace {} {{\n", nameSpace);
    nameSpace_ = nameSpace;
  }

  void writeVariants(const Variants& variants, const std::vector<Platform>& due) {
    if (sharedPlatforms(variants.forms.front().platforms, due).size() == platforms_.size()) {
      body_ += variants.forms.front().text;
      return;
    }
    hasConditions_ = true;
    std::string_view directive = "if";
    for (const Variants::Form& form : variants.forms) {
      const std::vector<Platform> some = sharedPlatforms(form.platforms, due);
      if (some.empty()) continue;
      body_ += fmt::format("#{} {}\n{}", std::exchange(directive, "elif"), conditionFor(some), form.text);
    }
    body_ += "#endif\n";
  }

  std::string conditionFor(const std::vector<Platform>& some) const {
    std::vector<std::string> terms;
    for (const Platform platform : some) {
      const bool hasAllRuntimes = std::ranges::count(some, platform.target, &Platform::target) ==
                                  std::ranges::count(platforms_, platform.target, &Platform::target);
      const std::string target = macroFor(nameOf(platform.target));
      addOnce(terms, hasAllRuntimes ? target : fmt::format("({} && {})", target, macroFor(nameOf(platform.runtime))));
    }
    return fmt::to_string(fmt::join(terms, " || "));
  }

  std::string platformMacros() const {
    std::string text = "\n";
    std::string_view directive = "if";
    for (const Target target : targets_) {
      text += fmt::format("#{} {}\n#define {} 1\n", std::exchange(directive, "elif"), conditionOf(target, targets_),
                          macroFor(nameOf(target)));
    }
    text += "#else\n#error \"These layouts were not exported for this target.\"\n#endif\n";
    if (runtimes_.size() == 1) return text;
    std::vector<std::string> macros;
    macros.reserve(runtimes_.size());
    for (const Runtime runtime : runtimes_) macros.push_back(macroFor(nameOf(runtime)));
    const Runtime usual = contains(runtimes_, kDefaultRuntime) ? kDefaultRuntime : runtimes_.front();
    return text + fmt::format("\n// Define one of these as 1 to choose the runtime.\n#if !({})\n#define {} 1\n#endif\n",
                              fmt::join(macros, " || "), macroFor(nameOf(usual)));
  }

  const std::vector<Platform>& platforms_;
  std::vector<Target> targets_;
  std::vector<Runtime> runtimes_;
  std::map<std::string, Item> items_;
  std::vector<std::string> order_;
  std::map<std::string, Variants> leftOut_;
  std::vector<std::string> leftOutOrder_;
  std::string body_;
  std::string nameSpace_;
  bool hasConditions_ = false;
  bool hasAnonymousStructs_ = false;
};

}  // namespace

void writeCppHeader(io::Sink& sink, const Snapshot& snapshot, std::optional<LayoutView> view) {
  CppTypes types(CppStyle::Exact);
  HeaderWriter writer(snapshot.platforms());
  for (const ProgramTypes& program : typesByProgram(snapshot)) {
    for (const TypeLayout* type : program.types) {
      const LayoutView chosen = view.value_or(viewsOf(*type, program.uses).front());
      std::string whyImpossible = whyNoLayout(*type, chosen);
      if (whyImpossible.empty()) whyImpossible = types.structOf(*type, chosen).whyImpossible;
      if (!whyImpossible.empty()) writer.leaveOut(*type, whyImpossible);
    }
  }
  for (const CppStruct& made : types.all) writer.add(made);
  writer.write(sink);
}

}  // namespace clrlayout::native
