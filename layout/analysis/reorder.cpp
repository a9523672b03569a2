// The search in field_order.h proposes an order from a quick model of the layout. This file then declares a trial type
// with that order, has the engine lay it out on each platform, and reports only what the engine measures.
//
//     struct S { byte a; long b; byte c; }      24 bytes
//     smallest order:  b, a, c                  16 bytes
//     fewest moves:    any order of 16 bytes that a single move reaches, such as b, c, a
//
// If the model is wrong about some type, a saving may be missed, but no size that is reported is wrong.

#include "layout/analysis/reorder.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "layout/analysis/field_order.h"
#include "layout/analysis/trials.h"
#include "layout/csharp/bind/declaration_syntax.h"
#include "layout/support/invariant.h"
#include "layout/support/text.h"

namespace clrlayout::analysis {
namespace {

using LayoutsOfType = std::vector<const TypeLayout*>;

std::optional<Primitive> narrowestUnderlyingType(const TypeDecl& decl) {
  struct Range {
    Primitive type;
    std::int64_t low;
    std::int64_t high;
  };
  constexpr auto kRanges = std::to_array<Range>({{Primitive::Byte, 0, UINT8_MAX},
                                                 {Primitive::SByte, INT8_MIN, INT8_MAX},
                                                 {Primitive::Short, INT16_MIN, INT16_MAX},
                                                 {Primitive::UShort, 0, UINT16_MAX},
                                                 {Primitive::Int, INT32_MIN, INT32_MAX},
                                                 {Primitive::UInt, 0, UINT32_MAX}});
  // The advice is to edit the enum, and members that `#if` turns off here may need the room.
  if (csharp::partsOf(decl).empty() || csharp::hasDisabledCode(decl)) return std::nullopt;
  std::vector<std::int64_t> values;
  for (const ConstantDecl& constant : decl.module->constantsOf(decl)) {
    const std::optional<ConstantValue>& member = constant.value;
    if (!member || (member->type == Primitive::ULong && member->value < 0)) return std::nullopt;
    values.push_back(member->value);
  }
  // An enum without members is a number with a name, such as a handle.
  if (values.empty()) return std::nullopt;
  const auto [low, high] = std::ranges::minmax(values);
  for (const Range& range : kRanges) {
    if (range.low <= low && high <= range.high) return range.type;
  }
  return std::nullopt;
}

}  // namespace

class SizeAdvisor::State {
 public:
  explicit State(const Snapshot& snapshot) : trials(snapshot) {}

  /// Lays the type out on each of its platforms, after `edit` has changed a copy of its definition there.
  template <typename Edit>
  LayoutsOfType edited(const LayoutsOfType& layouts, Edit edit) {
    LayoutsOfType results;
    for (const TypeLayout* type : layouts) {
      TypeDefinition definition = *type->definition;
      edit(definition, *type);
      results.push_back(&trials.layOut(*type, std::move(definition)));
    }
    return results;
  }

  LayoutsOfType inOrder(const LayoutsOfType& layouts, const ordering::Order& order) {
    if (std::ranges::is_sorted(order)) return layouts;
    return edited(layouts, [&](TypeDefinition& definition, const TypeLayout& type) {
      for (std::size_t i = 0; i < order.size(); ++i) definition.fields[i] = type.definition->fields[order[i]];
    });
  }

  LayoutsOfType inSmallestOrder(const LayoutsOfType& layouts) {
    return inOrder(layouts, ordering::smallestOrder(ordering::lanesOf(layouts)).order);
  }

  /// Gives the narrower type that the field's enum could have, or null.
  const TypeRef* narrowed(const FieldLayout& field) {
    const TypeDecl* decl = field.type->decl;
    if (decl == nullptr || decl->kind != TypeKind::Enum || field.decl->marshalAs) return nullptr;
    const auto [known, isNew] = narrowest_.try_emplace(decl);
    if (isNew) known->second = narrowestUnderlyingType(*decl);
    const TypeRef* type = known->second ? trials.primitive(*known->second) : nullptr;
    return type != nullptr && fixedBufferElementSize(*type) < field.size ? type : nullptr;
  }

  Trials trials;

