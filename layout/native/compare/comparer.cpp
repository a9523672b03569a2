// Walks the C# fields in declaration order. A field with a C field of its name must lie on that one. Any other must
// fit whatever C has in its place. The first that does not is the cause; once fields are displaced, only names tell
// what belongs together, so that later ones are reported only for faults of their own.

#include "layout/native/compare/comparer.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/native/compare/differences.h"
#include "layout/native/compare/field_names.h"
#include "layout/native/compare/fitting.h"
#include "layout/native/compare/inner_names.h"
#include "layout/native/compare/split_integers.h"

namespace clrlayout::native {
namespace {

using Found = std::optional<Difference>;

class FieldWalk {
 public:
  FieldWalk(Comparer& comparer, Outcome& outcome)
      : comparer_(comparer),
        outcome_(outcome),
        result_(outcome.comparison),
        record_(*result_.record),
        layout_(*layoutIn(*result_.type, result_.view)),
        members_(membersOf(*result_.type, result_.view)),
        natives_(namedFieldsOf(record_)),
        partners_(hasChosenNames(*result_.type, result_.view) ? partnersByName(members_, natives_)
                                                              : Partners(members_.size())),
        innerNames_(members_, hasChosenNames(*result_.type, result_.view) ? natives_ : std::span<const PlacedField>(),
                    partners_),
        claims_(natives_.size()),
        fitting_(result_.view),
        say_(*result_.type, result_.view, record_) {
    std::vector<const PlacedField*> namesakes;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      namesakes.push_back(partners_[i] ? &natives_[*partners_[i]] : innerNames_.namesakeOf(i));
      if (!partners_[i]) continue;
      claims_[*partners_[i]] = &members_[i];
      const PlacedField& native = natives_[*partners_[i]];
      if (!native.isInUnion && native.field->bitWidth == 0) claimsByOffset_.emplace(native.offset, &members_[i]);
    }
    isIntegerPiece_ = findIntegerPieces(members_, namesakes, record_);
  }

  void run() {
    if (fitsAsWhole()) return;
    for (std::size_t i = 0; i < members_.size(); ++i) isDisplaced_ ? visitDisplaced(i) : visit(i);
    if (!isDisplaced_) visitEnd();
    if (!result_.differences.empty()) result_.verdict = Verdict::Mismatch;
    if (fitting_.gaveUp()) {
      result_ = {result_.type, result_.view, &record_, Verdict::Skipped, "it has too many parts to compare"};
    }
  }

 private:
  /// A type of the framework, or one that stands for a C number, is judged as it would be in a field.
  bool fitsAsWhole() {
    const bool isForNumber = natives_.size() == 1 && natives_.front().field->name.empty();
    if (!(isForNumber || result_.type->type->decl->assembly->isFramework) || layout_.size != record_.size ||
        members_.empty())
      return false;
    const Member whole{.field = members_.front().field,
                       .elementSize = layout_.size,
                       .form = Form::Record,
                       .element = result_.type->type,
                       .nested = result_.type};
    return fitting_.fits(whole, 0, record_);
  }

  bool isInOrder() const {
    return layout_.algorithm == LayoutKind::Sequential || layout_.algorithm == LayoutKind::CStruct;
  }

  void visit(std::size_t index) {
    const Member& member = members_[index];
    Found found = check(index);
    if (isInOrder() && !isDisplaced_) {
      if (const auto lacking = firstFieldIn(record_, end_, member.offset)) add(say_.missing(*lacking, &member));
    }
    if (found) add(*std::move(found));
    end_ = std::max(end_, member.end());
    while (next_ < natives_.size() && natives_[next_].offset < end_) ++next_;
  }

  void visitDisplaced(std::size_t index) {
    if (!partners_[index]) return;
    const Member& member = members_[index];
    const PlacedField& native = natives_[*partners_[index]];
    if (Found found = native.field->bitWidth == 0 ? checkType(index, native) : Found()) {
      add(*std::move(found));
    } else if (member.offset != native.offset) {
      ++result_.shiftedFields;
    }
  }

