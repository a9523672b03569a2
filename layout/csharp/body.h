#pragma once

#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "layout/csharp/lexer.h"
#include "layout/csharp/syntax.h"

namespace clrlayout::csharp {

/// The tokens of a member's body, with those inside interpolated strings, and how its brackets pair up. A place is an
/// index, and every place outside the body holds an End token.
class Body {
 public:
  using Place = std::ptrdiff_t;

  Body(const SourceText& source, const Member& member);

  Place size() const { return std::ssize(entries_); }
  const Token& operator[](Place place) const { return entry(place).token; }

  /// The other end of a bracket.
  Place partnerOf(Place bracket) const { return entry(bracket).partner; }
  /// The opening bracket around a token, or -1.
  Place parentOf(Place place) const { return entry(place).parent; }
  /// Whether a bracket holds statements, as opposed to an initializer, a pattern or arguments.
  bool holdsStatements(Place open) const { return entry(open).holdsStatements; }
  /// Other than between type arguments.
  bool holdsComma(Place open) const { return entry(open).holdsComma; }
  /// `get`, `set` and the like, where they are keywords.
  bool isAccessor(Place place) const;

  /// The place after a token, or after the whole group that it opens.
  Place after(Place place) const { return ((*this)[place].opensGroup() ? partnerOf(place) : place) + 1; }
  /// The first of `stops` from `place` on, outside nested brackets, or else the end of the enclosing one.
  Place findForward(Place place, std::initializer_list<std::string_view> stops) const;

 private:
  struct Entry {
    Token token;
    Place parent = -1;
    Place partner = -1;
    bool holdsStatements = false;
    bool holdsComma = false;
    /// How many `<` are open inside it, so far.
    int angles = 0;
  };

  const Entry& entry(Place place) const {
    return place >= 0 && place < size() ? entries_[static_cast<std::size_t>(place)] : outside_;
  }

  void read(const SourceText& source, Span span);
  void add(const Token& token);

  std::vector<Entry> entries_;
  Entry outside_;
  Place open_ = -1;
  bool hasAccessors_;
};

}  // namespace clrlayout::csharp
