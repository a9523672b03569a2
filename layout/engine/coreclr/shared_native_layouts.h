#pragma once

#include <functional>
#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "layout/engine/loader/class_loader.h"

namespace clrlayout::engine {

/// Withdraws the marshaled layouts that depend on the order in which a program marshals its types.
///
/// CoreCLR keeps one native layout for all the instantiations that differ only in reference-type arguments, and the
/// first one that is marshaled decides it. Take `struct Box<T> { T Value; }`. If a program has both `Box<string>` and
/// `Box<SomeSequentialClass>`, then `Value` is a pointer in both or an inline struct in both, depending on which ran
/// first. Neither layout can be promised, nor that of any type which holds one of them.
///
/// Each instantiation is judged against the program's types, and never against what else the engine was asked. That
/// is what keeps an answer from depending on the order of the questions.
///
/// Source: InitializeNativeLayoutFieldMetadataThrowing in classlayoutinfo.cpp stores the layout in the EEClass, which
/// such instantiations share. pin:SharedNativeLayout
class SharedNativeLayouts {
 public:
  using TypesInUse = std::function<std::vector<const TypeRef*>()>;

  SharedNativeLayouts(ClassLoader& loader, TypesInUse typesInUse)
      : loader_(loader), typesInUse_(std::move(typesInUse)) {}

  /// Reviews all that has been laid out since the last call, which was done to answer for `requested`.
  void reviewAfter(const TypeRef* requested);

 private:
  void collectInstantiations(const TypeRef* requested);
  bool hasConflictingLayouts(const MethodTable& table);
  void withdrawIfConflicting(MethodTable& table);
  const TypeRef* canonicalFormOf(const TypeRef* type);

  ClassLoader& loader_;
  TypesInUse typesInUse_;
  /// How many of the finished types have been looked at.
  std::size_t reviewed_ = 0;
  bool hasCollected_ = false;
  /// Lays out the program's types, where the main loader already holds one that is not the program's.
  std::unique_ptr<ClassLoader> collectingLoader_;
  /// The program's first instantiation of each canonical form, and the forms of which it has two that disagree.
  std::unordered_map<const TypeRef*, const MethodTable*> firstOfForm_;
  std::unordered_set<const TypeRef*> conflictingForms_;
  std::unordered_map<const TypeRef*, const TypeRef*> canonicalForms_;
  std::unordered_map<const TypeLayout*, Cause> withdrawn_;
};

}  // namespace clrlayout::engine
