#include "layout/workspace/findings.h"

#include <fmt/core.h>

#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "layout/model/layouts/nested_walk.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"
#include "layout/workspace/linking/shared_framework_use.h"

namespace clrlayout {
namespace {

using Place = std::pair<const SourceFile*, std::uint32_t>;

Diagnostic diagnose(Code code, const LayoutError& error, const TypeEntry& entry, std::string_view verb) {
  return {.code = code,
          .message = fmt::format("{} {}: {}", entry.title, verb, error.message),
          .location = error.location,
          .type = entry.name,
          .fix = {error.fix}};
}

/// Reports each name that is not found once, however many types it blocks.
class MissingNames {
 public:
  void add(const TypeEntry& entry, const TypeLayout& type) {
    const LayoutError& error = type.error->origin != nullptr ? *type.error->origin->error : *type.error;
    Blockage& blockage = byName_[type.error->missing->name];
    if (blockage.types.empty()) {
      blockage.diagnostic = {.code = Code::Unresolved, .location = error.location, .type = entry.name};
      blockage.diagnostic.fix.description = type.error->missing->hint;
    }
    addOnce(blockage.diagnostic.platforms, type.platform);
    if (blockage.types.empty() || blockage.types.back() != &entry) blockage.types.push_back(&entry);
  }

  void reportTo(DiagnosticSet& set) {
    for (auto& [name, blockage] : byName_) {
      blockage.diagnostic.message =
          fmt::format("cannot resolve '{}', which blocks {}: {}{}", name, counted(std::ssize(blockage.types), "type"),
                      blockage.types.front()->title, blockage.types.size() > 1 ? " and others" : "");
      if (blockage.diagnostic.fix.description.empty()) {
        blockage.diagnostic.fix.description =
            "add the source, project or assembly that declares it, as a PATH or with --reference";
      }
      blockage.diagnostic.fix.remedy = Remedy::AddDeclaration;
      blockage.diagnostic.subjects.emplace_back(name);
      for (const TypeEntry* entry : blockage.types) blockage.diagnostic.blockedTypes.push_back(entry->title);
      set.add(blockage.diagnostic);
    }
  }

 private:
  struct Blockage {
    Diagnostic diagnostic;
    std::vector<const TypeEntry*> types;
  };

