#pragma once

#include <string>
#include <vector>

#include "layout/repair/source/editor.h"

namespace clrlayout::repair {

/// Puts text around expressions, which may lie inside one another: `(nuint)(1 + checked((int)size))`.
///
/// Each outermost expression becomes one edit. As insertions, two closing brackets at one offset would count as the
/// same edit, and those of two changes could end up in the wrong order.
class Wrappings {
 public:
  /// Of two wrappings of one span, the earlier is the outer.
  void add(const Editor& editor, csharp::Span span, std::string before, std::string after);

  int size() const { return static_cast<int>(all_.size()); }

  /// Adds the edits to the editors' change.
  void apply();

 private:
  struct Wrapping {
    Editor editor;
    csharp::Span span;
    std::string before;
    std::string after;
  };
  using Order = std::vector<Wrapping*>;

  /// Gives the text of `*next`, and steps over it and all that is inside it.
  static std::string takeText(Order::const_iterator& next, Order::const_iterator end);

  std::vector<Wrapping> all_;
};

}  // namespace clrlayout::repair
