#include "layout/workspace/selection/selection.h"

#include <fmt/core.h>

#include <unordered_map>

#include "layout/model/type_name.h"
#include "layout/support/lists.h"

namespace clrlayout {
namespace {

bool isListed(const TypeDecl& decl) {
  return (decl.kind == TypeKind::Struct || decl.kind == TypeKind::Class) && !decl.isStatic && !decl.isGeneric() &&
         !decl.isCompilerGenerated;
}

/// Gathers the layouts of each type from the platforms, one platform after another.
class EntryList {
 public:
  /// `title` and `program` outlive the list.
  void add(std::string_view title, std::string_view program, const TypeLayout& layout) {
    const auto [first, end] = byTitle_.equal_range(title);
    const auto same = std::find_if(first, end, [&](const auto& pair) { return programs_[pair.second] == program; });
    if (same == end) {
      entries_.push_back({reflectionName(*layout.type), std::string(title), {}, {&layout}});
      programs_.push_back(program);
      byTitle_.emplace(title, entries_.size() - 1);
    } else {
      addOnce(entries_[same->second].layouts, &layout);
    }
  }

  std::vector<TypeEntry> finish() {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (byTitle_.count(entries_[i].title) > 1) entries_[i].program = programs_[i];
    }
    return std::move(entries_);
  }

 private:
  std::vector<TypeEntry> entries_;
  std::vector<std::string_view> programs_;
  std::unordered_multimap<std::string_view, std::size_t> byTitle_;
};

}  // namespace

Selection::Selection(LinkedPrograms& programs, PlatformChoice& platforms) : programs_(programs), platforms_(platforms) {
  for (std::size_t i = 0; i < programs.found.programs.size(); ++i) {
    const project::Program& program = programs.found.programs[i];
    if (!program.isReported) continue;
    for (const Platform platform : platforms.platformsFor(program)) slots_.push_back({i, programs.view(i, platform)});
  }
}

std::vector<ProgramView> Selection::views() const {
  std::vector<ProgramView> all;
  all.reserve(slots_.size());
  for (const Slot& slot : slots_) all.push_back(slot.view);
  return all;
}

Engine* Selection::engineFor(const TypeDecl* decl, const Slot& slot) {
  if (decl == nullptr) return slot.view.engine;
  const auto [target, runtime] = slot.view.platform;
  const SupportedSystems& own = decl->definitionOn(target).supportedSystems;
  const SupportedSystems& systems = own.empty() ? decl->assembly->supportedSystems : own;
  if (platforms_.allows(systems, target)) return slot.view.engine;

  const bool hasAnother = std::ranges::any_of(slots_, [&](const Slot& other) {
    return other.program == slot.program && platforms_.allows(systems, other.view.platform.target);
  });
  if (hasAnother) return nullptr;
  const Platform fallback{PlatformChoice::fallbackFor(systems), runtime};
  if (!exists(fallback)) return slot.view.engine;
  // `decl` was read with this target's symbols, and serves only if the fallback's are the same.
  const ProgramView view = programs_.view(slot.program, fallback);
  return view.modules == slot.view.modules ? view.engine : slot.view.engine;
}

std::vector<TypeEntry> Selection::all() {
  return matching(nullptr);
}

TypeSearch Selection::find(const TypeQuery& query, ShortNames shortNames) {
  if (!query.isGlob()) return named(query, shortNames);
  const TypePattern glob(query.text());
  return {matching(&glob), fmt::format("no type matches '{}'", query.text())};
}

std::vector<TypeEntry> Selection::matching(const TypePattern* glob) {
  EntryList entries;
  for (const Slot& slot : slots_) {
    for (Module* module : slot.view.modules) {
      for (const TypeDecl* decl : module->types()) {
        if (!isListed(*decl) || (glob != nullptr && !glob->matches(decl->fullName))) continue;
        if (Engine* engine = engineFor(decl, slot)) {
          entries.add(decl->fullName, slot.view.path, engine->layoutOf(programs_.types.declared(*decl)));
        }
      }
    }
  }
  return entries.finish();
}

std::vector<const TypeRef*> Selection::typesInUse(Platform platform, std::span<const std::string> queries) {
  std::vector<const TypeRef*> types;
  for (const Slot& slot : slots_) {
    if (slot.view.platform.runtime != platform.runtime) continue;
    const auto add = [&](const TypeRef* type) {
      const Engine* engine = type != nullptr ? engineFor(type->decl, slot) : nullptr;
      if (engine != nullptr && engine->platform() == platform) types.push_back(type);
    };
    for (Module* module : slot.view.modules) {
      for (const TypeDecl* decl : module->types()) {
        if (isListed(*decl)) add(programs_.types.declared(*decl));
      }
    }
    for (const std::string& text : queries) {
      if (const TypeQuery query(text); !query.isGlob()) {
        add(query.resolve(slot.view.modules, programs_.framework(platform.runtime), programs_.types).type);
      }
    }
  }
  return types;
}

TypeSearch Selection::named(const TypeQuery& query, ShortNames shortNames) {
  std::vector<std::pair<const Slot*, TypeQuery::Answer>> answers;
  auto nearest = TypeQuery::Origin::Framework;
  std::string whyNot;
  for (const Slot& slot : slots_) {
    auto answer = query.resolve(slot.view.modules, programs_.framework(slot.view.platform.runtime), programs_.types);
    if (answer.type == nullptr) {
      if (answer.whyNot.size() > whyNot.size()) whyNot = answer.whyNot;
      continue;
    }
    nearest = std::min(nearest, answer.origin);
    answers.emplace_back(&slot, std::move(answer));
  }
  std::erase_if(answers, [&](const auto& pair) { return pair.second.origin != nearest; });
  if (answers.empty()) return {.whyNot = whyNot};
  if (shortNames == ShortNames::TypesOfTheInputs) {
    if (!ownTypes_) ownTypes_.emplace(views());
    // One platform's code may use a type that another's does not, and that is proof enough of what is meant.
    const auto isMeant = [&](const auto& pair) { return ownTypes_->findStranger(pair.second) == nullptr; };
    if (std::ranges::none_of(answers, isMeant)) {
      const TypeDecl& stranger = *ownTypes_->findStranger(answers.front().second);
      return {.whyNot = fmt::format("the inputs have no type '{}'", withoutArity(stranger.name)),
              .stranger = qualifiedName(*programs_.types.declared(stranger))};
    }
  }

  std::vector<std::string> titles;
  for (const auto& [slot, answer] : answers) addOnce(titles, query.titleOf(*answer.type));
  if (titles.size() > 1) failAsAmbiguous(query.text(), titles);

  EntryList entries;
  for (const auto& [slot, answer] : answers) {
    Engine* engine = engineFor(answer.type->decl, *slot);
    if (engine == nullptr) continue;
    entries.add(
        titles.front(), nearest == TypeQuery::Origin::Own ? std::string_view(slot->view.path) : "",
        query.lengths().empty() ? engine->layoutOf(answer.type) : engine->layoutOf(answer.type, query.lengths()));
  }
  std::vector<Platform> absentOn;
  for (const Slot& slot : slots_) {
    const auto isOf = [&](const auto& pair) { return pair.first->program == slot.program; };
    const auto isAt = [&](const auto& pair) { return pair.first->view.platform == slot.view.platform; };
    if (std::ranges::any_of(answers, isOf) && std::ranges::none_of(answers, isAt))
      addOnce(absentOn, slot.view.platform);
  }
  return {.types = entries.finish(), .absentOn = std::move(absentOn)};
}

}  // namespace clrlayout
