#pragma once

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/baseline/baseline.h"
#include "layout/model/signature.h"

namespace clrlayout::baseline {

/// Gives each type that a field mentions its name in the baseline, and gathers the entries of `Baseline::fieldTypes`.
/// The names do not depend on how the source spells a type, so source and its assembly give the same ones.
class FieldTypeTable {
 public:
  struct Use {
    std::string name;
    /// The enums outside the framework that the type mentions, at any depth.
    std::vector<const TypeRef*> enums;
    /// The name is, or is made from, one that has a FieldType.
    bool hasEntry = false;
    bool mentionsTuple = false;
  };

  const Use& use(const TypeRef& type);

  /// Gives the function pointer that a delegate is marshaled as. Its name is empty if the signature is not known.
  const Use& callbackOf(const TypeRef& delegate);

  std::unordered_map<std::string, FieldType> takeEntries();

 private:
  Use describe(const TypeRef& type);
  Use describeDeclaration(const TypeRef& type);
  Use describeInstance(const TypeRef& type);
  Use describeAround(const TypeRef& type);
  Use describeFunction(const Signature& signature);
  /// Adds `part` to the name `whole`, whose entry will be `entry`.
  static void addPart(Use& whole, FieldType& entry, const Use& part);
  void enter(const std::string& name, FieldType&& entry);

  std::unordered_map<const TypeRef*, Use> uses_;
  std::unordered_map<const TypeRef*, Use> callbacks_;
  std::unordered_map<std::string, FieldType> entries_;
  /// A name has several digests where platforms or programs declare it differently.
  std::unordered_map<std::string, std::set<std::string>> digests_;
};

}  // namespace clrlayout::baseline
