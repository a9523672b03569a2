// A struct is planned in two steps. Each C field first becomes a member whose C# type suits all the platforms, and
// placement.cpp then looks for a layout that puts those members where C has them.
//
// The members of an anonymous struct or union become fields of the struct around it, if that can be placed. For
// `struct { void *p; union { int i; float f; }; }` it cannot: `i` and `f` need a FieldOffset, which would be 4 or 8. So
// the union becomes a struct of its own, which Sequential puts in either place.

#include "layout/native/export/cs/plan/struct_planner.h"

#include <fmt/format.h>

#include "layout/native/export/cs/plan/file_plan.h"
#include "layout/native/export/cs/plan/placement.h"
#include "layout/support/text.h"

namespace clrlayout::native::cs {
namespace {

using Records = std::vector<const Record*>;
using Fields = std::vector<const CField*>;
using Types = std::vector<const CType*>;

bool isAnonymous(const CField& field) {
  return field.name.empty() && field.type->record != nullptr;
}

/// The kernel's `__DECLARE_FLEX_ARRAY` puts a `struct { } __empty_name` before the array, only to satisfy C's grammar.
bool isPlaceholder(const CType* type) {
  return type->size() == 0 && !type->isArray && type->record != nullptr && type->record->name.empty() &&
         type->record->fields.empty();
}

std::vector<Bytes> sumOf(std::vector<Bytes> offsets, const std::vector<Bytes>& more) {
  std::ranges::transform(offsets, more, offsets.begin(), std::plus());
  return offsets;
}

/// Finds the first field that some of the records lack.
Obstacle differenceInFields(const Records& records) {
  for (const Record* record : records) {
    for (const CField& field : record->fields) {
      const auto presence = [&](const Record* other) -> std::string {
        return std::ranges::count(other->fields, field.name, &CField::name) > 0 ? "present" : "missing";
      };
      if (!field.name.empty() && !agree(records, presence))
        return {Obstacle::Kind::MissingField, field.name, eachOf(records, presence)};
    }
  }
  return {Obstacle::Kind::FieldOrder};
}

/// Tells whether no member of its enum sets the top bit of a bit-field, so that its sign makes no difference.
bool leavesTopBitClear(const CField* field) {
  const CScope* enumeration = field->type->enumeration;
  return enumeration != nullptr && !enumeration->members.empty() &&
         std::ranges::all_of(enumeration->members, [&](const CConstant* member) {
           return member->value && static_cast<std::uint64_t>(member->value->value) >> (field->bitWidth - 1) % 64 == 0;
         });
}

/// The runtime chooses registers by a struct's fields, so those must be C's, and it refuses the wide integers.
bool travelsAsInC(const StructPlan& layout) {
  for (std::size_t i = 0; i < layout.records.size(); ++i) {
    if (layout.records[i]->size == 0 || layout.alignments[i] != layout.records[i]->alignment) return false;
  }
  return std::ranges::all_of(layout.members, [](const MemberPlan& member) {
    if (member.kind == MemberPlan::Kind::Padding || member.kind == MemberPlan::Kind::Aligner) return false;
    if (member.fields.empty() || !member.takesRoom()) return true;
    const CType& type = *member.fields.front()->type;
    const Element& element = member.element;
    const StructPlan* inner = element.declared != nullptr ? element.declared->layout : element.nested;
    if (inner != nullptr) return inner->travelsAsInC;
    return element.kind != Element::Kind::RawBytes && !type.isVector && !type.isMemberPointer &&
           type.elementSize <= 8 && type.floatFormat != FloatFormat::Half;
  });
}

}  // namespace

class StructPlanner::Attempt {
 public:
  Attempt(StructPlanner& planner, const Setting& setting, bool opensAnonymous, StorageStyle style)
      : planner_(planner), setting_(setting), opensAnonymous_(opensAnonymous), style_(style) {}

