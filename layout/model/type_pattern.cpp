#include "layout/model/type_pattern.h"

#include <algorithm>

#include "layout/support/text.h"

namespace clrlayout {
namespace {

std::string withoutSpaces(std::string_view name) {
  std::string text(name);
  std::erase(text, ' ');
  return text;
}

std::string withDots(std::string name) {
  std::ranges::replace(name, '+', '.');
  return name;
}

}  // namespace

TypePattern::TypePattern(std::string_view text)
    : text_(withDots(withoutSpaces(text))), isGlob_(text.find('*') != std::string_view::npos) {
  constexpr std::string_view kGlobal = "global::";
  isGlobal_ = text_.starts_with(kGlobal);
  if (isGlobal_) text_.erase(0, kGlobal.size());
}

/// Tries the whole name, and then each ending that starts after a dot: Shop.Cart.Line, Cart.Line, Line.
bool TypePattern::matches(std::string_view name) const {
  std::string spelt = withoutSpaces(name);
  // The dots inside type arguments belong to other names.
  const std::size_t arguments = spelt.find_first_of("<(");
  const std::size_t afterNamespace = spelt.rfind('.', arguments) + 1;
  const std::string dotted = withDots(std::move(spelt));
  for (std::size_t start = 0;;) {
    if (matchesEnding(std::string_view(dotted).substr(start), start > 0 && start < afterNamespace)) return true;
    const std::size_t dot = dotted.find('.', start);
    if (isGlobal_ || dot >= arguments || dot == std::string::npos) return false;
    start = dot + 1;
  }
}

bool TypePattern::isWholeNameOf(std::string_view name) const {
  return text_ == withDots(withoutSpaces(name));
}

/// An ending that starts inside a namespace must match the glob's first part by its own first part. `Ord*` would
/// otherwise match every type in Shop.Orders.
bool TypePattern::matchesEnding(std::string_view ending, bool startsInsideNamespace) const {
  if (!isGlob_) return text_ == ending;
  if (!startsInsideNamespace) return matchesGlob(text_, ending);
  const std::string_view glob = text_;
  const std::size_t globDot = glob.find('.');
  const std::size_t dot = ending.find('.');
  return globDot != std::string_view::npos && matchesGlob(glob.substr(0, globDot), ending.substr(0, dot)) &&
         matchesGlob(glob.substr(globDot), ending.substr(dot));
}

}  // namespace clrlayout