 private:
  std::unordered_map<const TypeDecl*, std::optional<Primitive>> narrowest_;
};

const SizeChange& Saving::largest() const {
  return *std::ranges::max_element(sizes, {}, [](const SizeChange& size) { return size.before - size.after; });
}

Bytes Saving::total() const {
  Bytes sum = 0;
  for (const SizeChange& size : sizes) sum += size.before - size.after;
  return sum;
}

SizeAdvisor::SizeAdvisor(const Snapshot& snapshot) : state_(std::make_unique<State>(snapshot)) {}

SizeAdvisor::~SizeAdvisor() = default;

std::optional<Reordering> SizeAdvisor::bestOrder(const TypeEntry& entry) {
  if (!canBeRearranged(entry)) return std::nullopt;
  const std::vector<ordering::Lane> lanes = ordering::lanesOf(entry.layouts);
  const ordering::FoundOrder smallest = ordering::smallestOrder(lanes);
  const auto measure = [&](const ordering::Order& order) {
    return savingBetween(entry.layouts, state_->inOrder(entry.layouts, order));
  };
  std::optional<Saving> saving = measure(smallest.order);
  if (!saving) return std::nullopt;

  // The model says that the order with fewer moves is as small. It is taken only if the engine agrees.
  ordering::FoundOrder chosen = ordering::withFewestMoves(lanes, smallest.order);
  std::optional<Saving> same = chosen.order == smallest.order ? saving : measure(chosen.order);
  if (same && same->total() >= saving->total()) {
    saving = std::move(same);
  } else {
    chosen = {smallest.order, false};
  }
  Reordering reordering{std::move(*saving), {}, {}, smallest.isBest, chosen.isBest};
  const std::vector<FieldDecl>& fields = entry.layouts.front()->definition->fields;
  for (const std::size_t field : chosen.order) reordering.order.push_back(&fields[field]);
  for (const std::size_t field : ordering::movedIn(chosen.order)) reordering.moved.push_back(&fields[field]);
  return reordering;
}

std::optional<Saving> SizeAdvisor::savingByOrder(const TypeEntry& entry) {
  if (!canBeRearranged(entry)) return std::nullopt;
  return savingBetween(entry.layouts, state_->inSmallestOrder(entry.layouts));
}

std::optional<Saving> SizeAdvisor::savingByAuto(const TypeEntry& entry) {
  const auto keepsOrder = [](const TypeLayout* type) { return type->managed->algorithm == LayoutKind::Sequential; };
  if (!canBeRearranged(entry) || std::ranges::none_of(entry.layouts, keepsOrder)) return std::nullopt;
  // Auto would drop the room that Size reserves.
  if (entry.layouts.front()->definition->size != 0) return std::nullopt;
  const auto makeAuto = [](TypeDefinition& definition, const TypeLayout& /*type*/) {
    definition.layout = LayoutKind::Auto;
    definition.pack = 0;
  };
  return savingBetween(entry.layouts, state_->edited(entry.layouts, makeAuto));
}

std::optional<EnumNarrowing> SizeAdvisor::savingByEnums(const TypeEntry& entry) {
  if (!canBeRearranged(entry)) return std::nullopt;
  std::vector<NarrowerEnum> enums;
  for (const FieldLayout& field : ordering::ownFieldsOf(*entry.layouts.front())) {
    const TypeRef* type = state_->narrowed(field);
    if (type != nullptr && std::ranges::count(enums, field.type->decl, &NarrowerEnum::decl) == 0) {
      enums.push_back({field.type->decl, type->primitive});
    }
  }
  if (enums.empty()) return std::nullopt;
  const LayoutsOfType narrow = state_->edited(entry.layouts, [&](TypeDefinition& definition, const TypeLayout& type) {
    for (std::size_t i = 0; i < definition.fields.size(); ++i) {
      if (const TypeRef* small = state_->narrowed(ordering::ownFieldsOf(type)[i])) definition.fields[i].type = small;
    }
  });
  if (std::ranges::any_of(narrow, [](const TypeLayout* type) { return type->error.has_value(); })) return std::nullopt;
  std::optional<Saving> saving = savingBetween(entry.layouts, state_->inSmallestOrder(narrow));
  const std::optional<Saving> byOrder = savingByOrder(entry);
  if (!saving || (byOrder && byOrder->total() >= saving->total())) return std::nullopt;
  return EnumNarrowing{std::move(*saving), std::move(enums)};
}

std::optional<Saving> savingBetween(const LayoutsOfType& before, const LayoutsOfType& after) {
  invariant(before.size() == after.size(), "both versions of a type are on the same platforms");
  Saving saving;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i]->error || after[i]->error || (after[i]->defect && !before[i]->defect) ||
        after[i]->leadingSize() > before[i]->leadingSize())
      return std::nullopt;
    saving.sizes.push_back({before[i]->platform, before[i]->leadingSize(), after[i]->leadingSize()});
  }
  return saving.total() > 0 ? std::optional(std::move(saving)) : std::nullopt;
}

bool canBeRearranged(const TypeEntry& entry) {
  return std::ranges::all_of(entry.layouts, [&](const TypeLayout* type) {
    if (type->error || type->definition == nullptr || type->definition->fields.size() < 2) return false;
    const LayoutKind declared = type->definition->layout;
    return (type->shape == Shape::Struct || type->shape == Shape::Class) &&
           (declared == LayoutKind::Auto || declared == LayoutKind::Sequential) &&
           std::ranges::equal(type->definition->fields, entry.layouts.front()->definition->fields, {}, &FieldDecl::name,
                              &FieldDecl::name);
  });
}

std::vector<std::string> describeEach(const Saving& saving) {
  std::map<std::pair<Bytes, Bytes>, std::vector<Platform>, std::greater<>> bySizes;
  for (const SizeChange& size : saving.sizes) {
    if (size.after < size.before) bySizes[{size.before, size.after}].push_back(size.platform);
  }
  std::vector<std::string> parts;
  parts.reserve(bySizes.size());
  for (const auto& [sizes, platforms] : bySizes) {
    parts.push_back(fmt::format("{} -> {} for {}", withThousands(sizes.first), counted(sizes.second, "byte"),
                                describePlatforms(platforms)));
  }
  return parts;
}

std::string describe(const Saving& saving) {
  return fmt::to_string(fmt::join(describeEach(saving), "; "));
}

}  // namespace clrlayout::analysis
