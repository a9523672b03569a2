#include "layout/csharp/bind/declaration_syntax.h"

#include <algorithm>

namespace clrlayout::csharp {

std::span<const Part> partsOf(const TypeDecl& decl) {
  const auto* source = dynamic_cast<const SourceModule*>(decl.module);
  if (source == nullptr) return {};
  return source->symbolOf(decl).parts;
}

std::optional<MemberSyntax> memberAt(const TypeDecl& owner, SourceLocation location) {
  for (const Part& part : partsOf(owner)) {
    if (part.source().file != location.file) continue;
    const std::vector<Member>& members = part.syntax->members;
    const auto found = std::ranges::lower_bound(members, location.offset, {}, &Member::nameOffset);
    if (found != members.end() && found->nameOffset == location.offset) return MemberSyntax{&part, &*found};
  }
  return std::nullopt;
}

bool hasDisabledCode(const TypeDecl& decl) {
  return std::ranges::any_of(partsOf(decl), [](const Part& part) {
    const std::vector<Span>& disabled = part.source().disabled;
    const auto next = std::ranges::upper_bound(disabled, part.syntax->span.begin, {}, &Span::end);
    return next != disabled.end() && next->overlaps(part.syntax->span);
  });
}

}  // namespace clrlayout::csharp
