// The generator knows which C# field binds which C field, so a pair is right if each two agree in place, size and kind.
// If they do not, the question is whether a reader of the two sources could know. A reader does know if the sizes of
// the structs differ, or if two fields of one name disagree. The other fields that disagree are "strays", which a
// reader can only hold against whatever lies in their place. The pair is Wrong unless that explains every stray.
//
// Against `struct { int width, height; float gain; }`:
//
//     int height, width; float gain      Wrong, by the names
//     int b, a; float gain               Invisible: a binds width and b height, but each lies on an int
//     int a; float b; float gain         Wrong: nothing explains a float that lies on an int
//
// A pointer counts as an integer of its size, and signs do not count, as the manual says.

#include "tests/unit/mutation/truth.h"

#include <algorithm>
#include <functional>
#include <optional>

namespace clrlayout::mutation {
namespace {

/// A number or pointer: a field, or one element of an array.
struct Cell {
  const Placed* placed = nullptr;
  Bytes offset = 0;
  Bytes end = 0;

  bool overlaps(const Cell& other) const { return offset < other.end && other.offset < end; }
  bool holds(const Cell& other) const { return offset <= other.offset && other.end <= end; }
  bool isFiller() const { return placed->field->isFiller; }
  bool isBitField() const { return placed->field->bitWidth > 0; }
  bool isPointer() const { return placed->field->scalar->kind == Scalar::Kind::Pointer; }
  bool isRawByte() const { return placed->count > 1 && placed->elementSize == 1; }
};

Cell wholeOf(const Placed& placed) {
  return {&placed, placed.offset, placed.end()};
}

/// A function is no data, and the text of a string is no array of wider integers. Anything else may stand for bytes.
bool pointsToOther(const Placed& ours, const Placed& theirs) {
  if (!ours.isInCSharp || !wholeOf(ours).isPointer() || !wholeOf(theirs).isPointer()) return false;
  const std::string_view meant = ours.field->scalar->c;
  const std::string_view real = theirs.field->scalar->c;
  return meant != real && meant != "void *" && real != "void *" && !(meant == "int32_t *" && real == "const char *");
}

bool isSameKind(const Placed& a, const Placed& b) {
  if (a.type != nullptr || b.type != nullptr) return a.type != nullptr && b.type != nullptr;
  // The marshaler turns a bool into 0 or 1, which no address survives.
  const auto losesAddress = [](const Placed& ours, const Placed& theirs) {
    return ours.isBool && wholeOf(theirs).isPointer();
  };
  return a.isFloat == b.isFloat && !losesAddress(a, b) && !losesAddress(b, a) && !pointsToOther(a, b) &&
         !pointsToOther(b, a);
}

std::vector<Cell> cellsOf(const Placement& all) {
  std::vector<Cell> cells;
  for (const Placed& placed : all) {
    for (Bytes at = placed.offset; placed.type == nullptr && at < placed.end(); at += placed.elementSize) {
      cells.push_back({&placed, at, at + placed.elementSize});
    }
  }
  return cells;
}

bool isCovered(const Cell& cell, const std::vector<Cell>& others, const auto& counts) {
  for (Bytes at = cell.offset; at < cell.end; ++at) {
    const auto covers = [&](const Cell& other) { return other.offset <= at && at < other.end && counts(other); };
    if (std::ranges::none_of(others, covers)) return false;
  }
  return true;
}

bool hasTwin(const Cell& cell, const std::vector<Cell>& others) {
  return std::ranges::any_of(others, [&](const Cell& other) {
    return other.holds(cell) && cell.holds(other) && isSameKind(*other.placed, *cell.placed) && !other.isFiller() &&
           !other.isBitField();
  });
}

/// Tells whether smaller integers fill an integer, or raw bytes any number. A pointer is never made of parts.
bool isMadeOfParts(const Cell& whole, const std::vector<Cell>& others) {
  return !whole.isPointer() && !whole.isFiller() && isCovered(whole, others, [&](const Cell& part) {
    return whole.holds(part) && !part.isFiller() && !part.isBitField() &&
           (part.isRawByte() || (!whole.placed->isFloat && !part.placed->isFloat));
  });
}

/// Tells whether the two sides divide these bytes into integers in different ways.
bool isRegrouped(const Cell& cell, const std::vector<Cell>& own, const std::vector<Cell>& others) {
  return isMadeOfParts(cell, others) || std::ranges::any_of(others, [&](const Cell& whole) {
           return whole.holds(cell) && (cell.isRawByte() || (!cell.placed->isFloat && !whole.placed->isFloat)) &&
                  isMadeOfParts(whole, own);
         });
}

class Judge {
 public:
  Judge(const Placement& c, const Placement& csharp) : c_(c), csharp_(csharp) {}

