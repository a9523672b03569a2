#pragma once

#include <deque>
#include <memory>
#include <unordered_map>
#include <vector>

#include "layout/engine/subject.h"
#include "layout/model/type_table.h"

namespace clrlayout::engine {

/// Owns the subjects of one platform, one for each type, and what is needed to work on them.
class Subjects {
 public:
  Subjects(Platform on, TypeTable& table) : platform(on), rules(rulesFor(on)), types(table) {}

  /// At whatever stage it has reached.
  Subject& of(const TypeRef* type);

  /// One that `of` will not return again, for an array or a string with a length.
  Subject& make(const TypeRef* type);

  /// A field's or base's type, as the instantiation `owner` has it.
  const TypeRef* typeIn(const Subject& owner, const TypeRef* declared) {
    return declared->isOpen ? types.substitute(declared, owner.type->arguments) : declared;
  }

  /// The definition as this runtime reads it.
  const TypeDefinition& definitionOf(const TypeDecl& decl);

  /// A second set for the same platform, for when stage 1 needs what only stage 3 gives. Null after a few of them.
  Subjects* deputy();

  /// Starts the count of instantiations anew, for the next type that is asked for.
  void beginRequest() { instantiations_ = 0; }

  const Platform platform;
  Rules rules;
  TypeTable& types;
  /// A field whose type is a type parameter counts as a reference, as it does when the runtime loads an open type.
  bool loadsOpenTypes = false;
  /// Those that have been through every stage, each after the ones that it nests.
  std::vector<Subject*> finished;

 private:
  int rank_ = 0;
  std::unique_ptr<Subjects> deputy_;
  std::deque<TypeDefinition> definitions_;
  std::deque<Subject> all_;
  std::unordered_map<const TypeRef*, Subject*> byType_;
  int instantiations_ = 0;
};

/// Takes `root` through one stage, after the subjects that it needs, without recursion. `begin` returns those needs.
/// `finish` may find one of them still Begun, which is a cycle, or NotBegun, when an earlier one has an error.
template <typename Begin, typename Finish>
void inDependencyOrder(Subject& root, Progress Subject::* progress, Begin begin, Finish finish) {
  struct Frame {
    Subject* subject;
    std::vector<Subject*> needs;
    std::size_t next = 0;
  };
  std::vector<Frame> stack;
  const auto enter = [&](Subject& subject) {
    if (subject.*progress != Progress::NotBegun) return;
    subject.*progress = Progress::Begun;
    stack.push_back({&subject, begin(subject)});
  };

  enter(root);
  while (!stack.empty()) {
    Frame& frame = stack.back();
    if (frame.next < frame.needs.size() && (frame.next == 0 || !frame.needs[frame.next - 1]->error)) {
      enter(*frame.needs[frame.next++]);
      continue;
    }
    finish(*frame.subject);
    frame.subject->*progress = Progress::Done;
    stack.pop_back();
  }
}

}  // namespace clrlayout::engine
