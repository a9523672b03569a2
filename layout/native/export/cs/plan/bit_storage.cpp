// C# has no bit-fields, so their bits are kept in private integers. These must not overlap the other fields, although
// a compiler's own units may. With GCC's rules:
//
//     struct { unsigned a : 3, b : 9; }         one uint at 0
//     struct { char c; unsigned a : 20; }       `c` lies in the unit of `a`, which so gets a byte at 1 and a ushort at
//     2

#include "layout/native/export/cs/plan/bit_storage.h"

#include <span>

namespace clrlayout::native::cs {
namespace {

constexpr Bytes kLargestUnit = 8;
constexpr Bytes kBitsPerByte = 8;

/// Covers the bit-fields that lie between two other fields, in the bytes from `floor` to `ceiling`.
class RunCover {
 public:
  RunCover(const Record& record, Bytes floor, Bytes ceiling) : record_(record), floor_(floor), ceiling_(ceiling) {}

  std::vector<StorageUnit> cover(std::span<const CField* const> run, StorageStyle style) && {
    for (std::size_t i = 0; i < run.size(); ++i) {
      const CField& field = *run[i];
      const bool isCovered = field.offset + field.size <= end();
      // In a union, a later bit-field may have the larger type, and the union's size follows that.
      if (isCovered && !record_.isUnion) continue;
      if (style == StorageStyle::Declared && addDeclaredUnit(field)) continue;
      if (!isCovered) addTightUnits(field, endOfBytesInUse(run.subspan(i)));
    }
    return std::move(units_);
  }

 private:
  Bytes end() const { return units_.empty() ? floor_ : units_.back().offset + units_.back().size; }

  bool isAligned(Bytes offset, Bytes size) const { return offset % std::min(size, record_.alignment) == 0; }

  /// The unit takes the place of the smaller ones that it includes.
  bool addDeclaredUnit(const CField& field) {
    const Bytes size = field.type->elementSize;
    if (size > kLargestUnit) return false;
    // Under a `#pragma pack`, a unit may start with its first bit-field.
    for (const Bytes start : {field.offset / size * size, field.offset}) {
      const auto isCut = [&](StorageUnit unit) { return unit.offset < start && unit.offset + unit.size > start; };
      if (start < floor_ || start + size > ceiling_ || start + size < std::max(end(), field.offset + field.size) ||
          !isAligned(start, size) || std::ranges::any_of(units_, isCut)) {
        continue;
      }
      std::erase_if(units_, [&](StorageUnit unit) { return unit.offset >= start; });
      units_.push_back({start, size});
      return true;
    }
    return false;
  }

  static Bytes endOfBytesInUse(std::span<const CField* const> fields) {
    Bytes last = fields.front()->offset;
    for (const CField* field : fields) {
      if (field->offset > last) break;
      last = std::max(last, field->offset + field->size);
    }
    return last;
  }

  void addTightUnits(const CField& field, Bytes limit) {
    for (Bytes at = std::max(end(), field.offset); at < field.offset + field.size; at = end()) {
      Bytes size = record_.pack != 0 ? kLargestUnit : std::min(kLargestUnit, record_.alignment);
      while (at + size > limit || !isAligned(at, size)) size /= 2;
      units_.push_back({at, size});
    }
  }

  const Record& record_;
  Bytes floor_;
  Bytes ceiling_;
  std::vector<StorageUnit> units_;
};

}  // namespace

std::vector<StorageUnit> storageFor(const Record& record, StorageStyle style) {
  std::vector<StorageUnit> units;
  std::vector<const CField*> run;
  Bytes floor = 0;
  const auto endRun = [&](Bytes ceiling) {
    if (run.empty()) return;
    std::ranges::copy(RunCover(record, floor, ceiling).cover(run, style), std::back_inserter(units));
    run.clear();
  };
  for (const CField& field : record.fields) {
    if (field.bitWidth > 0) {
      run.push_back(&field);
    } else if (!record.isUnion) {
      endRun(field.offset);
      floor = field.offset + field.size;
    }
  }
  endRun(record.size);
  return units;
}

std::vector<BitSlice> slicesOf(const CField& field, const std::vector<StorageUnit>& units) {
  const Bytes first = field.offset * kBitsPerByte + field.bitOffset;
  std::vector<BitSlice> slices;
  const auto isBefore = [&](StorageUnit unit) { return unit.offset + unit.size <= field.offset; };
  for (auto i = static_cast<std::size_t>(std::ranges::partition_point(units, isBefore) - units.begin());
       i < units.size() && units[i].offset < field.offset + field.size; ++i) {
    const Bytes start = units[i].offset * kBitsPerByte;
    const Bytes from = std::max(first, start);
    const Bytes to = std::min(first + field.bitWidth, start + units[i].size * kBitsPerByte);
    if (from < to) slices.push_back({static_cast<int>(i), static_cast<int>(from - start), static_cast<int>(to - from)});
  }
  return slices;
}

}  // namespace clrlayout::native::cs
