#include "layout/workspace/selection/selection.h"

#include <fmt/core.h>

#include <unordered_map>

#include "layout/csharp/named_files.h"
#include "layout/model/type_name.h"
#include "layout/support/lists.h"

namespace clrlayout {
namespace {

bool isListed(const TypeDecl& decl) {
  return (decl.kind == TypeKind::Struct || decl.kind == TypeKind::Class) && !decl.isStatic && !decl.isGeneric() &&
         !decl.isCompilerGenerated;
}

/// Exceeding one of our nesting limits is an InputError. Reported as an unresolved class, it would only be a warning.
const TypeLayout* withinLimits(std::string_view title, const TypeLayout& layout) {
  using Reason = LayoutError::Reason;
  if (!layout.error) return &layout;
  const Reason reason = layout.error->reason;
  if (reason != Reason::NestedTooDeeply && reason != Reason::ArgumentsNestedTooDeeply) return &layout;
  throw InputError(fmt::format("{} is over the limit: {}", title, layout.error->message), layout.error->location);
}

/// Gathers the layouts of each type from the platforms, one platform after another.
class EntryList {
 public:
  /// `title` and `program` outlive the list.
  void add(std::string_view title, std::string_view program, const TypeLayout& layout) {
    // Each platform has mostly the same types in the same order, which saves a search.
    if (++last_ >= entries_.size() || entries_[last_].title != title || programs_[last_] != program) {
      last_ = findOrAdd(title, program, *layout.type);
    }
    addOnce(entries_[last_].layouts, &layout);
  }

  std::vector<TypeEntry> finish() {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (byTitle_.count(entries_[i].title) > 1) entries_[i].program = programs_[i];
    }
    return std::move(entries_);
  }

 private:
  std::size_t findOrAdd(std::string_view title, std::string_view program, const TypeRef& type) {
    const auto [first, end] = byTitle_.equal_range(title);
    const auto same = std::find_if(first, end, [&](const auto& pair) { return programs_[pair.second] == program; });
    if (same != end) return same->second;
    entries_.push_back({reflectionName(type), std::string(title)});
    programs_.push_back(program);
    return byTitle_.emplace(title, entries_.size() - 1)->second;
  }

  /// The index of the entry that got the last layout.
  std::size_t last_ = 0;
  std::vector<TypeEntry> entries_;
  std::vector<std::string_view> programs_;
  std::unordered_multimap<std::string_view, std::size_t> byTitle_;
};

}  // namespace

Selection::Selection(LinkedPrograms& programs, PlatformChoice& platforms) : programs_(programs), platforms_(platforms) {
  const std::vector<std::vector<OwnPlatform>> own = findOwnPlatforms(programs.found);
  for (std::size_t i = 0; i < programs.found.programs.size(); ++i) {
    const project::Program& program = programs.found.programs[i];
    if (!program.isReported) continue;
    for (const Platform platform : platforms.platformsFor(program, own[i]))
      sites_.push_back({i, programs.view(i, platform)});
  }
}

std::vector<ProgramView> Selection::views() const {
  std::vector<ProgramView> all;
  all.reserve(sites_.size());
  for (const Site& site : sites_) all.push_back(site.view);
  return all;
}

Engine* Selection::engineFor(const TypeDecl* decl, const Site& site) {
  if (decl == nullptr) return site.view.engine;
  const auto [target, runtime] = site.view.platform;
  const SupportedSystems& own = decl->definitionOn(target).supportedSystems;
  const SupportedSystems& systems = own.empty() ? decl->assembly->supportedSystems : own;
  if (platforms_.allows(systems, target)) return site.view.engine;

  const bool hasAnother =
      std::ranges::any_of(std::ranges::equal_range(sites_, site.program, {}, &Site::program),
                          [&](const Site& other) { return platforms_.allows(systems, other.view.platform.target); });
  if (hasAnother) return nullptr;
  const Platform fallback{PlatformChoice::fallbackFor(systems).value_or(target), runtime};
  if (!exists(fallback)) return site.view.engine;
  // `decl` was read with this target's symbols, so the fallback can lay it out only if it shares the modules.
  const ProgramView view = programs_.view(site.program, fallback);
  return view.modules == site.view.modules ? view.engine : site.view.engine;
}

std::vector<TypeEntry> Selection::all() {
  return matching(nullptr);
}

TypeSearch Selection::find(const TypeQuery& query, ShortNames shortNames) {
  if (!query.isGlob()) return named(query, shortNames);
  const TypePattern glob(query.text());
  return {matching(&glob), fmt::format("no type matches '{}'", query.text())};
}

const std::vector<const TypeRef*>& Selection::listedIn(Module& module) {
  if (const auto known = listed_.find(&module); known != listed_.end()) return known->second;
  std::vector<const TypeRef*> types;
  for (const TypeDecl* decl : csharp::reportedTypesOf(module)) {
    if (isListed(*decl)) types.push_back(programs_.types.declared(*decl));
  }
  return listed_[&module] = std::move(types);
}

std::vector<TypeEntry> Selection::matching(const TypePattern* glob) {
  EntryList entries;
  for (const std::span<const Site> sites : runsOf(sites_, [](const Site& site) { return site.view.modules; })) {
    const std::vector<Layouts> layouts = layOutMatching(sites, glob);
    for (std::size_t i = 0; i < sites.size(); ++i) {
      for (const TypeLayout* layout : layouts[i])
        entries.add(layout->type->decl->fullName, sites[i].view.path, *layout);
    }
  }
  return entries.finish();
}

