// Recording starts from the pinned types and follows their fields. For `struct Frame { Pair<Kind> kinds; Guid id; }`
// it gives Frame, the nested struct Pair<Kind>, and the values of the enum Kind. Guid gets no entry, since the private
// fields of the framework are not the user's to review.

#include "layout/baseline/recorder.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "layout/baseline/callers.h"
#include "layout/baseline/field_types.h"
#include "layout/baseline/safe_arrays.h"
#include "layout/model/layouts/nested_walk.h"
#include "layout/model/type_name.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"

namespace clrlayout::baseline {
namespace {

bool isFixedBuffer(const TypeLayout& type) {
  return type.type->decl != nullptr && type.type->decl->fixedBufferLength > 0;
}

/// A generic type of the framework does get an entry, because its arguments may be the user's.
bool deservesOwnRecord(const TypeLayout& nested) {
  const TypeDecl* decl = nested.type->decl;
  return decl != nullptr && !isFixedBuffer(nested) && (!decl->assembly->isFramework || decl->isGeneric());
}

bool holdsTypesInline(const TypeLayout& type) {
  const auto hasNested = [](const Layout* layout) {
    return layout != nullptr &&
           std::ranges::any_of(layout->fields, [](const FieldLayout& field) { return field.nested != nullptr; });
  };
  return hasNested(layoutIn(type, LayoutView::Managed)) || hasNested(layoutIn(type, LayoutView::Marshaled));
}

TypeOnPlatform recordEnum(const TypeDecl& decl) {
  const TypeDefinition& definition = decl.definition();
  if (definition.problem || definition.fields.empty()) return {.error = LayoutError::Kind::Unresolved};
  const TypeRef& underlying = *definition.fields.front().type;
  const bool isUnsigned = underlying.is(Primitive::ULong);

  std::vector<ConstantDecl> constants = decl.module->constantsOf(decl);
  std::ranges::stable_sort(constants, {}, [&](const ConstantDecl& constant) {
    const std::int64_t value = constant.value.value_or(ConstantValue{}).value;
    return std::tuple(!constant.value, isUnsigned && value < 0, value, std::string_view(constant.name));
  });
  EnumValues values{.underlyingType = shortName(underlying)};
  // Code that does not compile can declare a name twice, and the file could not hold that.
  std::unordered_set<std::string_view> names;
  for (const ConstantDecl& constant : constants) {
    if (!names.insert(constant.name).second) continue;
    EnumMember& member = values.members.emplace_back(EnumMember{.name = constant.name, .location = constant.location});
    if (!constant.value) continue;
    const std::int64_t value = constant.value->value;
    member.value = isUnsigned ? std::to_string(static_cast<std::uint64_t>(value)) : std::to_string(value);
  }
  return {.values = std::move(values)};
}

/// Only a reference leaves the marshaler a choice at one size. The exception is a fixed buffer, which keeps its size
/// although its first element is converted, as an ANSI `char` is.
void recordMarshaling(FieldFacts& facts, const FieldLayout& field) {
  if (field.category == FieldCategory::Reference) {
    facts.marshaledAs = field.marshaledAs;
    facts.elementMarshaledAs = field.elementMarshaledAs;
  } else if (field.nested != nullptr && isFixedBuffer(*field.nested) && field.nested->nativeLayout() != nullptr) {
    const FieldLayout& first = field.nested->nativeLayout()->fields.front();
    if (first.size != field.nested->managed->fields.front().size) facts.elementMarshaledAs = first.marshaledAs;
  }
}

/// Answers `Baseline::codeDeclares`. Few comparisons ask, so the names are gathered on the first question.
std::function<bool(const std::string&)> declarationsOf(const Snapshot& snapshot) {
  using Names = std::unordered_set<std::string_view>;
  return [&snapshot, names = std::make_shared<std::optional<Names>>()](const std::string& name) {
    if (*names) return (*names)->contains(name);
    std::set<Module*> modules;
    for (const ProgramView& view : snapshot.programs()) {
      for (Module* module : view.modules) {
        modules.insert(module);
        modules.insert(module->references().begin(), module->references().end());
        modules.erase(module->framework());
      }
    }
    Names& all = names->emplace();
    for (Module* module : modules) {
      for (const TypeDecl* decl : module->types()) all.insert(decl->fullName);
    }
    return all.contains(name);
  };
}

class Recorder {
 public:
  explicit Recorder(const Snapshot& snapshot) : callers_(snapshot) {
    for (const ProgramView& view : snapshot.programs()) {
      for (const Module* module : view.modules) programOfModule_.try_emplace(module, stemOf(view.path));
    }
    for (const project::Program& program : snapshot.projects().programs) {
      for (const project::Build& build : program.builds)
        jsonFiles_.insert(build.jsonFiles.begin(), build.jsonFiles.end());
    }
    baseline_.platforms = snapshot.platforms();
    baseline_.codeDeclares = declarationsOf(snapshot);
  }

