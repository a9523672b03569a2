#pragma once

#include <set>
#include <unordered_set>

#include "layout/native/constants/constant_index.h"
#include "layout/native/constants/constant_owners.h"
#include "layout/native/declaration_map.h"

namespace clrlayout::native {

struct ConstantPair {
  const ConstantDecl* ours = nullptr;
  /// This is null where the map names a constant or an enum that the headers lack on this target.
  const CConstant* theirs = nullptr;
  std::string missingName;
};

/// What the pairing of one program's constants on one target works with, and what it has found so far.
struct ConstantPairing {
  const ConstantIndex& index;
  const BindingEvidence& evidence;
  const DeclarationMap& map;
  Target target;
  /// The mappings that led to something in the headers.
  std::set<const TypeMapping*>& usedMappings;
  /// The C constants that have a partner among the types that are surely part of the binding.
  std::unordered_set<const CConstant*> claimed;
};

/// Gives the constants of a type that have a C partner, in declaration order. constant_pairing.cpp tells how.
std::vector<ConstantPair> pairConstants(const ConstantOwner& owner, ConstantPairing& pairing);

}  // namespace clrlayout::native