  void visitEnd() {
    if (isOpenEnded_ ||
        (!natives_.empty() && natives_.back().field->type->count == 0 && end_ > natives_.back().offset)) {
      return;
    }
    const bool isShort = layout_.size < record_.size;
    const bool isSized = result_.type->definition != nullptr && result_.type->definition->size > 1;
    const auto lacking = firstFieldIn(record_, isSized ? std::max(end_, layout_.size) : end_, record_.size);
    if (lacking && isShort && !isSized) {
      add(say_.prefix(*lacking));
    } else if (layout_.size != record_.size) {
      add(say_.size());
    } else if (lacking) {
      add(say_.missing(*lacking, nullptr));
    } else if (!isInOrder()) {
      noteLeftOut();
    }
  }

  /// Explicit offsets may step over fields on purpose.
  void noteLeftOut() {
    std::ranges::sort(members_, {}, &Member::offset);
    Bytes covered = 0;
    for (const Member& member : members_) {
      if (const auto lacking = firstFieldIn(record_, covered, member.offset)) {
        result_.reason = fmt::format("its offsets step over '{}'", lacking->field->name);
        return;
      }
      covered = std::max(covered, member.end());
    }
  }

  void add(Difference difference) {
    constexpr std::size_t kMostDifferences = 20;
    if (result_.differences.size() < kMostDifferences) result_.differences.push_back(std::move(difference));
  }

  Found displace(Difference difference) {
    isDisplaced_ = true;
    return difference;
  }

  Found check(std::size_t index) {
    const Member& member = members_[index];
    if (const auto misplaced = innerNames_.findMisplaced(index)) return displace(say_.misplaced(member, *misplaced));
    if (isIntegerPiece_[index]) return std::nullopt;
    if (partners_[index]) return checkByName(index, natives_[*partners_[index]]);
    // A wider member may stand for its namesake's neighbours too.
    const PlacedField* inner = innerNames_.namesakeOf(index);
    const bool isInner = inner != nullptr && inner->field->bitWidth == 0 && member.size() <= inner->field->size;
    return isInner ? checkByName(index, *inner) : checkByPlace(index);
  }

  Found checkByName(std::size_t index, const PlacedField& native) {
    const Member& member = members_[index];
    const bool isBits = native.field->bitWidth > 0;
    const bool isOnIt = isBits ? member.offset < native.offset + native.field->size && native.offset < member.end()
                               : member.offset == native.offset;
    if (!isOnIt) return displace(explainOffset(index, native));
    if (isBits)
      return fitting_.fits(member, member.offset, record_) ? Found() : displace(say_.bitField(member, native));
    Found found = checkType(index, native);
    isDisplaced_ = found && member.size() != native.field->size;
    return found;
  }

  Difference explainOffset(std::size_t index, const PlacedField& native) {
    const Member& member = members_[index];
    if (isInOrder() && native.offset > member.offset && next_ < natives_.size() && claims_[next_] == nullptr &&
        natives_[next_].offset < native.offset) {
      ++result_.shiftedFields;
      return say_.missing(natives_[next_], &member);
    }
    if (native.field->bitWidth > 0) return say_.bitField(member, native);
    const Member* due = isInOrder() && next_ < natives_.size() ? claims_[next_] : claimantAt(member);
    if (due != nullptr && due > &member && layout_.algorithm != LayoutKind::Auto && !native.isInUnion &&
        (isInOrder() || due->offset == native.offset)) {
      return say_.order(member, native, *due);
    }
    // A type of the wrong size has the wrong alignment too.
    Found found = checkType(index, native);
    return found ? *std::move(found) : say_.offset(member, native);
  }

