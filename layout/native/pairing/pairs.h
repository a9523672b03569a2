#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "layout/native/compare/comparer.h"
#include "layout/native/compare/members.h"
#include "layout/native/options.h"

namespace clrlayout::native {

/// The comparer takes only records, so this makes them up for other C types.
class MadeRecords {
 public:
  /// Gives a record whose only field, without a name, is `count` of `type`.
  const Record& around(const CType& type, std::int64_t count, const Place& place = {});

 private:
  std::deque<CType> types_;
  std::deque<Record> records_;
  std::map<std::pair<const CType*, std::int64_t>, const Record*> known_;
};

/// The pairs of one program on one platform. It has each one compared, and collects those that a comparison leads to.
class Pairs {
 public:
  Pairs(const ProgramTypes& program, const CrosscheckOptions& options) : program_(program), options_(options) {}

  void add(const TypeLayout& type, LayoutView view, const Record& record, PairedBy evidence);
  /// Compares each layout in which the type crosses.
  void add(const TypeLayout& type, const CName& name, PairedBy evidence);
  /// Pairs a type with `count` of a C number or pointer.
  void add(const TypeLayout& type, LayoutView view, const CType& element, std::int64_t count, PairedBy evidence);
  /// Reports a type that has no C type, with the reason.
  void skip(const TypeLayout& type, std::string reason);

  /// Takes note that a method's body converts a pointer of native code to or from this layout of the type.
  void noteConversion(const TypeLayout& type, LayoutView view) { addOnce(convertedViews_[&type], view); }
  /// Takes note that the type is one kind of address, which is passed with its length for the generic `record`.
  void noteAddress(const TypeLayout& type, const Record& record) { addresses_.emplace(&type, &record); }

  /// Tells whether the type reaches native code, through a P/Invoke's signature or a conversion.
  bool crosses(const TypeLayout& type) const;
  bool isPaired(const TypeLayout& type) const { return paired.contains(&type); }
  /// Unlike `isPaired`, this is false for a type that was only a part of another's comparison.
  bool hasComparison(const TypeLayout& type) const { return compared_.contains(&type); }
  /// Gives the struct that a C name means for a type. A number, pointer or array becomes a record of one field.
  const Record& recordOf(const CName& name, const TypeLayout& type);
  /// Gives what keeps those records alive.
  std::shared_ptr<const void> storage() const { return made_; }

  std::vector<Comparison> comparisons;
  std::unordered_set<const TypeLayout*> paired;
  /// The records of `comparisons`.
  std::unordered_set<const Record*> taken;
  /// The fields that are pointers or callbacks on both sides, and that have yet to be followed.
  std::deque<std::pair<const TypeRef*, const CType*>> pointers;
  std::deque<std::pair<const TypeRef*, const CType*>> callbacks;
  /// All the callbacks that have been met in fields.
  std::vector<CallbackField> callbackFields;

 private:
  bool isOnlyPointedTo(const TypeLayout& type) const;
  void follow(const Outcome& outcome);
  void keep(Comparison comparison, std::optional<PairedBy> evidence);

  const ProgramTypes& program_;
  const CrosscheckOptions& options_;
  Comparer comparer_;
  std::shared_ptr<MadeRecords> made_ = std::make_shared<MadeRecords>();
  std::unordered_map<const TypeLayout*, std::vector<LayoutView>> convertedViews_;
  std::set<std::pair<const TypeLayout*, const Record*>> addresses_;
  std::set<std::tuple<const TypeLayout*, LayoutView, const Record*>> tried_;
  std::unordered_set<const Outcome*> followed_;
  std::unordered_set<const TypeLayout*> compared_;
  /// The index in `comparisons` of each type's pair with the record of some name.
  std::map<std::pair<const TypeLayout*, std::string>, std::size_t> kept_;
};

}  // namespace clrlayout::native
