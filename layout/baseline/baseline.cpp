#include "layout/baseline/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "layout/model/type_name.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::baseline {
namespace {

std::string spellFieldType(const TypeRef& type) {
  if (type.kind == TypeRef::Kind::Array && type.number <= 1 && type.element().kind == TypeRef::Kind::Named) {
    return displayName(type.element()) + "[]";
  }
  if (type.kind != TypeRef::Kind::Named) return qualifiedName(type);
  const TypeDecl& decl = *type.decl;
  if (decl.fixedBufferLength == 0 || decl.definition().fields.empty()) return displayName(type);
  return fmt::format("fixed {}[{}]", shortName(*decl.definition().fields.front().type), decl.fixedBufferLength);
}

/// The private fields of Guid and its like are not the user's to review.
bool deservesOwnRecord(const TypeLayout& nested) {
  const TypeDecl* decl = nested.type->decl;
  return decl != nullptr && decl->fixedBufferLength == 0 && (!decl->assembly->isFramework || decl->isGeneric());
}

class Recorder {
 public:
  explicit Recorder(const Snapshot& snapshot) {
    for (const ProgramView& view : snapshot.programs()) own_.insert(view.modules.begin(), view.modules.end());
    recorded_.platforms = snapshot.platforms();
  }

  void add(const TypeEntry& entry) {
    const TypeLayout& first = *entry.layouts.front();
    const TypeDecl* decl = first.type->decl;
    const bool isListed = decl != nullptr && own_.contains(decl->module) && !decl->isGeneric() &&
                          (decl->kind == TypeKind::Struct || decl->kind == TypeKind::Class);
    RecordedType& type = begin(entry.title, first, isListed ? RecordedType::Role::Listed : RecordedType::Role::Named);
    type.program = stemOf(entry.program);
    for (const TypeLayout* layout : entry.layouts) addPlatform(type, *layout);
  }

  Baseline finish() {
    while (!pending_.empty()) {
      const TypeLayout& layout = *pending_.back();
      pending_.pop_back();
      const std::string& name = spelling(layout.type);
      if (!indexByName_.contains(name)) begin(name, layout, RecordedType::Role::Nested);
      RecordedType& type = recorded_.types[indexByName_[name]];
      if (type.role == RecordedType::Role::Nested && type.on(layout.platform) == nullptr) addPlatform(type, layout);
    }
    recorded_.sort();
    return std::move(recorded_);
  }

 private:
  RecordedType& begin(const std::string& name, const TypeLayout& layout, RecordedType::Role role) {
    indexByName_.try_emplace(name, recorded_.types.size());
    const TypeDecl* decl = layout.type->decl;
    const SourceLocation location = decl != nullptr ? decl->location : SourceLocation{};
    return recorded_.types.emplace_back(
        RecordedType{.name = name, .shape = layout.shape, .role = role, .location = location});
  }

  void addPlatform(RecordedType& type, const TypeLayout& layout) {
    addOnce(recorded_.platforms, layout.platform);
    type.add(layout.platform, pictureOf(layout));
  }

  Picture pictureOf(const TypeLayout& type) {
    if (type.error) return {.error = type.error->kind};
    Picture picture{.managed = copy(*type.managed), .heapSize = type.isValueType() ? 0 : type.leadingSize()};
    // A generic struct is marshaled only as a field.
    if (type.marshaled || (type.marshaledAsField && !type.type->arguments.empty())) {
      picture.marshaled = copy(*type.nativeLayout());
    }
    return picture;
  }

  RecordedLayout copy(const Layout& layout) {
    RecordedLayout result{layout.size, layout.alignment, {}};
    result.fields.reserve(layout.fields.size());
    for (const FieldLayout& field : layout.fields) {
      result.fields.push_back({field.decl->name, spelling(field.type), field.offset, field.size, field.decl->location});
      if (field.type->is(Primitive::String) && field.elementCount > 1) {
        result.fields.back().type = fmt::format("fixed char[{}]", field.elementCount);
      }
      const TypeLayout* nested = field.nested;
      if (nested != nullptr && deservesOwnRecord(*nested) && seen_.insert(nested).second) pending_.push_back(nested);
    }
    std::ranges::stable_sort(result.fields, {}, [](const RecordedField& f) { return std::tie(f.offset, f.name); });
    return result;
  }

  const std::string& spelling(const TypeRef* type) {
    const auto [entry, isNew] = spellings_.try_emplace(type);
    if (isNew) entry->second = spellFieldType(*type);
    return entry->second;
  }

  Baseline recorded_;
  std::unordered_set<const Module*> own_;
  std::unordered_map<std::string, std::size_t> indexByName_;
  std::unordered_map<const TypeRef*, std::string> spellings_;
  std::unordered_set<const TypeLayout*> seen_;
  std::vector<const TypeLayout*> pending_;
};

std::pair<Runtime, Target> orderOfPlatform(Platform platform) {
  return {platform.runtime, platform.target};
}

}  // namespace

const Variant* RecordedType::on(Platform platform) const {
  const auto found = std::ranges::find_if(variants, [&](const Variant& v) { return contains(v.platforms, platform); });
  return found == variants.end() ? nullptr : &*found;
}

void RecordedType::add(Platform platform, Picture picture) {
  auto same = std::ranges::find_if(variants, [&](const Picture& other) { return other == picture; });
  if (same == variants.end()) same = variants.insert(same, Variant{std::move(picture), {}});
  same->platforms.push_back(platform);
}

std::span<const RecordedType> Baseline::named(std::string_view name) const {
  return std::ranges::equal_range(types, name, {}, [](const RecordedType& t) { return std::string_view(t.name); });
}

std::span<const RecordedType> Baseline::typesOf(const RecordedField& field) const {
  const std::string_view name = field.type;
  return named(name.ends_with("[]") ? name.substr(0, name.size() - 2) : name);
}

void Baseline::sort() {
  std::ranges::sort(platforms, {}, orderOfPlatform);
  for (RecordedType& type : types) {
    for (Variant& variant : type.variants) std::ranges::sort(variant.platforms, {}, orderOfPlatform);
    std::ranges::sort(type.variants, {}, [](const Variant& v) { return orderOfPlatform(v.platforms.front()); });
  }
  std::ranges::stable_sort(types, {}, [](const RecordedType& type) { return std::tie(type.name, type.program); });
}

Baseline recordLayouts(const Snapshot& snapshot, std::span<const TypeEntry> types) {
  Recorder recorder(snapshot);
  for (const TypeEntry& entry : types) recorder.add(entry);
  return recorder.finish();
}

}  // namespace clrlayout::baseline
