#include "layout/report/pictures/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "layout/engine/inspect/holes.h"
#include "layout/model/type_name.h"
#include "layout/support/enum_table.h"
#include "layout/support/name_list.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

constexpr std::optional<std::string_view> spellingOf(LayoutKind kind) {
  switch (kind) {
    case LayoutKind::Auto: return "Auto";
    case LayoutKind::Sequential: return "Sequential";
    case LayoutKind::Explicit: return "Explicit";
    case LayoutKind::CStruct: return "CStruct";
    case LayoutKind::CUnion: return "CUnion";
  }
  return std::nullopt;
}

/// Platforms that agree on a struct may still differ on its box. The pointer size usually decides, and is shorter to
/// name than the platforms: "boxed 24 (64-bit) or 16 (32-bit)".
std::string describeBoxes(const TypeEntry& entry, const LayoutGroup& group) {
  std::map<Bytes, std::vector<Platform>, std::greater<>> bySize;
  for (const TypeLayout* layout : entry.layouts) {
    if (layout->heap && std::ranges::count(group.platforms, layout->platform) > 0) {
      bySize[layout->heap->total].push_back(layout->platform);
    }
  }
  if (bySize.size() == 1) return "boxed " + withThousands(bySize.begin()->first);
  std::vector<std::string> parts;
  for (const auto& [size, platforms] : bySize) {
    const Bytes width = infoOf(platforms.front().target).pointerSize;
    const auto hasWidth = [&](Platform platform) { return infoOf(platform.target).pointerSize == width; };
    const bool isAllOfThatWidth = std::ranges::all_of(platforms, hasWidth) &&
                                  std::ranges::count_if(group.platforms, hasWidth) == std::ssize(platforms);
    parts.push_back(fmt::format("{} ({})", withThousands(size),
                                isAllOfThatWidth ? fmt::format("{}-bit", width * 8) : describePlatforms(platforms)));
  }
  return fmt::format("boxed {}", fmt::join(parts, " or "));
}

/// A field that changes its size moves the later ones, so fields that move are named only where none changes size.
/// `otherwise` is the answer where the fields and the size all agree.
std::string describeFields(const Layout& a, const Layout& b, std::string_view otherwise = "alignment") {
  const auto fieldName = [](const FieldLayout& field) { return sourceNameOfField(field.decl->name); };
  if (!std::ranges::equal(a.fields, b.fields, {}, fieldName, fieldName)) return "which fields it has";
  constexpr std::size_t kMostNames = 4;
  std::vector<std::string> resized;
  std::vector<std::string> moved;
  for (std::size_t i = 0; i < a.fields.size(); ++i) {
    if (a.fields[i].size != b.fields[i].size) resized.emplace_back(fieldName(a.fields[i]));
    if (a.fields[i].offset != b.fields[i].offset) moved.emplace_back(fieldName(a.fields[i]));
  }
  if (!resized.empty()) return "the size of " + listFirst(resized, kMostNames);
  if (!moved.empty()) return "the offset of " + listFirst(moved, kMostNames);
  return std::string(a.size != b.size ? "size" : otherwise);
}

}  // namespace

std::string_view keywordOf(const TypeLayout& type) {
  const TypeDecl* decl = type.type->decl;
  if (decl == nullptr || type.shape == Shape::String) return nameOf(type.shape);
  return decl->isRefStruct ? "ref struct" : nameOf(decl->kind);
}

std::string titleOf(const TypeEntry& entry) {
  return entry.program.empty() ? entry.title : entry.title + " in " + entry.program;
}

std::string_view describe(LayoutError::Kind kind) {
  return kind == LayoutError::Kind::LoadFailure ? "fails to load" : "unresolved";
}

std::string describeCause(const LayoutError& error) {
  return error.leastSize ? fmt::format("{} (at least {})", error.message, counted(*error.leastSize, "byte"))
                         : error.message;
}

std::string summarize(const Layout& layout) {
  return fmt::format("{}, align {}", counted(layout.size, "byte"), layout.alignment);
}