  Baseline run(std::span<const TypeEntry> types) {
    for (const TypeEntry& entry : types) pinnedNames_.insert(entry.title);
    for (const TypeEntry& entry : types) addPinned(entry);
    addTypesInside();
    for (auto& [name, byAssembly] : nested_) addNestedRecords(std::move(byAssembly));
    baseline_.fieldTypes = fieldTypes_.takeEntries();
    baseline_.sort();
    return std::move(baseline_);
  }

 private:
  using ByAssembly = std::map<std::string_view, RecordedType>;

  void addPinned(const TypeEntry& entry) {
    const TypeLayout& first = *entry.layouts.front();
    RecordedType type{.name = entry.title,
                      .program = std::string(stemOf(entry.program)),
                      .shape = first.shape,
                      .role = RecordedType::Role::Named};
    if (const TypeDecl* decl = first.type->decl) {
      type.location = decl->location;
      if (const auto program = programOfModule_.find(decl->module); program != programOfModule_.end()) {
        type.declaringProgram = program->second;
        if (!decl->isGeneric() && (decl->kind == TypeKind::Struct || decl->kind == TypeKind::Class)) {
          type.role = RecordedType::Role::Listed;
        }
      }
    }
    for (const TypeLayout* layout : entry.layouts) {
      addOnce(baseline_.platforms, layout->platform);
      type.add(layout->platform, record(*layout));
      if (holdsTypesInline(*layout)) pending_.push_back(layout);
    }
    baseline_.types.push_back(std::move(type));
  }

  /// A type that one view reaches can hold further types in the other, so each is walked in both.
  void addTypesInside() {
    const NestedWalk::Visitor visitor = [&](const TypeLayout& type, FieldPath path) {
      if (path.empty()) return NestedWalk::Next::Descend;
      if (!deservesOwnRecord(type)) return NestedWalk::Next::SkipInside;
      if (recorded_.insert(&type).second) {
        pending_.push_back(&type);
        if (RecordedType* entry = nestedEntryFor(*type.type, type.shape, type.platform)) {
          entry->add(type.platform, record(type));
        }
      }
      return NestedWalk::Next::Descend;
    };
    NestedWalk managed(LayoutView::Managed);
    NestedWalk marshaled(LayoutView::Marshaled);
    while (!pending_.empty()) {
      const TypeLayout& next = *pending_.back();
      pending_.pop_back();
      managed.visit(next, visitor);
      marshaled.visit(next, visitor);
    }
  }

  /// Gives null if the type is pinned in its own right, or is recorded for this platform already.
  RecordedType* nestedEntryFor(const TypeRef& type, Shape shape, Platform platform) {
    const std::string& name = fieldTypes_.use(type).name;
    if (pinnedNames_.contains(name)) return nullptr;
    const TypeDecl& decl = *type.decl;
    RecordedType& entry = nested_[name][decl.assembly->name];
    if (entry.name.empty()) {
      entry = {.name = name,
               .shape = shape,
               .role = RecordedType::Role::Nested,
               .location = decl.location,
               .declaringProgram = decl.assembly->name};
    }
    return entry.on(platform) == nullptr ? &entry : nullptr;
  }

  /// Types of one name from several assemblies share an entry, unless two of them meet on a platform. A polyfill that
  /// stands in for a framework type on old runtimes does not.
  void addNestedRecords(ByAssembly byAssembly) {
    std::vector<Platform> taken;
    bool meet = false;
    for (const auto& [assembly, type] : byAssembly) {
      for (const Platform platform : type.platforms()) {
        meet |= contains(taken, platform);
        taken.push_back(platform);
      }
    }
    const std::size_t first = baseline_.types.size();
    for (auto& [assembly, type] : byAssembly) {
      if (meet) type.program = assembly;
      if (meet || baseline_.types.size() == first) {
        baseline_.types.push_back(std::move(type));
        continue;
      }
      for (const Platform platform : type.platforms()) baseline_.types.back().add(platform, *type.on(platform));
    }
  }

