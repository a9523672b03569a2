#pragma once

#include <functional>
#include <map>
#include <set>
#include <unordered_set>

#include "layout/native/constants/constant_comparison.h"
#include "layout/native/constants/constant_index.h"
#include "layout/native/constants/constant_owners.h"
#include "layout/native/options.h"

namespace clrlayout::native {

/// Compares the enum members and `const` fields of programs with the constants of their headers.
class ConstantCheck {
 public:
  ConstantCheck(const std::vector<ProgramTypes>& programs, const CrosscheckOptions& options);

  /// Gives the test of whether some C# constant may pair with a macro, so that Clang evaluates only those. It is empty
  /// if there are no constants. It may be called on any thread, for as long as this object lives.
  std::function<bool(std::string_view)> wantedMacros() const;

  /// Tells whether a mapping means one of the enums, classes or constants, and whether it has led to anything in C.
  bool isMeantBy(const TypeMapping& mapping) const { return meantMappings_.contains(&mapping); }
  bool hasUsed(const TypeMapping& mapping) const { return usedMappings_.contains(&mapping); }

  /// `structs` are the program's comparisons of types, whose fields tell which C enums its enums stand for.
  void add(const ProgramTypes& program, const Unit& unit, const NameIndex& names, std::span<const Comparison> structs);

  /// Gives the comparisons with their fixes, sorted by constant in declaration order, and then by platform.
  std::vector<ConstantComparison> finish();

 private:
  void learnNames(const ConstantOwner& owner);
  std::vector<const ConstantOwner*> ownersIn(const ProgramTypes& program) const;
  void keep(ConstantComparison comparison);

  const CrosscheckOptions& options_;
  std::unordered_map<const Module*, std::vector<ConstantOwner>> owners_;
  std::unordered_set<std::string> plainNames_;
  std::set<const TypeMapping*> meantMappings_;
  std::set<const TypeMapping*> usedMappings_;
  std::map<const Unit*, ConstantIndex> indexes_;
  /// The comparisons of each constant, and where in that list those of a full name are.
  std::vector<std::vector<ConstantComparison>> comparisons_;
  std::unordered_map<std::string, std::size_t> ranks_;
};

}  // namespace clrlayout::native