  Truth run() {
    if (c_.front().end() != csharp_.front().end()) return Truth::Wrong;
    for (std::size_t i = 1; i < c_.size(); ++i) holdToCounterpart(i);
    if (truth_ == Truth::Wrong) return truth_;
    findBoundFields();
    for (std::size_t i = 1; i < c_.size(); ++i) {
      if (c_[i].type == nullptr && !agrees_[i]) worsen(explainInC(i));
    }
    for (std::size_t i = 1; i < csharp_.size(); ++i) {
      if (csharp_[i].type == nullptr && isStray_[i]) worsen(explainInCSharp(csharp_[i]));
    }
    return truth_;
  }

 private:
  void worsen(Truth truth) { truth_ = std::max(truth_, truth); }

  void holdToCounterpart(std::size_t index) {
    const Placed& theirs = c_[index];
    const auto ours = std::ranges::find(csharp_, theirs.identity, &Placed::identity);
    isHidden_[index] = isHidden_[theirs.parent];
    if (ours == csharp_.end()) return;
    counterparts_[index] = &*ours;
    // Fillers of different names owe each other nothing.
    if (theirs.field->isFiller && !ours->field->keepsName && !isSame(*ours, theirs)) return;
    const bool isNamed = ours->field->keepsName && !isHidden_[index];
    agrees_[index] = theirs.field->bitWidth > 0 ? holdsBits(*ours, theirs) : isSame(*ours, theirs);
    if (agrees_[index]) {
      isStray_[static_cast<std::size_t>(ours - csharp_.begin())] = false;
      isAnchored_[index] = isNamed;
      const bool mixesPointers = theirs.type == nullptr && wholeOf(theirs).isPointer() != wholeOf(*ours).isPointer();
      if (theirs.field->bitWidth > 0 || mixesPointers || (theirs.field->isFiller && !isNamed)) worsen(Truth::Right);
      // A renamed struct in a union may as well stand for the whole union, of which it then leaves out the rest.
      if (theirs.type != nullptr && !isNamed && c_[theirs.parent].type->isUnion) worsen(Truth::Right);
      return;
    }
    // The names `x0, x1` do not say how long x is, nor that it is an array at all.
    const bool isRunInDoubt =
        ours->field->arrayForm == ArrayForm::Run &&
        (theirs.count == 1 ||
         (ours->offset == theirs.offset && ours->elementSize == theirs.elementSize && isSameKind(*ours, theirs)));
    worsen(isNamed && !isRunInDoubt ? Truth::Wrong : Truth::Invisible);
    // The names inside a struct say nothing of where a renamed field of that type belongs.
    isHidden_[index] = isHidden_[index] || (!theirs.field->name.empty() && ours->offset != theirs.offset);
  }

  static bool isSame(const Placed& a, const Placed& b) {
    return a.offset == b.offset && a.elementSize == b.elementSize && a.count == b.count && isSameKind(a, b);
  }