SourceLocation locationOf(const TypeEntry& entry) {
  const TypeDecl* decl = entry.layouts.front()->type->decl;
  return decl == nullptr ? SourceLocation{} : decl->location;
}

std::vector<LayoutGroup> groupsToShow(const TypeEntry& entry) {
  return groupEqualLayouts(entry, entry.layouts.front()->isValueType() ? HeapSizes::Ignore : HeapSizes::Compare);
}

std::string summarize(const TypeEntry& entry, const LayoutGroup& group) {
  const TypeLayout& type = *group.layout;
  const Layout& layout = *type.managed;
  std::string text = counted(type.leadingSize(), "byte");
  if (type.isValueType()) {
    text += fmt::format(", align {}", layout.alignment);
  } else if (type.heap) {
    text += fmt::format(" on the heap, {} of them data", withThousands(type.heap->data));
  }
  if (type.shape == Shape::Array || type.shape == Shape::String) return text;

  text += fmt::format(", {}", EnumTable<LayoutKind, spellingOf>::rowOf(layout.algorithm));
  if (type.definition != nullptr && type.definition->pack > 0 && layout.algorithm != LayoutKind::Auto) {
    text += fmt::format(", Pack {}", type.definition->pack);
  }
  const Bytes padding = paddingOf(type, layout);
  text += padding == 0 ? "; no padding" : fmt::format("; {} of padding", counted(padding, "byte"));
  if (!type.isValueType()) text += " in the data";
  if (type.isValueType() && type.heap) text += "; " + describeBoxes(entry, group);
  if (!type.notBlittable) text += "; blittable";
  return text;
}

std::vector<std::string> remarksOn(const TypeLayout& type) {
  std::vector<std::string> remarks;
  if (type.definition == nullptr || type.shape == Shape::String) return remarks;
  if (type.reordered) remarks.push_back("Sequential is ignored: " + toString(*type.reordered));
  // An ordinary class is not meant for native code, and saying so of each would be noise.
  if (type.shape == Shape::Struct || type.definition->layout != LayoutKind::Auto) {
    if (type.notBlittable) remarks.push_back("not blittable: " + toString(*type.notBlittable));
    if (type.notMarshalable) remarks.push_back("no marshaled layout: " + toString(*type.notMarshalable));
    if (type.marshaledUnknown) remarks.push_back("marshaled layout unknown: " + toString(*type.marshaledUnknown));
  }
  if (!type.definition->staticFields.empty()) {
    remarks.push_back(counted(std::ssize(type.definition->staticFields), "static field") + " stored elsewhere");
  }
  return remarks;
}

bool marshalsDifferently(const TypeLayout& type) {
  return type.marshaled && !sameLayout(*type.managed, *type.marshaled);
}

std::string describeDifference(const TypeLayout& first, const TypeLayout& other) {
  if (first.error || other.error) return "whether it can be laid out";
  if (!sameLayout(*first.managed, *other.managed)) {
    // An object is aligned as a pointer is, and what the picture shows of that is its header.
    return describeFields(*first.managed, *other.managed, first.isValueType() ? "alignment" : "the size of the header");
  }
  if (first.marshaled.has_value() != other.marshaled.has_value()) return "whether it can be marshaled";
  if (first.marshaled && !sameLayout(*first.marshaled, *other.marshaled)) {
    return describeFields(*first.marshaled, *other.marshaled) + " when marshaled";
  }
  return sameLayout(first, other) ? "heap size" : "the inside of a nested struct";
}

std::string summarize(const Snapshot& snapshot) {
  const auto laidOut = std::ranges::count_if(snapshot.types(), [](const TypeEntry& entry) {
    return std::ranges::none_of(entry.layouts, [](const TypeLayout* layout) { return layout->error.has_value(); });
  });
  return fmt::format("Laid out {} of {}.", withThousands(laidOut), counted(std::ssize(snapshot.types()), "type"));
}

}  // namespace clrlayout::report
