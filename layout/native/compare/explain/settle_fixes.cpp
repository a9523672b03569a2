// A comparison sees one target, but its fix changes a declaration that all targets share. So each remedy is held to the
// other comparisons of its pair. A new type is chosen again, from what the C field is on every target. Any other change
// stands if each target asks for it too, or would not notice it.
//
//     int n for `unsigned long n`           becomes CULong, and not the ulong that linux-x64 alone suggests
//     Pack = 4, asked for by win-x64        stands if it moves nothing on win-x86
//     removing a field that only Linux lacks    is for a declaration of its own

#include "layout/native/compare/explain/settle_fixes.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "layout/model/layouts/nested_walk.h"
#include "layout/model/type_name.h"
#include "layout/native/compare/comparer.h"
#include "layout/native/compare/explain/declarations.h"
#include "layout/native/compare/explain/single_declaration.h"
#include "layout/native/compare/explain/wording.h"
#include "layout/native/compare/field_names.h"
#include "layout/native/compare/members.h"

namespace clrlayout::native {

/// Finds the C# type that a fix should name for a C struct.
class StructNames {
 public:
  StructNames(std::span<const Comparison> comparisons, const Snapshot& snapshot) : snapshot_(snapshot) {
    for (const Comparison& each : comparisons) {
      if (each.verdict == Verdict::Skipped || layoutIn(*each.type, each.view)->fields.empty()) continue;
      // A type that merely passes for the record, as a FILETIME does for a LARGE_INTEGER, is no good advice.
      if (plainName(shortName(*each.type->type)) == plainName(each.record->name)) {
        paired_[each.record] = each.type;
      } else if (each.assumptions.empty()) {
        paired_.try_emplace(each.record, each.type);
      }
    }
  }

  /// Takes the type that was compared with the record, or else one that has its field names and matches it exactly.
  std::string find(const Record& record, Platform platform, LayoutView view) {
    if (const auto known = paired_.find(&record); known != paired_.end()) return shortName(*known->second->type);
    if (!byFieldNames_) indexFieldNames();
    std::vector<std::string> names;
    names.reserve(record.fields.size());
    for (const CField& field : record.fields) names.push_back(plainFieldName(field.name));
    const auto entry = byFieldNames_->find(names);
    if (entry == byFieldNames_->end() || !record.isComplete || record.depth > 0) return {};
    for (const TypeLayout* type : entry->second->layouts) {
      if (type->platform != platform || !whyNoLayout(*type, view).empty()) continue;
      const Comparison& found = comparer_.compare(*type, view, record).comparison;
      if (found.verdict == Verdict::Match && found.assumptions.empty()) return shortName(*type->type);
    }
    return {};
  }

 private:
  void indexFieldNames() {
    byFieldNames_.emplace();
    for (const TypeEntry& entry : snapshot_.types()) {
      const TypeLayout& type = *entry.layouts.front();
      if (type.shape != Shape::Struct || !type.managed) continue;
      std::vector<std::string> names;
      for (const FieldLayout& field : type.managed->fields)
        names.push_back(plainFieldName(sourceNameOfField(field.decl->name)));
      byFieldNames_->try_emplace(std::move(names), &entry);
    }
  }

  const Snapshot& snapshot_;
  std::unordered_map<const Record*, const TypeLayout*> paired_;
  std::optional<std::map<std::vector<std::string>, const TypeEntry*>> byFieldNames_;
  Comparer comparer_;
};

namespace {

std::string_view declaredNameOf(const FieldLayout* field) {
  return field != nullptr ? field->decl->name : std::string_view();
}

/// What a remedy changes, in terms that are the same on every target: its kind, its type and its field.
using RemedyKey = std::tuple<Remedy::Kind, std::string, std::string_view, std::vector<std::string>>;

RemedyKey remedyKeyOf(const Remedy& remedy) {
  using Kind = Remedy::Kind;
  const bool adds = remedy.kind == Kind::Add || remedy.kind == Kind::AddRest;
  if (adds) return {Kind::Add, reflectionName(*remedy.type->type), "", remedy.nativePath};
  return {remedy.kind == Kind::Waive ? Kind::Remove : remedy.kind,
          reflectionName(*remedy.type->type),
          declaredNameOf(remedy.field),
          {}};
}

/// Tells whether a type would be laid out as it is with another Pack.
bool isUnmovedByPack(const TypeLayout& type, LayoutView view, Bytes pack) {
  const Layout& layout = *layoutIn(type, view);
  Bytes end = 0;
  Bytes largest = 1;
  for (const Member& member : membersOf(type, view)) {
    const Bytes natural =
        std::max<Bytes>(member.nested != nullptr ? layoutIn(*member.nested, view)->alignment : member.elementSize, 1);
    const Bytes alignment = pack != 0 ? std::min(natural, pack) : natural;
    if (layout.algorithm != LayoutKind::Explicit && roundUp(end, alignment) != member.offset) return false;
    end = std::max(end, member.end());
    largest = std::max(largest, alignment);
  }
  return type.definition->size > 0 || roundUp(end, largest) == layout.size;
}

/// One comparison of a pair, as the remedies of the others need to see it.
class TargetView {
 public:
  explicit TargetView(const Comparison& comparison) : comparison_(&comparison) {
    for (const Difference& difference : comparison.differences) {
      if (difference.remedy.kind != Remedy::Kind::None)
        remedies_.try_emplace(remedyKeyOf(difference.remedy), &difference.remedy);
    }
  }