  /// Tells whether an integer holds a bit-field, and none of the other fields of its struct.
  bool holdsBits(const Placed& ours, const Placed& bits) const {
    const auto isInTheWay = [&](const Placed& other) {
      return other.field != nullptr && other.parent == bits.parent && other.identity != bits.identity &&
             wholeOf(other).overlaps(wholeOf(ours));
    };
    return !ours.isFloat && !wholeOf(ours).isPointer() && wholeOf(ours).holds(wholeOf(bits)) &&
           ours.end() <= c_[bits.parent].end() && std::ranges::none_of(c_, isInTheWay);
  }

  void findBoundFields() {
    for (std::size_t i = c_.size(); i-- > 1;) {
      isBound_[i] = isBound_[i] || counterparts_[i] != nullptr;
      if (isBound_[i]) isBound_[c_[i].parent] = true;
      if (isAnchored_[i]) isAnchored_[c_[i].parent] = true;
    }
  }

  /// Tells whether a C field is in a member of a union, or is one, for which `test(member, union)` holds.
  bool isInUnionMember(std::size_t index, const auto& test) const {
    for (; index != 0; index = c_[index].parent) {
      if (c_[c_[index].parent].type->isUnion && test(index, c_[index].parent)) return true;
    }
    return false;
  }

  bool isInUnion(const Placed& theirs) const {
    return isInUnionMember(static_cast<std::size_t>(&theirs - c_.data()), [](auto...) { return true; });
  }

  /// A C# struct in which no name is right may as well stand for fewer fields, so the one around it counts too.
  bool isInExplicitStruct(std::size_t index) const {
    for (index = c_[index].parent; index != 0; index = c_[index].parent) {
      const Placed* ours = counterparts_[index];
      if (ours == nullptr) continue;
      if (ours->type != nullptr && ours->type->isExplicit) return true;
      if (isAnchored_[index]) return false;
    }
    return csharp_.front().type->isExplicit;
  }

  /// Tells whether a cell is, or lies in, a C# integer that has exactly the bytes of a C struct of integers.
  bool isInMergedStruct(const Cell& cell) {
    const auto isNoInteger = [](const Cell& other) { return other.placed->isFloat || other.isPointer(); };
    return std::ranges::any_of(csharpCells(), [&](const Cell& whole) {
      const auto isUnder = [&](const Placed& theirs) {
        return theirs.type != nullptr && !theirs.type->isUnion && theirs.offset == whole.offset &&
               theirs.end() == whole.end;
      };
      return whole.holds(cell) && !isNoInteger(whole) && std::ranges::any_of(c_, isUnder) &&
             !meetsInC(whole, isNoInteger);
    });
  }

  Truth explainInC(std::size_t index) {
    const auto isLeftOut = [&](std::size_t member, std::size_t all) { return !isBound_[member] && isBound_[all]; };
    if (c_[index].field->isFiller || isInUnionMember(index, isLeftOut)) return Truth::Right;
    const auto seemsLeftOut = [&](std::size_t member, std::size_t all) {
      return !isAnchored_[member] && isBound_[all];
    };
    if (isInUnionMember(index, seemsLeftOut)) return Truth::Invisible;
    return worstOfCells(c_[index], cCells(), [&](const Cell& cell) {
      const auto isInteger = [](const Cell& other) { return !other.placed->isFloat && !other.isFiller(); };
      if (cell.isBitField() ? isCovered(cell, csharpCells(), isInteger) : hasTwin(cell, csharpCells())) {
        return Truth::Invisible;
      }
      const auto standsIn = [&](const Cell& other) {
        return other.isFiller() || (cell.isBitField() && isInteger(other));
      };
      const bool isExcused = isInExplicitStruct(index) || isCovered(cell, csharpCells(), standsIn) ||
                             isRegrouped(cell, cCells(), csharpCells()) || isInMergedStruct(cell);
      return isExcused ? Truth::Excusable : Truth::Wrong;
    });
  }