  Result run(const Records& records) {
    plan_.records = records;
    if (!addFieldsOf(records, std::vector<Bytes>(records.size()))) return obstacle_;
    if (placeMembers(plan_, setting_)) {
      plan_.travelsAsInC = travelsAsInC(plan_);
      return std::move(plan_);
    }
    return Obstacle{Obstacle::Kind::Placement, "", eachOf(records, [](const Record* record) {
                      return fmt::format("{}, aligned to {}", counted(record->size, "byte"), record->alignment);
                    })};
  }

  /// These tell whether the other choice might fare better.
  bool hasOpenedAnonymous = false;
  bool hasBitFields = false;
  /// How many of the record's own fields it got through.
  std::size_t progress = 0;

 private:
  /// The units of one record's bit-fields on each platform, and how many of them have become members.
  struct Storage {
    std::vector<std::vector<StorageUnit>> units;
    int firstNumber = 0;
    int added = 0;
  };

  bool fail(Obstacle obstacle) {
    obstacle_ = std::move(obstacle);
    return false;
  }

  bool fail(Obstacle::Kind kind, const Fields& fields, const auto& valueOf) {
    return fail({kind, fields.front()->name,
                 eachOf(fields, [&](const CField* field) { return fmt::to_string(valueOf(*field)); })});
  }

  bool addFieldsOf(const Records& records, const std::vector<Bytes>& starts) {
    const auto hasSameNames = [&](const Record* record) {
      return std::ranges::equal(record->fields, records.front()->fields, {}, &CField::name, &CField::name);
    };
    if (!std::ranges::all_of(records, hasSameNames)) return fail(differenceInFields(records));
    Storage storage{eachOf(records, [&](const Record* record) { return storageFor(*record, style_); }), storageCount_};
    hasUnion_ |= records.front()->isUnion;
    storageCount_ += static_cast<int>(storage.units.front().size());
    for (std::size_t index = 0; index < records.front()->fields.size(); ++index) {
      const Fields fields = eachOf(records, [&](const Record* record) { return &record->fields[index]; });
      const bool hasBits = std::ranges::any_of(fields, [](const CField* field) { return field->bitWidth > 0; });
      if (!(hasBits ? addBitField(fields, starts, storage) : addField(fields, starts))) return false;
      if (records.front() == plan_.records.front()) ++progress;
    }
    return true;
  }

  bool addField(const Fields& fields, const std::vector<Bytes>& starts) {
    MemberPlan member{.fields = fields, .offsets = sumOf(eachOf(fields, &CField::offset), starts)};
    const Types types = eachOf(fields, &CField::type);
    const bool hasNoSize = std::ranges::all_of(types, [](const CType* type) { return type->size() == 0; });
    if (std::ranges::all_of(fields, [](const CField* field) { return isAnonymous(*field); })) {
      const Records inner = eachOf(types, &CType::record);
      hasOpenedAnonymous |= opensAnonymous_;
      if (opensAnonymous_ || hasNoSize) return addFieldsOf(inner, member.offsets);
      member.kind = MemberPlan::Kind::Anonymous;
    } else if (std::ranges::all_of(types, isPlaceholder)) {
      return true;
    } else if (hasNoSize) {
      member.kind = MemberPlan::Kind::Unsized;
      if (!followWordSizes(member.offsets, setting_)) return fail({Obstacle::Kind::Placement});
    } else if (!agree(types, &CType::dimensions)) {
      if (agree(types, &CType::count)) return failForSize(fields);
      return fail(Obstacle::Kind::Length, fields, [](const CField& field) { return field.type->count; });
    } else {
      member.dimensions = types.front()->dimensions;
    }
    if (!agree(types, [](const CType* type) { return type->size() == 0; })) return failForSize(fields);
    if (!chooseElement(member, types)) return false;
    for (std::size_t i = 0; i < types.size(); ++i) member.extents.push_back({types[i]->size(), alignmentOf(member, i)});
    plan_.members.push_back(std::move(member));
    return true;
  }