  /// Leaves the offset aside.
  Found checkType(std::size_t index, const PlacedField& native) {
    const CField& field = *native.field;
    const CType& type = *field.type;
    const Member member = type.isArray ? asArray(members_[index]) : members_[index];
    notePointers(member, type);
    // `T items[1]` at the end is the older way to write a flexible array member.
    const bool isOpen =
        type.isArray &&
        (type.count == 0 || (type.count == 1 && member.size() > field.size && &field == natives_.back().field));
    if (member.size() < field.size && startsRun(index, native)) return std::nullopt;
    if (confusesPointerAndData(member, field, result_.view)) return say_.fieldType(member, native);
    if (member.nested != nullptr && type.record != nullptr && layoutIn(*member.nested, result_.view)->repeat == 1 &&
        (member.count == type.count || member.elementSize == type.elementSize)) {
      const Outcome& inner = comparer_.compare(*member.nested, result_.view, *type.record);
      if (Found found = adopt(inner, member, native)) return found;
      if (member.size() == field.size) return std::nullopt;
      // Types that match and differ in size end in a flexible array.
      const bool isLast = native.isInUnion || &field == natives_.back().field;
      if (isLast && !type.isArray && !member.isArray) {
        isOpenEnded_ |= member.end() >= layout_.size;
        return std::nullopt;
      }
    }
    if (isOpen) {
      CType endless = type;
      endless.count = 0;
      isOpenEnded_ = true;
      if (fitting_.fits(member, 0, CField{.type = &endless})) return std::nullopt;
    }
    if (member.size() != field.size || !fitting_.fits(member, 0, field)) return say_.fieldType(member, native);
    if (member.nested != nullptr) outcome_.flattened.push_back(member.nested);
    return std::nullopt;
  }

  /// An inline array, or a struct around an array's first element, as the elements that it stands for.
  Member asArray(Member member) {
    if (member.nested == nullptr || member.isArray || layoutIn(*member.nested, result_.view)->fields.size() != 1)
      return member;
    Member inner = membersOf(*member.nested, result_.view).front();
    if (inner.size() != member.size() || (!inner.isArray && inner.nested == nullptr)) return member;
    outcome_.flattened.push_back(member.nested);
    inner.field = member.field;
    inner.name = member.name;
    inner.offset = member.offset;
    inner.isArray = true;
    return inner;
  }

  /// Whether this member and the next ones, which have no C names, together make up an array or a struct.
  bool startsRun(std::size_t index, const PlacedField& native) {
    const CField& field = *native.field;
    const Bytes start = members_[index].offset;
    Bytes reached = 0;
    std::size_t i = index;
    for (; i < members_.size() && reached < field.size && (i == index || !partners_[i]); ++i) {
      if (!fitting_.fits(members_[i], members_[i].offset - start, field)) break;
      reached = std::max(reached, members_[i].end() - start);
    }
    if (i > index + 1 && field.type->record != nullptr && !field.type->isArray) {
      return !firstFieldIn(*field.type->record, reached, field.size);
    }
    // One member of a union may stand for it, if nothing follows too early.
    const Bytes room = (index + 1 < members_.size() ? members_[index + 1].offset : layout_.size) - start;
    const bool isUnion = field.type->record != nullptr && field.type->record->isUnion;
    return reached == field.size || (i > index && isUnion && (room >= field.size || !isInOrder()));
  }

  Found adopt(const Outcome& inner, const Member& member, const PlacedField& native) {
    outcome_.nested.push_back(&inner);
    if (inner.comparison.verdict == Verdict::Skipped) fitting_.giveUp();
    if (inner.comparison.verdict != Verdict::Mismatch) return std::nullopt;
    return say_.nested(member, native, inner.comparison.differences.front());
  }

  void notePointers(const Member& member, const CType& type) {
    if (member.element->kind == TypeRef::Kind::Pointer && type.pointee != nullptr) {
      outcome_.pointers.emplace_back(member.element, &type);
    }
  }

  /// The other member that is named after a C field which starts within this one.
  const Member* claimantAt(const Member& member) const {
    const auto claim = claimsByOffset_.lower_bound(member.offset);
    return claim != claimsByOffset_.end() && claim->first < member.end() ? claim->second : nullptr;
  }

  /// The record of the member's size that starts where it does. Nothing tells which member of a union is meant, so
  /// there is none in one.
  static std::optional<PlacedField> recordAt(const Member& member, const Record& record, Bytes start) {
    const Bytes at = member.offset - start;
    if (record.isUnion) return std::nullopt;
    for (const CField& field : fieldsNear(record, at, at + 1)) {
      const CType& type = *field.type;
      if (type.record == nullptr || at >= field.offset + field.size) continue;
      if (field.offset == at && field.size == member.size() && type.elementSize == member.elementSize) {
        return PlacedField{&field, start + field.offset};
      }
      if (!type.isArray && (field.name.empty() || type.record->name.empty()))
        return recordAt(member, *type.record, start + field.offset);
    }
    return std::nullopt;
  }

