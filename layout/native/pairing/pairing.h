#pragma once

#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "layout/native/pairing/affixes.h"
#include "layout/native/pairing/c_idioms.h"
#include "layout/native/pairing/header_check.h"
#include "layout/native/pairing/pairs.h"
#include "layout/native/pairing/type_map.h"

namespace clrlayout::native {

/// Decides which C type each C# type of one program binds on one platform. header_check.cpp gives the order of the
/// steps, and each group of them has a file of its own.
class Pairing {
 public:
  Pairing(const ProgramTypes& program, const NameIndex& names, const CrosscheckOptions& options);

  HeaderCheck run() &&;

 private:
  /// A C# type that is reached through some pointers, beside what C has in the same place.
  struct Meeting {
    const TypeLayout* type = nullptr;
    LayoutView view = LayoutView::Marshaled;
    int indirections = 0;
    CPlace place;
    PairedBy evidence = PairedBy::Parameter;
    engine::Passing passing = engine::Passing::ByPointer;

    /// Gives the struct that C has behind just as many pointers, or null.
    const Record* record() const;
    /// Tells whether C code would pass an `own` here, where `expected` is declared.
    bool allowsCast(const Record& own, const Record& expected) const;
  };

  /// The C type that a C# type's name alone leads to. `name` is null if there is none.
  struct Namesake {
    const CName* name = nullptr;
    PairedBy evidence = PairedBy::Name;

    const Record* record() const { return name != nullptr ? name->type->record : nullptr; }
  };

  // header_check.cpp
  bool isWanted(const TypeLayout& type) const;
  const CFunction* functionOf(const NativeImport& import) const;
  bool pairByMap(const TypeLayout& type);
  void pairByMatch(const TypeLayout& type, const NameIndex::Match& match, PairedBy evidence);

  // by_places.cpp
  void pairByCalls();
  void skipCustomMarshaled(const NativeImport& import);
  void pairByCallbacks();
  void pairByCallback(const TypeRef& callback, const CType& pointer);
  void pairByPointers();
  void pairInPlace(const Meeting& meeting);
  void pairWithRecord(const Meeting& meeting, const Record& expected, const Namesake& namesake);

  // by_conversions.cpp
  std::vector<Meeting> findConversions();
  void pairByConversions();

  // by_names.cpp
  void learnFromPairs();
  void learnFromWrappers();
  /// What the names of the types that are not nested in a struct say, taken together.
  struct OuterNames {
    std::unordered_set<std::string_view> names;
    /// The stems of the structs without references whose whole names C does not have.
    std::unordered_set<std::string> wrappedNames;
    /// The records that have a C# type already, or one of exactly their name.
    std::unordered_set<const Record*> boundRecords;
  };
  OuterNames listOuterNames() const;
  void pairByNames();
  bool keepsSpellingOfC() const;
  bool hasMoreThanItsName(const TypeLayout& type, const CName& name) const;
  void pairByLearnedNames();
  const CName* learnedNameOf(const TypeLayout& type) const;
  Namesake namesakeOf(const TypeLayout& type) const;
  std::string nearestNameTo(const TypeLayout& type) const;

  const ProgramTypes& program_;
  const NameIndex& names_;
  const CrosscheckOptions& options_;
  /// The selected types that are meant for the target, with outer types before those that they may hold.
  std::vector<const TypeLayout*> types_;
  std::unordered_set<const TypeLayout*> selected_;
  TypeMap map_;
  std::unordered_set<const TypeLayout*> mapped_;
  Affixes affixes_;
  Pairs pairs_;
  std::vector<NativeUse> declaredUses_;
  std::set<std::pair<const TypeRef*, const CFunction*>> followedCallbacks_;
};

}  // namespace clrlayout::native