  bool failForSize(const Fields& fields) {
    const auto sizeOf = [](const CField& field) { return field.type->elementSize; };
    if (!agree(fields, [&](const CField* field) { return sizeOf(*field); }))
      return fail(Obstacle::Kind::FieldSize, fields, sizeOf);
    return fail(Obstacle::Kind::FieldType, fields, [](const CField& field) {
      const Record* record = field.type->record;
      return record != nullptr && !record->name.empty() ? record->name : field.type->spelling;
    });
  }

  Bytes alignmentOf(const MemberPlan& member, std::size_t i) const {
    const Element& element = member.element;
    if (element.kind == Element::Kind::RawBytes) return 1;
    if (element.kind == Element::Kind::Nested) return element.nested->alignments[i];
    if (element.kind != Element::Kind::Declared || element.declared->layout == nullptr)
      return member.fields[i]->type->elementSize;
    const Group& group = element.declared->group;
    const auto there = std::ranges::find(group, setting_.group[i]) - group.begin();
    return element.declared->layout->alignments[static_cast<std::size_t>(there)];
  }

  bool chooseElement(MemberPlan& member, const Types& types) {
    if (std::ranges::all_of(types, [](const CType* type) { return type->record != nullptr; }))
      return chooseStruct(member, types);
    const std::string_view number = numberFor(types, setting_);
    // A pointer to a method may have the size of an Int128, but never its alignment.
    if (number.empty() || (types.front()->isMemberPointer && types.front()->elementSize > 8))
      return chooseRawBytes(member, types);
    if (std::ranges::all_of(types, [](const CType* type) { return type->form == Form::Pointer; })) {
      member.element = {Element::Kind::Pointer};
    } else if (const Variant* enumeration = planner_.file_.writtenVariantOf(types, setting_.group)) {
      member.element = {.kind = Element::Kind::Declared, .declared = enumeration};
    } else {
      member.element = {.number = number};
    }
    return true;
  }

  bool chooseStruct(MemberPlan& member, const Types& types) {
    const HeaderTypes& exported = planner_.file_.types();
    const auto exportedAs = [&](const CType* type) { return exported.of(*type); };
    if (member.kind != MemberPlan::Kind::Anonymous && !agree(types, exportedAs)) return failForSize(member.fields);
    const HeaderType* held = exportedAs(types.front());
    if (held == nullptr || member.kind == MemberPlan::Kind::Anonymous) {
      const Result& inner = planner_.plan(eachOf(types, &CType::record), setting_);
      member.element = {.kind = Element::Kind::Nested, .nested = std::get_if<StructPlan>(&inner)};
      return member.element.nested != nullptr || fail(std::get<Obstacle>(inner));
    }
    const Variant* variant = planner_.file_.variantOf(*held, setting_.group);
    if (variant == nullptr) return fail({Obstacle::Kind::HeldType, held->cName});
    member.element = {.kind = Element::Kind::Declared, .declared = variant};
    return variant->isWritten() || chooseRawBytes(member, types);
  }

  bool chooseRawBytes(MemberPlan& member, const Types& types) {
    if (!agree(types, &CType::elementSize) || !agree(types, &CType::form)) return failForSize(member.fields);
    member.element = {Element::Kind::RawBytes};
    if (member.kind != MemberPlan::Kind::Unsized) member.dimensions = {types.front()->size()};
    return true;
  }

  bool addBitField(const Fields& fields, const std::vector<Bytes>& starts, Storage& storage) {
    hasBitFields = true;
    MemberPlan member{.kind = MemberPlan::Kind::BitField, .fields = fields};
    member.slices = slicesOf(*fields.front(), storage.units.front());
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (slicesOf(*fields[i], storage.units[i]) != member.slices) return failForBits(fields);
    }
    for (; storage.added <= member.slices.back().storage; ++storage.added) {
      if (!addStorage(storage, starts)) return failForBits(fields);
    }
    for (BitSlice& slice : member.slices) slice.storage += storage.firstNumber;
    if (!chooseBitFieldType(member)) return false;
    plan_.members.push_back(std::move(member));
    return true;
  }

