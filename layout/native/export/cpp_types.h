#pragma once

#include <deque>
#include <map>

#include "layout/native/compare/members.h"
#include "layout/native/export/cpp_body.h"

namespace clrlayout::native {

enum class CppStyle : std::uint8_t {
  /// The fields are declared as a C++ programmer would, whether or not that gives the runtime's layout.
  Natural,
  /// The struct is natural where that gives the runtime's layout, and else is reordered, packed and padded until it
  /// does.
  Exact,
};

/// A C# type as a C++ struct, on one platform.
struct CppStruct {
  const TypeLayout* type = nullptr;
  LayoutView view = LayoutView::Marshaled;
  /// Says why C++ cannot have such a struct, in which case the members below mean nothing.
  std::string whyImpossible;
  /// A name such as "Demo::Net", or nothing.
  std::string nameSpace;
  std::string name;
  /// The text that defines the struct inside its namespace.
  std::string definition;
  bool hasAnonymousStructs = false;
  std::vector<CppMember> members;
  /// The size that the runtime gives. For an object in managed memory it includes the header, as the members' offsets
  /// do.
  Bytes size = 0;
  Bytes headerSize = 0;
  /// The alignment that C++ gives.
  Bytes alignment = 1;
  bool isOverAligned = false;
  std::vector<const CppStruct*> dependencies;

  std::string qualifiedName() const { return nameSpace.empty() ? name : nameSpace + "::" + name; }
};

/// Gives the includes and macros that generated structs rely on.
std::string cppPreamble(bool hasAnonymousStructs);

/// Makes the C++ structs of C# types. A type keeps its name on all platforms.
class CppTypes {
 public:
  explicit CppTypes(CppStyle style) : style_(style) {}

  const CppStruct& structOf(const TypeLayout& type, LayoutView view);

  /// Each struct comes after those that it contains.
  std::deque<CppStruct> all;

 private:
  void build(CppStruct& made);
  void addMembers(CppStruct& made, CppScope& scope);
  CppMember memberFor(const Member& member, CppStruct& made);
  void giveName(CppStruct& made, const std::string& body);

  CppStyle style_;
  std::map<std::pair<const TypeLayout*, LayoutView>, const CppStruct*> made_;
  /// The names that are taken in each namespace.
  std::map<std::string, CppScope> scopes_;
  /// The C++ names of each C# type, and the body that each name stands for on a platform.
  std::map<std::string, std::vector<std::string>> names_;
  std::map<std::tuple<Target, Runtime, std::string>, std::string> bodies_;
};

}  // namespace clrlayout::native