  Target target() const { return comparison_->type->platform.target; }

  const CField* findField(const std::vector<std::string>& path) {
    const Record* record = comparison_->record;
    const CField* field = nullptr;
    for (const std::string& name : path) {
      if (record == nullptr) return nullptr;
      const auto [fields, isNew] = fields_.try_emplace(record);
      for (const PlacedField& each : isNew ? namedFieldsOf(*record) : std::vector<PlacedField>())
        fields->second.try_emplace(each.field->name, each.field);
      const auto found = fields->second.find(name);
      if (found == fields->second.end()) return nullptr;
      field = found->second;
      record = field->type->record;
    }
    return field;
  }

  /// Tells whether this target wants the change too, or is not affected by it. The new type of a field is left aside.
  bool tolerates(const Remedy& remedy) {
    using Kind = Remedy::Kind;
    if (const auto same = remedies_.find(remedyKeyOf(remedy)); same != remedies_.end()) {
      return same->second->number == remedy.number &&
             std::ranges::equal(same->second->others, remedy.others, {}, declaredNameOf, declaredNameOf);
    }
    const TypeLayout* type = findType(*remedy.type);
    if (type == nullptr) return true;
    switch (remedy.kind) {
      case Kind::Retype: return remedy.others.empty();
      case Kind::SetPack: return isUnmovedByPack(*type, comparison_->view, remedy.number);
      case Kind::SetSize: return layoutIn(*type, comparison_->view)->size == remedy.number;
      case Kind::SetOffset:
      case Kind::PadBefore: return hasRoomFor(remedy, *type);
      case Kind::Add:
      case Kind::AddRest:
      case Kind::Remove:
      case Kind::Move:
      case Kind::Swap: return false;
      default: return true;
    }
  }

 private:
  const TypeLayout* findType(const TypeLayout& elsewhere) {
    if (types_.empty()) {
      for (const TypeLayout* type : NestedWalk(comparison_->view).collect({&comparison_->type, 1})) {
        if (layoutIn(*type, comparison_->view) != nullptr) types_.emplace(reflectionName(*type->type), type);
      }
    }
    const auto found = types_.find(reflectionName(*elsewhere.type));
    return found != types_.end() ? found->second : nullptr;
  }

  /// An explicit offset is the same on all targets, so one that must change here was right there. Padding is harmless
  /// where the runtime leaves as much.
  bool hasRoomFor(const Remedy& remedy, const TypeLayout& type) const {
    const std::vector<FieldLayout>& fields = layoutIn(type, comparison_->view)->fields;
    const auto index = static_cast<std::size_t>(remedy.field - layoutIn(*remedy.type, remedy.view)->fields.data());
    if (index >= fields.size() || fields[index].decl->name != remedy.field->decl->name) return false;
    if (remedy.kind == Remedy::Kind::SetOffset) return fields[index].offset == remedy.number;
    return index > 0 && fields[index].offset - fields[index - 1].offset - fields[index - 1].size >= remedy.number;
  }

  const Comparison* comparison_;
  std::map<RemedyKey, const Remedy*> remedies_;
  std::unordered_map<const Record*, std::unordered_map<std::string_view, const CField*>> fields_;
  std::unordered_map<std::string, const TypeLayout*> types_;
};

/// What the C# of one pair may use, and the name of what keeps it from using CLong, if anything does.
struct PairLevel {
  CSharpLevel level{INT32_MAX};
  std::string_view withoutCLong;

  void lowerTo(CSharpLevel other, std::string_view name) {
    level.lowerTo(other);
    if (!other.hasCLong() && withoutCLong.empty()) withoutCLong = name;
  }
};

/// Lists the enums that are right for some C field, and must therefore keep their underlying types.
std::unordered_set<const TypeRef*> findEnumsInUse(std::span<const Comparison> comparisons) {
  std::unordered_set<const TypeRef*> enums;
  for (const Comparison& each : comparisons) {
    if (each.verdict == Verdict::Skipped) continue;
    std::unordered_set<const FieldLayout*> wrong;
    for (const Difference& difference : each.differences) wrong.insert(difference.field);
    for (const FieldLayout& field : layoutIn(*each.type, each.view)->fields) {
      const TypeDecl* decl = field.type->decl;
      if (decl != nullptr && decl->kind == TypeKind::Enum && !wrong.contains(&field)) enums.insert(field.type);
    }
  }
  return enums;
}

}  // namespace

class FixSettler::Work {
 public:
  Work(std::span<const Comparison> comparisons, const Snapshot& snapshot)
      : structNames_(comparisons, snapshot), enumsInUse_(findEnumsInUse(comparisons)) {
    for (const ProgramView& program : snapshot.programs()) {
      for (const Module* module : program.modules) {
        if (program.oldestDotNet) oldestDotNets_.emplace(module, *program.oldestDotNet);
      }
    }
  }

