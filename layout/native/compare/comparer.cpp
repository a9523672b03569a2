// Compares one C# type with one C record, by going through the C# fields ("members") in declaration order.
//
// A member with a C field of its name must lie on that field, and have its size and kind. Any other member must fit
// whatever C has in its place, as fitting.cpp decides. The first member that fails is the cause.
//
// A cause usually moves all that follows it, and listing each moved field would bury the one that matters. So from then
// on the walk is "displaced": it looks only at members that have a C field of their name, reports one whose type is
// wrong as well, and merely counts those that are at the wrong offset.
//
//     C#                     C
//     0  int   id            0  int      id        the same
//     4  bool  on (4 bytes)  4  bool     on        the cause: 4 bytes against 1
//     8  byte  level         5  uint8_t  level     only moved, so it is counted in `shiftedFields`
//    12  float gain          8  int      gain      reported too, since no offset would make a float an int
//
// A struct in a field is compared in the same way, and its cause becomes a difference of kind Nested.

#include "layout/native/compare/comparer.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/native/compare/differences.h"
#include "layout/native/compare/field_names.h"
#include "layout/native/compare/fitting.h"
#include "layout/native/compare/inner_names.h"
#include "layout/native/compare/split_integers.h"
#include "layout/support/invariant.h"

namespace clrlayout::native {
namespace {

/// What one check found wrong, if anything.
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
        memberNamedAfter_(natives_.size()),
        fitting_(result_.view),
        describe_(*result_.type, result_.view, record_) {
    std::vector<const PlacedField*> sameNamed;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      sameNamed.push_back(partners_[i] ? &natives_[*partners_[i]] : innerNames_.fieldNamedBy(i));
      if (!partners_[i]) continue;
      memberNamedAfter_[*partners_[i]] = &members_[i];
      const PlacedField& native = natives_[*partners_[i]];
      if (!native.isInUnion && native.field->bitWidth == 0) namedMembersByOffset_.emplace(native.offset, &members_[i]);
    }
    isIntegerPiece_ = findIntegerPieces(members_, sameNamed, record_);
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

  /// Tells whether offsets follow from the order of the members, so that one too many or too few moves the rest.
  bool isInOrder() const {
    return layout_.algorithm == LayoutKind::Sequential || layout_.algorithm == LayoutKind::CStruct;
  }