  std::map<std::string_view, Blockage> byName_;
};

std::unordered_map<const Module*, std::set<Remedy>> remediesByModule(std::span<const TypeEntry> types) {
  std::unordered_map<const Module*, std::set<Remedy>> needs;
  for (const TypeEntry& entry : types) {
    for (const TypeLayout* type : entry.layouts) {
      if (type->type->decl != nullptr && type->error) needs[type->type->decl->module].insert(remedyFor(*type));
    }
  }
  return needs;
}

}  // namespace

Remedy remedyFor(const TypeLayout& type) {
  if (!type.error) return Remedy::Other;
  if (type.error->missing != nullptr) return Remedy::AddDeclaration;
  const TypeDefinition* origin = (type.error->origin != nullptr ? *type.error->origin : type).definition;
  return origin != nullptr && origin->problem ? origin->problem->remedy : Remedy::Other;
}

DeclsByModule dependenciesOf(std::span<const TypeEntry> types) {
  DeclsByModule found;
  std::unordered_set<const TypeDecl*> seen{nullptr};
  const auto add = [&](const TypeDecl* decl) {
    if (seen.insert(decl).second) found[decl->module].push_back(decl);
  };
  const NestedWalk::Visitor addWithEnums = [&](const TypeLayout& type, FieldPath) {
    add(type.type->decl);
    if (!type.managed) return NestedWalk::Next::Descend;
    for (const FieldLayout& field : type.managed->fields) {
      if (field.category == FieldCategory::Scalar) add(field.type->decl);
    }
    return NestedWalk::Next::Descend;
  };
  NestedWalk walk(LayoutView::Managed, NestedWalk::Reach::AllDependencies);
  for (const TypeEntry& entry : types) {
    const TypeRef* previous = nullptr;
    for (const TypeLayout* layout : entry.layouts) {
      // Targets that share a type also share the declarations of its parts.
      if (std::exchange(previous, layout->type) != layout->type) walk.visit(*layout, addWithEnums);
    }
  }
  return found;
}

void addReaderFindings(DiagnosticSet& set, std::span<const TypeEntry> types, std::span<const ProgramView> programs,
                       Concern concern) {
  DeclsByModule dependencies = dependenciesOf(types);
  std::unordered_set<std::string_view> concerned;
  if (concern == Concern::NamedTypesOnly) {
    for (const auto& [module, decls] : dependencies) {
      for (const TypeDecl* decl : decls) concerned.insert(decl->fullName);
    }
  }
  // Several platforms share a module.
  std::unordered_map<const Module*, std::vector<Diagnostic>> byModule;
  for (const ProgramView& program : programs) {
    for (Module* module : program.modules) {
      const auto [known, isNew] = byModule.try_emplace(module);
      if (isNew) known->second = module->diagnosticsFor(dependencies[module]);
      for (Diagnostic diagnostic : known->second) {
        if (concern == Concern::NamedTypesOnly && !concerned.contains(diagnostic.type)) {
          if (!diagnostic.type.empty()) continue;
          // A syntax error outside any type may still hide a part of a named one, so it is worth a warning.
          diagnostic.severity = std::min(diagnostic.severity, Severity::Warning);
        }
        if (diagnostic.isOverLimit && diagnostic.severity == Severity::Error) {
          throw InputError(diagnostic.message, diagnostic.location);
        }
        set.add(std::move(diagnostic), program.platform);
      }
    }
  }
}

void addLayoutFindings(DiagnosticSet& set, std::span<const TypeEntry> types, std::span<const Diagnostic> known) {
  std::set<Place> explained;
  for (const Diagnostic& diagnostic : known) {
    if (diagnostic.severity != Severity::Error || !diagnostic.location.hasLine()) continue;
    explained.emplace(diagnostic.location.file, diagnostic.location.offset);
  }
  MissingNames missing;
  for (const TypeEntry& entry : types) {
    for (const TypeLayout* type : entry.layouts) {
      if (type->defect) set.add(diagnose(Code::RuntimeDefect, *type->defect, entry, "is unsafe"), type->platform);
      if (!type->error) continue;
      const LayoutError& error = *type->error;
      if (error.kind == LayoutError::Kind::LoadFailure) {
        set.add(diagnose(Code::LoadFailure, error, entry, "fails to load"), type->platform);
      } else if (error.missing != nullptr) {
        missing.add(entry, *type);
      } else if (!explained.contains({error.location.file, error.location.offset})) {
        Diagnostic unresolved = diagnose(Code::Unresolved, error, entry, "is unresolved");
        unresolved.fix.remedy = remedyFor(*type);
        unresolved.blockedTypes = {entry.title};
        set.add(std::move(unresolved), type->platform);
      }
    }
  }
  missing.reportTo(set);
}

void addFindings(DiagnosticSet& set, std::span<const TypeEntry> types, std::span<const ProgramView> programs,
                 Concern concern) {
  DiagnosticSet fromReaders;
  addReaderFindings(fromReaders, types, programs, concern);
  const std::vector<Diagnostic> known = fromReaders.sorted({});
  for (const Diagnostic& diagnostic : known) set.add(diagnostic);
  addLayoutFindings(set, types, known);
}

void addMissingReferences(DiagnosticSet& set, std::span<const TypeEntry> types, std::span<const ProgramView> views,
                          const project::Programs& found, project::SharedFrameworks& frameworks) {
  auto needs = remediesByModule(types);
  // A large solution lacks the same things in every project. Those without a common remedy get a few examples.
  constexpr std::size_t kMostOfOneKind = 3;
  std::map<project::MissingReference::Kind, std::set<std::string_view>> reported;
  const auto addFrom = [&](const project::Build& build) {
    for (const project::MissingReference& missing : build.missingReferences) {
      std::set<std::string_view>& ofKind = reported[missing.kind];
      if (missing.warning.fix.remedy != Remedy::Other ||
          (ofKind.size() < kMostOfOneKind && ofKind.insert(missing.what).second)) {
        set.add(missing.warning);
      }
    }
  };
  std::set<std::pair<std::string, Runtime>> absentFrameworks;
  for (const ProgramView& view : views) {
    const auto isNeeded = [&](Remedy remedy) {
      return std::ranges::any_of(view.modules, [&](const Module* module) { return needs[module].contains(remedy); });
    };
    const bool lacksNames = isNeeded(Remedy::AddDeclaration);
    if (!lacksNames && !isNeeded(Remedy::UseImplementation)) continue;
    const project::Program& program = *std::ranges::find_if(
        found.programs, [&](const project::Program& each) { return each.isReported && each.path == view.path; });
    for (const SharedFrameworkUse& use : sharedFrameworksOf(program, found, view.platform, frameworks)) {
      // Reference assemblies have all the names, and lack only the fields.
      const bool isAbsent = use.installed == nullptr || use.installed->assemblies.empty();
      if ((isAbsent ? lacksNames : !use.installed->isRuntime && isNeeded(Remedy::UseImplementation)) &&
          absentFrameworks.emplace(project::wholeFrameworkOf(use.name), view.platform.runtime).second) {
        set.add(frameworkNotInstalled(use, found, view.platform));
      }
    }
    if (!lacksNames) continue;
    const project::Build& build = project::buildFor(program, view.platform);
    addFrom(build);
    for (const std::size_t other : build.references) addFrom(project::buildFor(found.programs[other], view.platform));
  }
}

}  // namespace clrlayout