  void settle(std::span<Comparison> pair) {
    if (std::ranges::count(pair, Verdict::Mismatch, &Comparison::verdict) == 0) return;
    auto [targets, allowed] = viewsOf(pair);
    const std::string reason = whyNoSingleDeclaration(pair, allowed.withoutCLong);
    for (Comparison& each : pair) {
      if (each.verdict != Verdict::Mismatch) continue;
      if (!reason.empty()) each.noSingleDeclaration = wordNoSingleDeclaration(reason);
      for (Difference& difference : each.differences) {
        if (difference.remedy.kind == Remedy::Kind::None) continue;
        settle(difference.remedy, targets, allowed.level);
        difference.fix = wordRemedy(difference.remedy, *each.type);
      }
    }
  }

  std::vector<Remedy> restAfter(const Remedy& first, const Comparison& own, std::span<const Comparison> pair) {
    auto [targets, allowed] = viewsOf(pair);
    std::vector<std::string> path = first.nativePath;
    if (path.empty()) return {};
    path.pop_back();
    const CField* outer = TargetView(own).findField(path);
    const Record* record = outer != nullptr ? outer->type->record : own.record;
    if (record == nullptr) return {};
    const std::vector<PlacedField> fields = namedFieldsOf(*record);
    auto next = std::ranges::find(fields, first.nativeField, &PlacedField::field);
    const auto isPlain = [](const PlacedField& each) {
      return !each.isInUnion && each.field->bitWidth == 0 && each.field->size > 0;
    };
    std::vector<Remedy> rest;
    if (next == fields.end() || !isPlain(*next)) return rest;
    for (++next; next != fields.end() && isPlain(*next); ++next) {
      Remedy& remedy = rest.emplace_back(first);
      remedy.nativeField = next->field;
      remedy.name = remedy.nativePath.back() = next->field->name;
      remedy.declaration = {};
      settle(remedy, targets, allowed.level);
    }
    return rest;
  }

 private:
  std::pair<std::vector<TargetView>, PairLevel> viewsOf(std::span<const Comparison> pair) const {
    std::vector<TargetView> targets;
    PairLevel allowed;
    for (const Comparison& each : pair) {
      if (each.verdict != Verdict::Skipped && each.record->isComplete) targets.emplace_back(each);
      allowed.lowerTo(csharpLevelOf(each.type->platform.runtime), nameOf(each.type->platform.runtime));
      const TypeDecl* decl = each.type->type->decl;
      if (const auto oldest = oldestDotNets_.find(decl != nullptr ? decl->module : nullptr);
          oldest != oldestDotNets_.end()) {
        allowed.lowerTo({oldest->second, oldest->second > 0}, "one of the project's frameworks");
      }
    }
    return {std::move(targets), allowed};
  }

  void settle(Remedy& remedy, std::vector<TargetView>& targets, CSharpLevel level) {
    using Kind = Remedy::Kind;
    if (remedy.kind == Kind::Waive) return;
    remedy.breaksOtherTargets = !std::ranges::all_of(targets, [&](TargetView& each) { return each.tolerates(remedy); });
    if (remedy.kind != Kind::Retype && remedy.kind != Kind::Add && remedy.kind != Kind::AddRest) return;
    remedy.mayChangeEnum = remedy.field == nullptr || !enumsInUse_.contains(remedy.field->type);
    const CType& own = *remedy.nativeField->type;
    const Platform platform = remedy.type->platform;
    std::vector<CTypeOnTarget> natives{{&own, platform.target}};
    for (TargetView& each : targets) {
      const CField* field = each.findField(remedy.nativePath);
      if (field != nullptr) natives.push_back({field->type, each.target()});
      remedy.breaksOtherTargets |= field == nullptr && targets.size() > 1;
    }
    const std::string structName = own.record != nullptr ? structNames_.find(*own.record, platform, remedy.view) : "";
    std::optional<Declaration> made = declarationFor(remedy, natives, level, structName);
    remedy.breaksOtherTargets |= !made;
    if (!made) made = declarationFor(remedy, std::span(natives).first(1), level, structName);
    if (made) remedy.declaration = *made;
  }

  StructNames structNames_;
  std::unordered_set<const TypeRef*> enumsInUse_;
  std::unordered_map<const Module*, int> oldestDotNets_;
};

FixSettler::FixSettler(std::span<const Comparison> comparisons, const Snapshot& snapshot)
    : work_(std::make_unique<Work>(comparisons, snapshot)) {}

FixSettler::~FixSettler() = default;

void FixSettler::settle(std::span<Comparison> pair) {
  work_->settle(pair);
}

std::vector<Remedy> FixSettler::restAfter(const Remedy& first, const Comparison& own,
                                          std::span<const Comparison> pair) {
  return work_->restAfter(first, own, pair);
}

void settleFixes(std::span<Comparison> comparisons, const Snapshot& snapshot) {
  FixSettler settler(comparisons, snapshot);
  for (const std::span<Comparison> pair : splitByPair(comparisons)) settler.settle(pair);
}

}  // namespace clrlayout::native
