#include "layout/baseline/recorder.h"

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
    for (const ProgramView& view : snapshot.programs()) {
      for (const Module* module : view.modules) own_.try_emplace(module, stemOf(view.path));
    }
    recorded_.platforms = snapshot.platforms();
  }

  void add(const TypeEntry& entry) {
    const TypeLayout& first = *entry.layouts.front();
    const TypeDecl* decl = first.type->decl;
    const bool isListed = decl != nullptr && own_.contains(decl->module) && !decl->isGeneric() &&
                          (decl->kind == TypeKind::Struct || decl->kind == TypeKind::Class);
    RecordedType& type = begin(entry.title, first, isListed ? RecordedType::Role::Listed : RecordedType::Role::Named);
    type.program = stemOf(entry.program);
    if (decl != nullptr && own_.contains(decl->module)) type.declaringProgram = own_.at(decl->module);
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
    type.add(layout.platform, record(layout));
  }

  TypeOnPlatform record(const TypeLayout& type) {
    if (type.error) return {.error = type.error->kind};
    TypeOnPlatform recorded{.managed = copy(*type.managed), .heapSize = type.isValueType() ? 0 : type.leadingSize()};
    recorded.isMarshaledUnknown = type.marshaledUnknown.has_value();
    // A generic struct is marshaled only as a field.
    if (type.marshaled || (type.marshaledAsField && !type.type->arguments.empty())) {
      recorded.marshaled = copy(*type.nativeLayout());
    }
    return recorded;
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
    result.sortFields();
    return result;
  }

  const std::string& spelling(const TypeRef* type) {
    const auto [entry, isNew] = spellings_.try_emplace(type);
    if (isNew) entry->second = spellFieldType(*type);
    return entry->second;
  }

  Baseline recorded_;
  std::unordered_map<const Module*, std::string> own_;
  std::unordered_map<std::string, std::size_t> indexByName_;
  std::unordered_map<const TypeRef*, std::string> spellings_;
  std::unordered_set<const TypeLayout*> seen_;
  std::vector<const TypeLayout*> pending_;
};

}  // namespace

Baseline recordLayouts(const Snapshot& snapshot, std::span<const TypeEntry> types) {
  Recorder recorder(snapshot);
  for (const TypeEntry& entry : types) recorder.add(entry);
  return recorder.finish();
}

}  // namespace clrlayout::baseline
