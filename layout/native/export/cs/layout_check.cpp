#include "layout/native/export/cs/layout_check.h"

#include <fmt/core.h>

#include "layout/native/compare/comparer.h"
#include "layout/native/compare/members.h"
#include "layout/support/invariant.h"
#include "layout/support/lists.h"

namespace clrlayout::native::cs {
namespace {

Request requestFor(const std::string& text, const std::vector<Platform>& platforms, unsigned jobs) {
  // This stands for standard input, which is never read, since the text replaces it.
  const std::string path = "-";
  Request request{.paths = {path}, .jobs = jobs, .replacements = {{path, text}}};
  for (const Platform platform : platforms) {
    addOnce(request.targets, std::string(nameOf(platform.target)));
    addOnce(request.runtimes, std::string(nameOf(platform.runtime)));
  }
  // Only `all` may include a pair that does not exist, such as net48 on Linux.
  if (request.targets.size() * request.runtimes.size() != platforms.size()) request.targets = {"all"};
  return request;
}

std::string fullNameOf(const Variant& variant, std::string_view nameSpace) {
  std::string name;
  for (const std::string_view part : {nameSpace, std::string_view(variant.nameSpace)}) {
    if (!part.empty()) name += std::string(part) + '.';
  }
  std::erase(name, '@');
  return name + variant.type->name;
}

std::string faultOf(const TypeLayout& type, const Record& record, Bytes alignment, Comparer& comparer) {
  if (!type.managed) return whyNoLayout(type, LayoutView::Managed);
  if (type.notBlittable) return "it is not blittable";
  // C# has no struct without a size, as its documentation says.
  if (record.size == 0) return {};
  if (type.managed->alignment != alignment)
    return fmt::format("it is aligned to {}, and not to {}", type.managed->alignment, alignment);
  for (const LayoutView view : {LayoutView::Managed, LayoutView::Marshaled}) {
    if (view == LayoutView::Marshaled && (!type.marshaled || sameLayout(*type.marshaled, *type.managed))) continue;
    const Comparison& comparison = comparer.compare(type, view, record).comparison;
    if (comparison.verdict == Verdict::Match) continue;
    return comparison.differences.empty() ? comparison.reason : comparison.differences.front().message;
  }
  return {};
}

bool holdsFailed(const StructPlan& layout, std::size_t platform, const Failures& failures) {
  const auto hasFailed = [&](const MemberPlan& member) {
    return member.element.declared != nullptr && failures.contains({member.element.declared->type, platform});
  };
  const auto holdsOne = [&](const StructPlan* nested) { return holdsFailed(*nested, platform, failures); };
  return std::ranges::any_of(layout.members, hasFailed) || std::ranges::any_of(layout.nestedPlans(), holdsOne);
}

}  // namespace

Failures checkLayouts(FilePlan& plan, const std::string& text, std::string_view nameSpace, unsigned jobs) {
  const ChosenPlatforms& platforms = plan.platforms();
  Store store(io::disk());
  const Snapshot snapshot(store, requestFor(text, platforms.all(), jobs));
  std::unordered_map<std::string_view, const TypeEntry*> entries;
  for (const TypeEntry& entry : snapshot.types()) entries[entry.name] = &entry;

  std::vector<Comparer> comparers(platforms.size());
  Failures failures;
  for (const HeaderType* type : plan.types().all()) {
    for (const Variant& variant : plan.planOf(*type).variants) {
      if (variant.layout == nullptr) continue;
      const auto entry = entries.find(fullNameOf(variant, nameSpace));
      invariant(entry != entries.end(), "each exported struct is read back under its name");
      for (std::size_t i = 0; i < variant.group.size(); ++i) {
        const std::size_t platform = variant.group[i];
        const auto layout = std::ranges::find(entry->second->layouts, platforms[platform], &TypeLayout::platform);
        invariant(layout != entry->second->layouts.end(), "each exported struct is laid out on its platforms");
        const std::string fault =
            faultOf(**layout, *variant.layout->records[i], variant.layout->alignments[i], comparers[platform]);
        if (!fault.empty()) failures[{type, platform}] = "its C# failed the check: " + fault;
      }
    }
  }
  Failures innermost;
  for (const auto& [subject, fault] : failures) {
    const auto& [type, platform] = subject;
    if (!holdsFailed(*plan.variantOf(*type, {platform})->layout, platform, failures)) innermost[subject] = fault;
  }
  return innermost;
}

}  // namespace clrlayout::native::cs
