#include "layout/native/compare/explain/explanation.h"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>

#include "layout/model/type_name.h"
#include "layout/native/compare/explain/declarations.h"
#include "layout/native/compare/explain/wording.h"
#include "layout/native/compare/field_names.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// The two sides of one comparison, with their names.
class NamedSides {
 public:
  NamedSides(const ByteTypes& types, const FieldPairs& pairs)
      : csharp(types.csharpSideOf(*pairs.ours)),
        record(*types.cSideOf(*pairs.theirs).record),
        types_(types),
        pairs_(pairs) {}

  Subjects subjectsOf(std::optional<std::size_t> field, const Route& route) const {
    const std::vector<const CField*> along = types_.fieldsAlong(*pairs_.theirs, route);
    return {.record = &record,
            .member = field ? &csharp.members[*field] : nullptr,
            .ours = field ? &pairs_.ours->fields[*field] : nullptr,
            .nativeField = along.empty() ? nullptr : along.back(),
            .size = pairs_.ours->size,
            .nativeSize = pairs_.theirs->size};
  }

  /// Gives the names by which C code reaches a spot. The fields of a slice are reached from the group around it.
  std::vector<std::string> pathTo(const Spot& spot) const {
    std::vector<const CField*> along = types_.fieldsAlong(*pairs_.theirs, spot.route);
    if (spot.field.type->isGroup() && types_.cSideOf(*spot.field.type).isSlice) along.pop_back();
    std::vector<std::string> path;
    for (const CField* field : along) {
      if (!field->name.empty() || field->type->record == nullptr || field->type->isArray) path.push_back(field->name);
    }
    return path;
  }

  const CSharpSide& csharp;
  const Record& record;

 private:
  const ByteTypes& types_;
  const FieldPairs& pairs_;
};

Difference::Kind differenceKindOf(const Fault& fault, const ByteField* ours) {
  using Kind = Difference::Kind;
  switch (fault.kind) {
    case Fault::Kind::Type:
    case Fault::Kind::Nested: return ours->size != fault.theirs->field.size ? Kind::FieldSize : Kind::Representation;
    case Fault::Kind::Swap:
    case Fault::Kind::Order: return Kind::Order;
    case Fault::Kind::Missing: return Kind::MissingField;
    case Fault::Kind::Prefix: return Kind::Prefix;
    case Fault::Kind::Extra:
    case Fault::Kind::AfterEnd: return Kind::ExtraField;
    case Fault::Kind::Size: return Kind::Size;
    default: return Kind::Offset;
  }
}

/// Tells whether the struct's CharSet decides what a field becomes.
bool followsCharSet(const Member& member) {
  const std::optional<MarshalAs>& as = member.field->decl->marshalAs;
  const bool isTextual = member.element->is(Primitive::Char) || member.element->is(Primitive::String);
  return isTextual &&
         (!as || as->type == UnmanagedType::ByValTStr || (as->type == UnmanagedType::ByValArray && !as->arraySubType));
}

class MismatchExplanation {
 public:
  MismatchExplanation(const ByteTypes& types, const FieldPairs& pairs, const Diagnosis& diagnosis,
                      const NestedComparisons& nested)
      : types_(types),
        pairs_(pairs),
        diagnosis_(diagnosis),
        nested_(nested),
        sides_(types, pairs),
        type_(*sides_.csharp.type) {
    std::vector<bool> hasWrongElements(pairs.partners.size());
    for (const Fault& fault : diagnosis.faults) {
      if (fault.kind == Fault::Kind::Type && !fault.hasRightElements) hasWrongElements[*fault.field] = true;
    }
    for (std::size_t i = 0; i < hasWrongElements.size(); ++i) {
      const Member& member = sides_.csharp.members[i];
      isCharSetNeeded_ |= !hasWrongElements[i] && followsCharSet(member);
      memberNames_.insert(plainFieldName(member.name));
    }
  }

  std::vector<Difference> run() && {
    for (const Fault& fault : diagnosis_.faults) {
      fault.kind == Fault::Kind::Nested&& isToldFromInside(fault.nested) ? addNested(fault) : addOwn(fault);
    }
    for (Difference& difference : differences_) difference.fix = wordRemedy(difference.remedy, type_);
    return std::move(differences_);
  }

