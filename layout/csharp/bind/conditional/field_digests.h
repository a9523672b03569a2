#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/csharp/syntax/syntax.h"

namespace clrlayout::csharp {

/// Sums up, as text, what a file says about the fields of each of its types. Nothing is bound for this.
class FieldDigests {
 public:
  struct Digest {
    std::string text;
    /// The tokens of `text`, among which are the names of the types and constants that the fields rest on.
    std::set<std::string_view> words;
    std::string_view simpleName;
    bool isPartial = false;
    /// Some token is a name, whose meaning rests on the imports.
    bool namesSomething = false;
  };

  /// Adding an interface changes no layout, but only its name can suggest that a base is one.
  enum class Bases : std::uint8_t { All, ExceptLikelyInterfaces };

  /// `tree` outlives this object.
  FieldDigests(const SyntaxTree& tree, Bases bases);

  /// The keys are full names.
  std::map<std::string, Digest> byType;
  /// The full name of each of the tree's `types`.
  std::vector<std::string> names;

 private:
  void describe(const TypeDeclaration& type, Digest& digest) const;
  void describeHiddenFields(const TypeDeclaration& type, Digest& digest) const;
  bool looksLikeInterface(Span type) const;
  void appendAttributes(Span sections, Digest& digest) const;
  void append(Span span, Digest& digest) const;

  const SourceText& source_;
  Bases bases_;
  std::unordered_map<std::string_view, Span> meanings_;
};

/// Lists the types whose fields differ. A type that only one side has counts only if it is a part that brings fields.
std::vector<std::string> changedTypes(const FieldDigests& before, const FieldDigests& after);

/// Tells whether the SDK defines this symbol for some target framework, modelled or not.
bool isFrameworkSymbol(std::string_view symbol);

}  // namespace clrlayout::csharp