  bool meetsInC(const Cell& cell, const auto& counts) {
    return std::ranges::any_of(cCells(), [&](const Cell& other) { return other.overlaps(cell) && counts(other); });
  }

  bool isPrivate(const Placed& ours) const {
    return ours.field != nullptr && (ours.field->isPrivate || isPrivate(csharp_[ours.parent]));
  }

  Truth explainInCSharp(const Placed& stray) {
    if (stray.field->isFiller) {
      // One that starts on the filler of a C struct is not in the way of the other members of a union.
      const bool isOnFiller = meetsInC(wholeOf(stray), [&](const Cell& other) {
        const Placed& parent = c_[other.placed->parent];
        return other.isFiller() && other.offset == stray.offset && !parent.type->isUnion && stray.end() <= parent.end();
      });
      const auto isData = [&](const Cell& other) {
        return !other.isFiller() && !(isOnFiller && isInUnion(*other.placed));
      };
      const bool overlaysData = csharp_[stray.parent].type->isExplicit && meetsInC(wholeOf(stray), isData);
      return overlaysData ? Truth::Invisible : Truth::Right;
    }
    return worstOfCells(stray, csharpCells(), [&](const Cell& cell) {
      if (hasTwin(cell, cCells()) || coversBits(cell)) return Truth::Invisible;
      const Cell declared = stray.field->arrayForm == ArrayForm::Run ? cell : wholeOf(stray);
      const bool isExcused = (isPrivate(stray) && !meetsInC(declared, isDataOutsideUnions())) ||
                             isCovered(cell, cCells(), [](const Cell& other) { return other.isFiller(); }) ||
                             isRegrouped(cell, csharpCells(), cCells()) || isInMergedStruct(cell);
      return isExcused ? Truth::Excusable : Truth::Wrong;
    });
  }

  /// What one member of a union holds may be padding in another.
  std::function<bool(const Cell&)> isDataOutsideUnions() const {
    return [this](const Cell& cell) { return !cell.isFiller() && !cell.isBitField() && !isInUnion(*cell.placed); };
  }

  bool coversBits(const Cell& cell) {
    return !cell.placed->isFloat && meetsInC(cell, [](const Cell& other) { return other.isBitField(); }) &&
           !meetsInC(cell, isDataOutsideUnions());
  }

  static Truth worstOfCells(const Placed& placed, const std::vector<Cell>& cells, const auto& explain) {
    Truth worst = Truth::Exact;
    for (const Cell& cell : cells) {
      if (cell.placed == &placed) worst = std::max(worst, explain(cell));
    }
    return worst;
  }

  const std::vector<Cell>& cCells() { return cCells_ ? *cCells_ : cCells_.emplace(cellsOf(c_)); }
  const std::vector<Cell>& csharpCells() {
    return csharpCells_ ? *csharpCells_ : csharpCells_.emplace(cellsOf(csharp_));
  }

  const Placement& c_;
  const Placement& csharp_;
  Truth truth_ = Truth::Exact;
  std::optional<std::vector<Cell>> cCells_;
  std::optional<std::vector<Cell>> csharpCells_;
  std::vector<bool> isStray_ = std::vector<bool>(csharp_.size(), true);

  // These have an entry for each C field.
  std::vector<const Placed*> counterparts_ = std::vector<const Placed*>(c_.size());
  std::vector<bool> agrees_ = std::vector<bool>(c_.size());
  /// Its name cannot show a reader where it belongs.
  std::vector<bool> isHidden_ = std::vector<bool>(c_.size());
  /// It has a counterpart, or holds a field that has.
  std::vector<bool> isBound_ = std::vector<bool>(c_.size());
  /// The same, for a counterpart that agrees with it and has its name.
  std::vector<bool> isAnchored_ = std::vector<bool>(c_.size());
};

}  // namespace

Truth truthOf(const Placement& c, const Placement& csharp) {
  return Judge(c, csharp).run();
}

}  // namespace clrlayout::mutation