 private:
  const FieldLayout* fieldAt(std::optional<std::size_t> index) const {
    return index ? sides_.csharp.members[*index].field : nullptr;
  }

  /// The user cannot change a type of the framework, so it is the field that has the wrong type. Only another order of
  /// its fields, as in a Quaternion for `w, x, y, z`, is plainer from the inside.
  bool isToldFromInside(const NestedPair& pair) const {
    return !isFrameworkType(*types_.csharpSideOf(*pair.ours).type) ||
           nested_(pair)->differences.front().kind == Difference::Kind::Order;
  }

  void addOwn(const Fault& fault) {
    Subjects subjects = sides_.subjectsOf(fault.field, fault.theirs ? fault.theirs->route : Route());
    if (fault.other) subjects.other = &sides_.csharp.members[*fault.other];
    Difference& found =
        differences_.emplace_back(Difference{differenceKindOf(fault, subjects.ours), fieldAt(fault.field),
                                             subjects.nativeField, wordFault(fault, subjects)});
    if (subjects.ours != nullptr) {
      found.offset = subjects.ours->offset;
      found.size = subjects.ours->size;
    }
    if (fault.theirs) {
      found.nativeOffset = fault.theirs->field.offset;
      found.nativeSize = fault.theirs->field.size;
    }
    if (fault.kind == Fault::Kind::Size || fault.kind == Fault::Kind::Prefix) {
      found.size = subjects.size;
      found.nativeSize = subjects.nativeSize;
    }
    if (isFrameworkType(type_)) return;
    found.remedy = {.type = &type_, .view = sides_.csharp.view, .field = found.field, .nativeField = found.nativeField};
    if (fault.theirs) found.remedy.nativePath = sides_.pathTo(*fault.theirs);
    found.remedy.kind = chooseRemedy(fault, found.remedy);
  }

  /// A struct that is reported by itself gives only its first cause here. Any other gives all, once.
  void addNested(const Fault& fault) {
    const std::shared_ptr<const Comparison> inner = nested_(fault.nested);
    const Member& member = sides_.csharp.members[*fault.field];
    const bool isSlice = types_.cSideOf(*fault.nested.theirs).isSlice;
    const std::vector<std::string> path = sides_.pathTo(*fault.theirs);
    for (const Difference& inside : inner->differences) {
      const bool isFirst = &inside == &inner->differences.front();
      Difference found = inside;
      if (!found.origin) {
        found.origin = {
            "", shortName(*inner->type->type), inside.message, inside.kind, inside.field, inside.nativeField};
      }
      Difference::Origin& origin = *found.origin;
      if (!lifted_.emplace(origin.kind, origin.field, origin.nativeField).second && !isFirst) continue;
      origin.path = std::string(member.name) + (origin.path.empty() ? "" : "." + origin.path);
      found.kind = Difference::Kind::Nested;
      found.field = member.field;
      if (!isSlice || found.nativeField == nullptr)
        found.nativeField = sides_.subjectsOf(fault.field, fault.theirs->route).nativeField;
      found.message = wordNested(origin);
      found.inner = inner;
      found.remedy.nativePath.insert(found.remedy.nativePath.begin(), path.begin(), path.end());
      // A struct inside another has no room for fields of the binding's own.
      if (found.remedy.kind == Remedy::Kind::Waive) found.remedy.kind = Remedy::Kind::Remove;
      differences_.push_back(std::move(found));
      if (standsAlone(types_, fault.nested)) break;
    }
  }