/// Each type goes through all the sites while its definition is still in the processor's cache.
std::vector<Selection::Layouts> Selection::layOutMatching(std::span<const Site> sites, const TypePattern* glob) {
  std::vector<Layouts> layouts(sites.size());
  for (Module* module : sites.front().view.modules) {
    for (const TypeRef* type : listedIn(*module)) {
      if (glob != nullptr && !glob->matches(type->decl->fullName)) continue;
      for (std::size_t i = 0; i < sites.size(); ++i) {
        Engine* engine = engineFor(type->decl, sites[i]);
        if (engine != nullptr) layouts[i].push_back(withinLimits(type->decl->fullName, engine->layoutOf(type)));
      }
    }
  }
  return layouts;
}

std::vector<const TypeRef*> Selection::typesInUse(Platform platform, std::span<const std::string> queries) {
  std::vector<const TypeRef*> types;
  for (const Site& site : sites_) {
    if (site.view.platform.runtime != platform.runtime) continue;
    const auto add = [&](const TypeRef* type) {
      const Engine* engine = type != nullptr ? engineFor(type->decl, site) : nullptr;
      if (engine != nullptr && engine->platform() == platform) types.push_back(type);
    };
    for (Module* module : site.view.modules) std::ranges::for_each(listedIn(*module), add);
    for (const std::string& text : queries) {
      if (const TypeQuery query(text); !query.isGlob()) {
        add(query.resolve(site.view.modules, programs_.frameworkOf(site.view), programs_.types).type);
      }
    }
  }
  return types;
}

/// A name can mean one project's own type and, to another project, a type of the framework. Only the hits that are
/// nearest to the user's code count.
std::vector<Selection::Hit> Selection::resolveEverywhere(const TypeQuery& query, std::string& whyNot) {
  std::vector<Hit> hits;
  auto nearest = TypeQuery::Origin::Framework;
  bool hasSuggestion = false;
  for (const Site& site : sites_) {
    auto answer = query.resolve(site.view.modules, programs_.frameworkOf(site.view), programs_.types);
    if (answer.type != nullptr) {
      nearest = std::min(nearest, answer.origin);
      hits.push_back({&site, std::move(answer)});
    } else if (!hasSuggestion) {
      whyNot = fmt::format("no type '{}' was found{}", answer.absence.name, answer.absence.suggestion);
      hasSuggestion = !answer.absence.suggestion.empty();
    }
  }
  std::erase_if(hits, [&](const Hit& hit) { return hit.answer.origin != nearest; });
  return hits;
}

const TypeDecl* Selection::findOutsideType(std::span<const Hit> hits) {
  if (!ownTypes_) ownTypes_.emplace(views());
  // One platform's code may use a type that another's does not, and that is proof enough of what is meant.
  const auto isMeant = [&](const Hit& hit) { return ownTypes_->findOutsideType(hit.answer) == nullptr; };
  return std::ranges::any_of(hits, isMeant) ? nullptr : ownTypes_->findOutsideType(hits.front().answer);
}

/// Only the programs that have the type on some platform count: the others do not lack it, since it is not theirs.
std::vector<Platform> Selection::platformsWithout(std::span<const Hit> hits) const {
  std::vector<Platform> platforms;
  for (const Site& site : sites_) {
    const auto isOfProgram = [&](const Hit& hit) { return hit.site->program == site.program; };
    const auto isOnPlatform = [&](const Hit& hit) { return hit.site->view.platform == site.view.platform; };
    if (std::ranges::any_of(hits, isOfProgram) && std::ranges::none_of(hits, isOnPlatform)) {
      addOnce(platforms, site.view.platform);
    }
  }
  return platforms;
}

TypeSearch Selection::named(const TypeQuery& query, ShortNames shortNames) {
  std::string whyNot;
  const std::vector<Hit> hits = resolveEverywhere(query, whyNot);
  if (hits.empty()) return {.whyNot = whyNot};
  if (const TypeDecl* outsideType = shortNames == ShortNames::AnyType ? nullptr : findOutsideType(hits)) {
    return {.whyNot = fmt::format("the inputs have no type '{}'", withoutArity(outsideType->name)),
            .outsideType = qualifiedName(*programs_.types.declared(*outsideType))};
  }

  std::vector<std::string> titles;
  for (const Hit& hit : hits) addOnce(titles, query.titleOf(*hit.answer.type));
  if (titles.size() > 1) failAsAmbiguous(query.text(), titles);

  EntryList entries;
  for (const auto& [site, answer] : hits) {
    Engine* engine = engineFor(answer.type->decl, *site);
    if (engine == nullptr) continue;
    // Two projects that each declare the name have two types. Two that each refer to it have one.
    const std::string_view owner = answer.origin == TypeQuery::Origin::Own ? std::string_view(site->view.path) : "";
    const TypeLayout& layout =
        query.lengths().empty() ? engine->layoutOf(answer.type) : engine->layoutOf(answer.type, query.lengths());
    entries.add(titles.front(), owner, *withinLimits(titles.front(), layout));
  }
  return {.types = entries.finish(), .absentOn = platformsWithout(hits)};
}

}  // namespace clrlayout