  TypeOnPlatform record(const TypeLayout& type) {
    if (type.error) return {.error = type.error->kind};
    TypeOnPlatform result{.managed = recordLayout(*type.managed, LayoutView::Managed, type.platform),
                          .heapSize = type.isValueType() ? 0 : type.leadingSize(),
                          .isMarshaledUnknown = type.marshaledUnknown.has_value()};
    // A generic struct is marshaled only as a field.
    if (type.marshaled || (type.marshaledAsField && !type.type->arguments.empty())) {
      result.marshaled = recordLayout(*type.nativeLayout(), LayoutView::Marshaled, type.platform);
    }
    callers_.record(type, result);
    if (type.shape == Shape::Enum && !type.type->decl->assembly->isFramework && !isInJson(type.type->decl->location)) {
      result.values = valuesOf(*type.type->decl).values;
    }
    for (const TypeLayout* base = type.base; base != nullptr; base = base->base) {
      if (base->definition == nullptr || base->definition->fields.empty()) continue;
      result.bases.push_back(mention(fieldTypes_.use(*base->type), type.platform));
    }
    return result;
  }

  RecordedLayout recordLayout(const Layout& layout, LayoutView view, Platform platform) {
    RecordedLayout result{.size = layout.size, .alignment = layout.alignment, .length = layout.repeat};
    result.fields.reserve(layout.fields.size());
    for (const FieldLayout& field : layout.fields) {
      const FieldTypeTable::Use& type = fieldTypes_.use(*field.type);
      RecordedField& next = result.fields.emplace_back(
          RecordedField{field.decl->name, mention(type, platform), field.offset, field.size, field.decl->location, {}});
      next.facts.tupleNames = field.decl->tupleElementNames;
      next.facts.lacksTupleNames = type.mentionsTuple && isInJson(field.decl->location);
      if (view == LayoutView::Managed) continue;
      recordMarshaling(next.facts, field);
      if (next.facts.marshaledAs == UnmanagedType::FunctionPtr) {
        next.facts.callback = mention(fieldTypes_.callbackOf(*field.type), platform);
      }
      if (next.facts.marshaledAs == UnmanagedType::SafeArray && !isInJson(field.decl->location)) {
        next.facts.safeArraySubType = spellSafeArraySubType(*field.type, field.decl->marshalAs);
      }
      if (field.type->is(Primitive::String) && field.elementCount > 1) {
        next.type = fmt::format("fixed char[{}]", field.elementCount);
      }
    }
    result.sortFields();
    return result;
  }

  /// Records the enums in a type that a field mentions, and gives the type's name.
  const std::string& mention(const FieldTypeTable::Use& use, Platform platform) {
    for (const TypeRef* type : use.enums) {
      std::vector<Platform>& done = enumPlatforms_[type];
      if (contains(done, platform)) continue;
      done.push_back(platform);
      if (isInJson(type->decl->location)) continue;
      if (RecordedType* entry = nestedEntryFor(*type, Shape::Enum, platform))
        entry->add(platform, valuesOf(*type->decl));
    }
    return use.name;
  }

  /// JSON declarations have no enum members, tuple names or SafeArraySubType. That must not look as if the C# had lost
  /// them.
  bool isInJson(SourceLocation place) const { return place.file != nullptr && jsonFiles_.contains(place.file->path); }

  const TypeOnPlatform& valuesOf(const TypeDecl& decl) {
    const auto [known, isNew] = enums_.try_emplace(&decl);
    if (isNew) known->second = recordEnum(decl);
    return known->second;
  }

  Baseline baseline_;
  FieldTypeTable fieldTypes_;
  CallerTable callers_;
  /// Only the modules of the reported programs are here.
  std::unordered_map<const Module*, std::string> programOfModule_;
  std::set<std::string_view> jsonFiles_;
  std::unordered_set<std::string_view> pinnedNames_;
  std::unordered_map<std::string_view, ByAssembly> nested_;
  std::unordered_map<const TypeDecl*, TypeOnPlatform> enums_;
  /// The platforms on which each enum has been mentioned.
  std::unordered_map<const TypeRef*, std::vector<Platform>> enumPlatforms_;
  /// The nested types that a walk has reached.
  std::unordered_set<const TypeLayout*> recorded_;
  /// These are recorded, but the types inside them may not be yet.
  std::vector<const TypeLayout*> pending_;
};

}  // namespace

Baseline recordLayouts(const Snapshot& snapshot, std::span<const TypeEntry> types) {
  return Recorder(snapshot).run(types);
}

}  // namespace clrlayout::baseline