  /// Fills in what the remedy needs, and gives its kind.
  Remedy::Kind chooseRemedy(const Fault& fault, Remedy& remedy) const {
    using Kind = Remedy::Kind;
    constexpr std::array kMisplacing{Fault::Kind::Packing, Fault::Kind::Padding, Fault::Kind::InUnion,
                                     Fault::Kind::Order};
    const bool isMisplaced = contains(kMisplacing, fault.kind);
    switch (isMisplaced && pairs_.ours->placement == Placement::Explicit ? Fault::Kind::StatedOffset : fault.kind) {
      case Fault::Kind::Type:
      case Fault::Kind::Nested: return retype(fault, remedy);
      case Fault::Kind::BitField: return Kind::CoverBits;
      case Fault::Kind::Packing: return repack(fault.theirs->field, *fault.field, remedy);
      case Fault::Kind::Padding: remedy.number = fault.bytes; return fault.bytes > 0 ? Kind::PadBefore : Kind::None;
      case Fault::Kind::InUnion: return Kind::MakeUnion;
      case Fault::Kind::AutoLayout: return Kind::MakeSequential;
      case Fault::Kind::StatedOffset: remedy.number = fault.theirs->field.offset; return Kind::SetOffset;
      case Fault::Kind::Swap:
      case Fault::Kind::Order: return reorder(fault, remedy);
      case Fault::Kind::Missing: return add(fault, remedy) ? Kind::Add : Kind::None;
      case Fault::Kind::Prefix: return add(fault, remedy) ? Kind::AddRest : Kind::None;
      case Fault::Kind::Extra: return Kind::Remove;
      case Fault::Kind::AfterEnd: return Kind::Waive;
      case Fault::Kind::Size: return resize(remedy);
    }
    return Kind::None;
  }

  bool declare(Remedy& remedy) const {
    const CTypeOnTarget here{remedy.nativeField->type, type_.platform.target};
    const std::optional<Declaration> made =
        declarationFor(remedy, {&here, 1}, csharpLevelOf(type_.platform.runtime), "");
    if (made) remedy.declaration = *made;
    return made.has_value();
  }

  Remedy::Kind retype(const Fault& fault, Remedy& remedy) const {
    const Spot& spot = *fault.theirs;
    if (spot.field.type->isGroup() && types_.cSideOf(*spot.field.type).isSlice) return Remedy::Kind::None;
    if (spot.field.count == 0 && !spot.isAtEnd) return Remedy::Kind::Remove;
    remedy.kind = Remedy::Kind::Retype;
    for (std::size_t i = 1; i <= fault.replaces; ++i) remedy.others.push_back(fieldAt(*fault.field + i));
    remedy.isElement = !spot.field.isArray && remedy.nativeField->type->isArray;
    remedy.keepsElement = fault.hasRightElements;
    remedy.mayChangeCharSet = !isCharSetNeeded_ && followsCharSet(sides_.csharp.members[*fault.field]);
    return declare(remedy) ? Remedy::Kind::Retype : Remedy::Kind::None;
  }

  bool add(const Fault& fault, Remedy& remedy) const {
    if (fault.position > fault.theirs->field.offset && !fault.theirs->field.isBits) return false;
    remedy.field = fieldAt(fault.other);
    remedy.name = remedy.nativeField->name.empty() ? "value" : remedy.nativeField->name;
    // The `x` of a nested struct may need the name of that struct too.
    for (auto outer = remedy.nativePath.rbegin();
         memberNames_.contains(plainFieldName(remedy.name)) && outer != remedy.nativePath.rend();) {
      if (++outer != remedy.nativePath.rend()) remedy.name = *outer + "_" + remedy.name;
    }
    return declare(remedy);
  }

  Remedy::Kind reorder(const Fault& fault, Remedy& remedy) const {
    if (fault.other) remedy.others = {fieldAt(fault.other)};
    if (fault.kind == Fault::Kind::Order) return Remedy::Kind::Move;
    if (*fault.other != *fault.field + 1 || pairs_.ours->placement == Placement::Explicit) return Remedy::Kind::Swap;
    std::swap(remedy.field, remedy.others.front());
    return Remedy::Kind::Move;
  }

  Remedy::Kind repack(const ByteField& theirs, std::size_t field, Remedy& remedy) const {
    // C cannot have aligned the field to more than the largest power of two in its offset.
    const Bytes most = std::min(theirs.alignment, theirs.offset & -theirs.offset);
    const bool isTighter = most < pairs_.ours->fields[field].alignment;
    remedy.field = nullptr;
    remedy.number = sides_.record.pack != 0 || !isTighter ? sides_.record.pack : most;
    if (isTighter) remedy.number = std::min(remedy.number, most);
    return remedy.number != type_.definition->pack ? Remedy::Kind::SetPack : Remedy::Kind::None;
  }