  void visit(std::size_t index) {
    const Member& member = members_[index];
    Found found = check(index);
    if (isInOrder() && !isDisplaced_) {
      if (const auto lacking = firstFieldIn(record_, end_, member.offset)) add(describe_.missing(*lacking, &member));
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

  /// Looks for what C has after the last member, and compares the sizes. A flexible array makes any size right.
  void visitEnd() {
    if (isOpenEnded_ ||
        (!natives_.empty() && natives_.back().field->type->count == 0 && end_ > natives_.back().offset)) {
      return;
    }
    const bool isShort = layout_.size < record_.size;
    const bool isSized = result_.type->definition != nullptr && result_.type->definition->size > 1;
    const auto lacking = firstFieldIn(record_, isSized ? std::max(end_, layout_.size) : end_, record_.size);
    if (lacking && isShort && !isSized) {
      add(describe_.prefix(*lacking));
    } else if (layout_.size != record_.size) {
      add(describe_.size());
    } else if (lacking) {
      add(describe_.missing(*lacking, nullptr));
    } else if (!isInOrder()) {
      noteLeftOut();
    }
  }

  /// Explicit offsets may step over C fields on purpose, so that is noted and is no difference.
  void noteLeftOut() {
    std::ranges::sort(members_, {}, &Member::offset);
    Bytes covered = 0;
    for (const Member& member : members_) {
      if (const auto lacking = firstFieldIn(record_, covered, member.offset)) {
        result_.reason = fmt::format("its offsets step over '{}'", lacking->field->name);
        result_.assumptions.push_back({Leniency::SteppedOverFields, nullptr, result_.reason});
        return;
      }
      covered = std::max(covered, member.end());
    }
  }

  void add(Difference difference) {
    constexpr std::size_t kMostDifferences = 20;
    if (result_.differences.size() < kMostDifferences) result_.differences.push_back(std::move(difference));
  }

  /// Marks a difference as one that moves the members after it.
  Found displace(Difference difference) {
    isDisplaced_ = true;
    return difference;
  }

  Found check(std::size_t index) {
    const Member& member = members_[index];
    if (const auto misplaced = innerNames_.findMisplaced(index))
      return displace(describe_.misplaced(member, *misplaced));
    if (isIntegerPiece_[index]) return std::nullopt;
    if (partners_[index]) return checkByName(index, natives_[*partners_[index]]);
    // A wider member may stand for the neighbours of the field that it is named after, too.
    const PlacedField* inner = innerNames_.fieldNamedBy(index);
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
      return fitting_.fits(member, member.offset, record_) ? Found() : displace(describe_.bitField(member, native));
    Found found = checkType(index, native);
    isDisplaced_ = found && member.size() != native.field->size;
    return found;
  }

  /// A member is not where the C field of its name is. The likeliest reasons come first: a C field before it is
  /// missing, two members are swapped, its type is wrong, or the packing is.
  Difference explainOffset(std::size_t index, const PlacedField& native) {
    const Member& member = members_[index];
    if (isInOrder() && native.offset > member.offset && next_ < natives_.size() &&
        memberNamedAfter_[next_] == nullptr && natives_[next_].offset < native.offset) {
      ++result_.shiftedFields;
      return describe_.missing(natives_[next_], &member);
    }
    if (native.field->bitWidth > 0) return describe_.bitField(member, native);
    const Member* due =
        isInOrder() && next_ < natives_.size() ? memberNamedAfter_[next_] : memberNamedAfterFieldIn(member);
    if (due != nullptr && due > &member && layout_.algorithm != LayoutKind::Auto && !native.isInUnion &&
        (isInOrder() || due->offset == native.offset)) {
      return describe_.order(member, native, *due);
    }
    // A type of the wrong size has the wrong alignment too.
    Found found = checkType(index, native);
    return found ? *std::move(found) : describe_.offset(member, native);
  }

  /// Compares the size and kind of a member with those of a C field, whatever their offsets.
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
    if (confusesPointerAndData(member, field, result_.view)) return describe_.fieldType(member, native);
    if (member.nested != nullptr && type.record != nullptr && layoutIn(*member.nested, result_.view)->repeat == 1 &&
        (member.count == type.count || member.elementSize == type.elementSize)) {
      const Outcome& inner = comparer_.compare(*member.nested, result_.view, *type.record);
      if (Found found = adoptNested(inner, member, native)) return found;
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
    if (member.size() != field.size || !fitting_.fits(member, 0, field)) return describe_.fieldType(member, native);
    if (member.nested != nullptr) outcome_.flattened.push_back(member.nested);
    return std::nullopt;
  }

  /// Turns an inline array, or a struct around an array's first element, into the elements that it stands for.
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

  /// Tells whether this member and the next ones, which have no C fields of their names, together make up an array or a
  /// struct, as `float v, v2` do `float v[2]`.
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
    // One member of a union may stand for the whole union, if the next member does not start inside it.
    const Bytes room = (index + 1 < members_.size() ? members_[index + 1].offset : layout_.size) - start;
    const bool isUnion = field.type->record != nullptr && field.type->record->isUnion;
    return reached == field.size || (i > index && isUnion && (room >= field.size || !isInOrder()));
  }

  /// Records the comparison of a nested struct, and gives its cause as a difference of this member.
  Found adoptNested(const Outcome& inner, const Member& member, const PlacedField& native) {
    outcome_.nested.push_back(&inner);
    if (inner.comparison.verdict == Verdict::Skipped) fitting_.giveUp();
    if (inner.comparison.verdict != Verdict::Mismatch) return std::nullopt;
    return describe_.nested(member, native, inner.comparison.differences.front());
  }

  void notePointers(const Member& member, const CType& type) {
    if (member.element->kind == TypeRef::Kind::Pointer && type.pointee != nullptr) {
      outcome_.pointers.emplace_back(member.element, &type);
    }
  }

  /// Finds the member, if any, that is named after a C field which starts within the bytes of `member`.
  const Member* memberNamedAfterFieldIn(const Member& member) const {
    const auto named = namedMembersByOffset_.lower_bound(member.offset);
    return named != namedMembersByOffset_.end() && named->first < member.end() ? named->second : nullptr;
  }

  /// Finds the C struct that has the member's offset and size. It does not look inside a union, where nothing tells
  /// which alternative is meant.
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
    if (isInOrder() && memberNamedAfterFieldIn(member) != nullptr) return displace(explainPlace(index));
    if (const auto native = member.nested != nullptr ? recordAt(member, record_, 0) : std::nullopt) {
      return adoptNested(comparer_.compare(*member.nested, result_.view, *native->field->type->record), member,
                         *native);
    }
    if (fitting_.fits(member, member.offset, record_)) {
      if (const auto swapped = findSwappedParts(member, natives_, result_.view))
        return describe_.swapped(member, *swapped);
      if (member.nested != nullptr) outcome_.flattened.push_back(member.nested);
      if (next_ < natives_.size() && natives_[next_].offset == member.offset && !natives_[next_].isInUnion) {
        notePointers(member, *natives_[next_].field->type);
      }
      return std::nullopt;
    }
    return displace(explainPlace(index));
  }