  bool failForBits(const Fields& fields) {
    return fail(Obstacle::Kind::Bits, fields, [](const CField& field) {
      return fmt::format("{} at bit {}", counted(field.bitWidth, "bit"), field.offset * 8 + field.bitOffset);
    });
  }

  bool addStorage(const Storage& storage, const std::vector<Bytes>& starts) {
    const std::vector<StorageUnit> units =
        eachOf(storage.units, [&](const auto& all) { return all[static_cast<std::size_t>(storage.added)]; });
    MemberPlan& member = plan_.members.emplace_back(privateInteger(MemberPlan::Kind::BitStorage,
                                                                   sumOf(eachOf(units, &StorageUnit::offset), starts),
                                                                   eachOf(units, &StorageUnit::size), setting_));
    member.storage = storage.firstNumber + storage.added;
    // A struct such as CULong would read as one more member of a union, so Tight is the style for that.
    return !member.element.number.empty() && !(hasUnion_ && member.element.number == "CULong");
  }

  /// A property's type has no bearing on the layout, so one that varies in C, as `long` does, is taken at its smallest.
  bool chooseBitFieldType(MemberPlan& member) {
    const Types types = eachOf(member.fields, &CField::type);
    member.isSigned = std::ranges::all_of(types, &CType::isSigned);
    if (!agree(types, &CType::isSigned) && !std::ranges::all_of(member.fields, leavesTopBitClear)) {
      return fail(Obstacle::Kind::BitSign, member.fields,
                  [](const CField& field) { return field.type->isSigned ? "signed" : "unsigned"; });
    }
    const Bytes size = std::min(std::ranges::min(eachOf(types, &CType::elementSize)), Bytes{8});
    if (member.fields.front()->bitWidth > size * 8) {
      member.element = {Element::Kind::RawBytes};
    } else if (const Variant* enumeration = planner_.file_.writtenVariantOf(types, setting_.group)) {
      member.element = {.kind = Element::Kind::Declared, .declared = enumeration};
    } else if (types.front()->width == Width::Bool) {
      member.element = {.number = "bool"};
    } else {
      member.element = {.number = integerOfSizes(std::vector(types.size(), size), member.isSigned, setting_)};
    }
    return true;
  }

  StructPlanner& planner_;
  const Setting& setting_;
  bool opensAnonymous_;
  StorageStyle style_;
  StructPlan plan_;
  Obstacle obstacle_;
  int storageCount_ = 0;
  bool hasUnion_ = false;
};

const StructPlanner::Result& StructPlanner::plan(const Records& records, const Setting& setting) {
  const auto [known, isNew] = results_.try_emplace({records.front(), setting.group});
  Result& result = known->second;
  if (!isNew) return result;
  std::size_t furthest = 0;
  bool hasAnonymous = false;
  bool hasBitFields = false;
  for (const auto& [opens, style] : {std::pair(true, StorageStyle::Declared), std::pair(true, StorageStyle::Tight),
                                     std::pair(false, StorageStyle::Declared), std::pair(false, StorageStyle::Tight)}) {
    if ((!opens && !hasAnonymous) || (style == StorageStyle::Tight && !hasBitFields)) continue;
    Attempt attempt(*this, setting, opens, style);
    Result outcome = attempt.run(records);
    // If all fail, the one that got the furthest tells why. The others stop at something that can be got round.
    if (attempt.progress >= furthest) result = std::move(outcome);
    furthest = std::max(furthest, attempt.progress);
    if (std::holds_alternative<StructPlan>(result)) break;
    hasAnonymous |= attempt.hasOpenedAnonymous;
    hasBitFields |= attempt.hasBitFields;
  }
  return result;
}

}  // namespace clrlayout::native::cs
