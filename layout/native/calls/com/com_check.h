#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "layout/model/com_interface.h"
#include "layout/native/calls/call_comparison.h"
#include "layout/native/compare/members.h"
#include "layout/native/declaration_map.h"
#include "layout/native/pairing/name_index.h"

namespace clrlayout::native {

/// Compares the COM interfaces of programs with the vtables of their headers.
class ComCheck {
 public:
  ComCheck(const std::vector<ProgramTypes>& programs, const CrosscheckOptions& options);

  bool hasInterfaces() const { return !interfaces_.empty(); }

  /// Tells whether a mapping means one of the interfaces.
  bool isMeantBy(const TypeMapping& mapping) const { return meantMappings_.contains(&mapping); }
  /// Tells whether it has led to a vtable.
  bool hasUsed(const TypeMapping& mapping) const { return usedMappings_.contains(&mapping); }

  /// Gives a comparison for each method of the interfaces that the headers have. `structs` are the program's
  /// comparisons of types.
  std::vector<CallComparison> compare(const ProgramTypes& program, const NameIndex& names,
                                      std::span<const Comparison> structs);

 private:
  struct Interface {
    const TypeDecl* decl = nullptr;
    bool isGenerated = false;
    /// This is absent where a base is not in the inputs.
    std::optional<std::vector<VtableSlot>> slots;
  };

  struct Partner {
    /// This is null where the headers have no such type.
    const Record* record = nullptr;
    std::string name;
    bool isMapped = false;
  };

  Partner partnerOf(const TypeDecl& decl, const DeclarationMap& map, const NameIndex& names);

  const CrosscheckOptions& options_;
  std::unordered_map<const Module*, std::vector<Interface>> interfaces_;
  std::set<const TypeMapping*> meantMappings_;
  std::set<const TypeMapping*> usedMappings_;
};

}  // namespace clrlayout::native
