#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "layout/engine/loader/method_table.h"
#include "layout/engine/loader/runtime_model.h"
#include "layout/model/type_table.h"
#include "layout/support/numbering.h"

namespace clrlayout::engine {

/// Owns the method tables of one platform, one for each type, and holds what the stages need to work on them.
class ClassLoader {
 public:
  ClassLoader(Platform on, TypeTable& table, std::optional<Bytes> statedVectorWidth);

  /// Gives the type's method table, at whatever stage that has reached.
  MethodTable& tableOf(const TypeRef* type);

  /// Makes a method table that `tableOf` will never return, as an array or a string of a given length needs.
  MethodTable& makeTable(const TypeRef* type);
  /// Refuses `type`, and keeps its layout for the types that hold it.
  void failAlone(MethodTable& type, LayoutError error);

  /// Puts the type arguments of `owner` into the declared type of one of its fields, or of its base.
  const TypeRef* typeIn(const MethodTable& owner, const TypeRef* declared) {
    return declared->isOpen ? types.substitute(declared, owner.type->arguments) : declared;
  }

  /// Gives the definition as this runtime reads it.
  const TypeDefinition& definitionOf(const TypeDecl& decl);

  /// Makes a loader for the same platform that has loaded nothing yet.
  std::unique_ptr<ClassLoader> makeEmptyCopy() const;

  /// Gives a second loader, in which a type can go through all the stages while this one is still inside stage 1. That
  /// loader may need one in turn. The chain is cut off after a few, because it could go on for ever, and null is
  /// returned then.
  ClassLoader* scratchLoader();

  /// Restarts the count of new instantiations, which is limited for each type that is asked for.
  void beginRequest() { instantiations_ = 0; }

  const Platform platform;
  const RuntimeModel& model;
  const RuntimeTraits& traits;
  const Bytes vectorWidth;
  TypeTable& types;
  /// If this is set, a field whose type is a type parameter counts as a reference. Otherwise it is unresolved.
  bool loadsOpenTypes = false;
  /// The types that have been through every stage, each after those that it nests.
  std::vector<MethodTable*> finished;

 private:
  /// How many loaders lead up to this one through `scratchLoader`.
  int scratchDepth_ = 0;
  std::unique_ptr<ClassLoader> scratch_;
  std::deque<TypeDefinition> reinterpreted_;
  std::deque<MethodTable> tables_;
  /// The types that `tableOf` has been asked for, and the table of each at its number.
  Numbering<const TypeRef*> knownTypes_;
  std::vector<MethodTable*> knownTables_;
  int instantiations_ = 0;
};

/// Takes `root` through one stage after the types that it needs. It does not recurse, so a deep input costs no stack.
///
/// `begin(type)` returns what the type needs, and `finish(type)` is called once those have been through the stage.
/// There are two exceptions. A need that is still Begun closes a cycle. And the needs that follow one with an error
/// are skipped, so they may be NotBegun.
template <typename Begin, typename Finish>
void inDependencyOrder(MethodTable& root, Progress MethodTable::* stage, Begin begin, Finish finish) {
  struct Frame {
    MethodTable* type;
    std::vector<MethodTable*> needs;
    std::size_t next = 0;
  };
  std::vector<Frame> stack;
  const auto leave = [&](MethodTable& type) {
    finish(type);
    type.*stage = Progress::Done;
  };
  const auto enter = [&](MethodTable& type) {
    if (type.*stage != Progress::NotBegun) return;
    type.*stage = Progress::Begun;
    std::vector<MethodTable*> needs = begin(type);
    // Most types wait for nothing, and then the stack is never allocated.
    if (std::ranges::all_of(needs, [&](const MethodTable* need) { return need->*stage == Progress::Done; })) {
      leave(type);
    } else {
      stack.push_back({&type, std::move(needs)});
    }
  };

  enter(root);
  while (!stack.empty()) {
    Frame& frame = stack.back();
    if (frame.next < frame.needs.size() && (frame.next == 0 || !frame.needs[frame.next - 1]->error)) {
      enter(*frame.needs[frame.next++]);
      continue;
    }
    leave(*frame.type);
    stack.pop_back();
  }
}

}  // namespace clrlayout::engine
