#pragma once

#include <deque>
#include <map>

#include "layout/native/compare/members.h"
#include "layout/native/export/cpp_body.h"

namespace clrlayout::native {

enum class CppStyle : std::uint8_t {
  /// As a C++ programmer would declare the same fields, whether or not that gives the runtime's layout.
  Natural,
  /// Natural where that gives the runtime's layout, and else reordered, packed and padded until it does.
  Exact,
};

/// A C# type as a C++ struct, on one platform.
struct CppStruct {
  const TypeLayout* type = nullptr;
  LayoutView view = LayoutView::Marshaled;
  /// Why there is no such struct. Nothing below is set then.
  std::string obstacle;
  /// "Demo::Net", or empty.
  std::string nameSpace;
  std::string name;
  /// To stand inside its namespace.
  std::string definition;
  std::vector<CppMember> members;
  /// The runtime's. For an object in managed memory it includes the header, as the members' offsets do.
  Bytes size = 0;
  Bytes headerSize = 0;
  /// In C++.
  Bytes alignment = 1;
  bool isOverAligned = false;
  std::vector<const CppStruct*> dependencies;

  std::string qualifiedName() const { return nameSpace.empty() ? name : nameSpace + "::" + name; }
};

/// The includes and macros that generated structs rely on.
std::string cppPreamble(bool hasAnonymousStructs);

/// Makes the C++ structs of C# types. A type keeps its name on all platforms.
class CppTypes {
 public:
  explicit CppTypes(CppStyle style) : style_(style) {}

  const CppStruct& structOf(const TypeLayout& type, LayoutView view);

  /// Each after those that it contains.
  std::deque<CppStruct> all;

 private:
  void build(CppStruct& made);
  void addMembers(CppStruct& made, CppScope& scope);
  CppMember memberFor(const Member& member, CppStruct& made);
  void giveName(CppStruct& made, const std::string& body);

  CppStyle style_;
  std::map<std::pair<const TypeLayout*, LayoutView>, const CppStruct*> made_;
  /// By namespace.
  std::map<std::string, CppScope> scopes_;
  /// The names that a C# type has got, and the body that each stands for on a platform.
  std::map<std::string, std::vector<std::string>> names_;
  std::map<std::tuple<Target, Runtime, std::string>, std::string> bodies_;
};

}  // namespace clrlayout::native