  Found checkByPlace(std::size_t index) {
    const Member& member = members_[index];
    if (isInOrder() && claimantAt(member) != nullptr) return displace(explainPlace(index));
    if (const auto native = member.nested != nullptr ? recordAt(member, record_, 0) : std::nullopt) {
      return adopt(comparer_.compare(*member.nested, result_.view, *native->field->type->record), member, *native);
    }
    if (fitting_.fits(member, member.offset, record_)) {
      if (const auto swapped = findSwappedParts(member, natives_, result_.view)) return say_.swapped(member, *swapped);
      if (member.nested != nullptr) outcome_.flattened.push_back(member.nested);
      if (next_ < natives_.size() && natives_[next_].offset == member.offset && !natives_[next_].isInUnion) {
        notePointers(member, *natives_[next_].field->type);
      }
      return std::nullopt;
    }
    return displace(explainPlace(index));
  }

  /// The C field that a member without a name in C was most likely meant for.
  std::optional<PlacedField> counterpartOf(const Member& member) const {
    const Bytes from = isInOrder() ? end_ : member.offset;
    for (const CField& field : fieldsNear(record_, from, std::max(from, record_.size) + 1)) {
      if (field.offset + field.size <= from) continue;
      if (!field.name.empty() || member.nested != nullptr) return PlacedField{&field, field.offset};
      break;
    }
    const auto native =
        std::ranges::find_if(natives_, [&](const PlacedField& each) { return each.offset + each.field->size > from; });
    return native != natives_.end() ? std::optional(*native) : std::nullopt;
  }

  /// Whether the members from `index` on are the C fields from `native` on, in size and kind.
  bool restAgrees(std::size_t index, std::size_t native) const {
    return native <= natives_.size() &&
           std::ranges::equal(std::span(members_).subspan(index), std::span(natives_).subspan(native),
                              [](const Member& member, const PlacedField& other) {
                                return member.size() == other.field->size &&
                                       (member.form == Form::Float) == (other.field->type->form == Form::Float);
                              });
  }

  /// False where the next member is in its right place even so, which makes this one a field in C's padding.
  bool isDueNext(std::size_t index) {
    return index + 1 == members_.size() || !fitting_.fits(members_[index + 1], members_[index + 1].offset, record_);
  }

  Difference explainPlace(std::size_t index) {
    const Member& member = members_[index];
    const std::optional<PlacedField> native = counterpartOf(member);
    if (!native) return say_.extra(member);
    if (!isInOrder() && record_.isUnion && std::ranges::any_of(claims_, std::identity())) return say_.extra(member);
    if (isInOrder() && next_ < natives_.size() && native->field == natives_[next_].field) {
      if (claims_[next_] != nullptr || restAgrees(index + 1, next_)) return say_.extra(member);
      if (restAgrees(index, next_ + 1)) return say_.missing(*native, &member);
    }
    if (member.end() <= native->offset && !isDueNext(index)) return say_.extra(member);
    if (native->field->bitWidth > 0) return say_.bitField(member, *native);
    Found found = checkType(index, *native);
    if (found) return *std::move(found);
    return member.offset != native->offset ? say_.offset(member, *native) : say_.extra(member);
  }

  Comparer& comparer_;
  Outcome& outcome_;
  Comparison& result_;
  const Record& record_;
  const Layout& layout_;
  std::vector<Member> members_;
  std::vector<PlacedField> natives_;
  Partners partners_;
  InnerNames innerNames_;
  std::vector<bool> isIntegerPiece_;
  /// For each of `natives_`, the member with its name.
  std::vector<const Member*> claims_;
  std::map<Bytes, const Member*> claimsByOffset_;
  Fitting fitting_;
  Differences say_;
  /// Where the members so far end, and the first of `natives_` that starts there or later.
  Bytes end_ = 0;
  std::size_t next_ = 0;
  bool isDisplaced_ = false;
  bool isOpenEnded_ = false;
};

}  // namespace

const Outcome& Comparer::compare(const TypeLayout& type, LayoutView view, const Record& record) {
  const auto [entry, isNew] = outcomes_.try_emplace({&type, view, &record}, Outcome{{&type, view, &record}});
  if (isNew) FieldWalk(*this, entry->second).run();
  return entry->second;
}

}  // namespace clrlayout::native