  Remedy::Kind resize(Remedy& remedy) const {
    const ByteType& ours = *pairs_.ours;
    const ByteType& theirs = *pairs_.theirs;
    if (ours.placement == Placement::Auto) return Remedy::Kind::MakeSequential;
    const Bytes pack = type_.definition->pack;
    if (!ours.isSized && ours.size > theirs.size && ours.size - theirs.size < ours.alignment &&
        theirs.alignment < ours.alignment) {
      remedy.number = theirs.alignment;
      return Remedy::Kind::SetPack;
    }
    if (!ours.isSized && pack != 0 && pack < theirs.alignment && roundUp(ours.size, theirs.alignment) == theirs.size) {
      remedy.number = sides_.record.pack;
      return Remedy::Kind::SetPack;
    }
    remedy.number = theirs.size;
    return (ours.isSized && ours.size != theirs.size) || ours.size < theirs.size ? Remedy::Kind::SetSize
                                                                                 : Remedy::Kind::None;
  }

  const ByteTypes& types_;
  const FieldPairs& pairs_;
  const Diagnosis& diagnosis_;
  const NestedComparisons& nested_;
  NamedSides sides_;
  const TypeLayout& type_;
  std::vector<Difference> differences_;
  std::set<std::tuple<Difference::Kind, const FieldLayout*, const CField*>> lifted_;
  std::unordered_set<std::string> memberNames_;
  bool isCharSetNeeded_ = false;
};

}  // namespace

bool standsAlone(const ByteTypes& types, const NestedPair& pair) {
  const CSide& side = types.cSideOf(*pair.theirs);
  return !pair.isGuess && !side.isSlice && !side.record->name.empty();
}

std::vector<Assumption> explainMatch(const ByteTypes& types, const FieldPairs& pairs, const Proof& proof,
                                     const NestedComparisons& nested) {
  const NamedSides sides(types, pairs);
  std::vector<Assumption> assumptions;
  std::set<std::tuple<Leniency, const TypeLayout*, const FieldLayout*, const CField*>> seen;
  const auto isNew = [&](const Assumption& each) {
    // These are about the C field, however many C# fields lie on it.
    constexpr std::array kShared{Leniency::SplitInteger, Leniency::MergedIntegers, Leniency::FlexibleArray,
                                 Leniency::GenericAddress};
    const bool isShared = contains(kShared, each.rule);
    return seen.emplace(each.rule, each.usedIn, isShared ? nullptr : each.usedField, each.nativeField).second;
  };
  for (const Excuse& excuse : proof.excuses) {
    const Subjects subjects = sides.subjectsOf(excuse.field, excuse.route);
    const FieldLayout* field = subjects.member != nullptr ? subjects.member->field : nullptr;
    Assumption made{excuse.rule,       field, wordAssumption(excuse.rule, subjects),
                    sides.csharp.type, field, subjects.nativeField};
    if (isNew(made)) assumptions.push_back(std::move(made));
  }
  for (std::size_t i = 0; i < proof.fits.size(); ++i) {
    for (const NestedPair& pair : proof.fits[i].nested) {
      const std::shared_ptr<const Comparison> inner = nested(pair);
      for (const Assumption& inside : inner->assumptions) {
        if (!isNew(inside)) continue;
        Assumption& lifted = assumptions.emplace_back(inside);
        lifted.field = sides.csharp.members[i].field;
        if (inside.usedIn == inner->type) lifted.message = wordInside(*inner->type, inside.message);
      }
    }
  }
  return assumptions;
}

std::vector<Difference> explainMismatch(const ByteTypes& types, const FieldPairs& pairs, const Diagnosis& diagnosis,
                                        const NestedComparisons& nested) {
  return MismatchExplanation(types, pairs, diagnosis, nested).run();
}

}  // namespace clrlayout::native