  /// Finds the C field that was most likely meant by a member whose name C does not have.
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

  /// Tells whether the members from `index` on are the C fields from `native` on, in size and kind.
  bool restAgrees(std::size_t index, std::size_t native) const {
    return native <= natives_.size() &&
           std::ranges::equal(std::span(members_).subspan(index), std::span(natives_).subspan(native),
                              [](const Member& member, const PlacedField& other) {
                                return member.size() == other.field->size &&
                                       (member.form == Form::Float) == (other.field->type->form == Form::Float);
                              });
  }

  /// Tells whether a misfit member also moves the next one. If it does not, it is an extra field in C's padding.
  bool movesNext(std::size_t index) {
    return index + 1 == members_.size() || !fitting_.fits(members_[index + 1], members_[index + 1].offset, record_);
  }

  /// A member whose name C does not have fits nothing in its place. If the rest agrees without it, it is extra. If the
  /// rest agrees without the C field, that is missing. Otherwise the member is wrong for that field.
  Difference explainPlace(std::size_t index) {
    const Member& member = members_[index];
    const std::optional<PlacedField> native = counterpartOf(member);
    if (!native) return describe_.extra(member);
    if (!isInOrder() && record_.isUnion && std::ranges::any_of(memberNamedAfter_, std::identity()))
      return describe_.extra(member);
    if (isInOrder() && next_ < natives_.size() && native->field == natives_[next_].field) {
      if (memberNamedAfter_[next_] != nullptr || restAgrees(index + 1, next_)) return describe_.extra(member);
      if (restAgrees(index, next_ + 1)) return describe_.missing(*native, &member);
    }
    if (member.end() <= native->offset && !movesNext(index)) return describe_.extra(member);
    if (native->field->bitWidth > 0) return describe_.bitField(member, *native);
    Found found = checkType(index, *native);
    if (found) return *std::move(found);
    return member.offset != native->offset ? describe_.offset(member, *native) : describe_.extra(member);
  }

  Comparer& comparer_;
  Outcome& outcome_;
  Comparison& result_;
  const Record& record_;
  const Layout& layout_;
  /// The fields of the C# side and of the C side.
  std::vector<Member> members_;
  std::vector<PlacedField> natives_;
  Partners partners_;
  InnerNames innerNames_;
  std::vector<bool> isIntegerPiece_;
  /// For each of `natives_`, this is the member with its name, or null.
  std::vector<const Member*> memberNamedAfter_;
  std::map<Bytes, const Member*> namedMembersByOffset_;
  Fitting fitting_;
  Differences describe_;
  /// Where the members so far end, and the first of `natives_` that starts there or later.
  Bytes end_ = 0;
  std::size_t next_ = 0;
  bool isDisplaced_ = false;
  /// This is set once a flexible array has been met, after which the sizes need not agree.
  bool isOpenEnded_ = false;
};

}  // namespace

const Outcome& Comparer::compare(const TypeLayout& type, LayoutView view, const Record& record) {
  invariant(layoutIn(type, view) != nullptr, "a type is compared only in a view that it has");
  const auto [entry, isNew] = outcomes_.try_emplace({&type, view, &record}, Outcome{{&type, view, &record}});
  if (isNew) FieldWalk(*this, entry->second).run();
  return entry->second;
}

}  // namespace clrlayout::native
