#include "layout/analysis/trials.h"

#include <algorithm>

#include "layout/support/invariant.h"

namespace clrlayout::analysis {

const TypeLayout& Trials::layOut(const TypeLayout& original, TypeDefinition definition) {
  invariant(original.type->decl != nullptr, "only a declared type has a definition to replace");
  const TypeDecl& decl = madeUp_.declare(*original.type->decl, std::move(definition));
  return engineFor(original.platform).layoutOf(table_.named(decl, original.type->arguments));
}

const TypeLayout& Trials::layOutNew(Platform platform, TypeKind kind, TypeDefinition definition) {
  TypeDecl decl{.fullName = "Trial", .name = "Trial", .kind = kind};
  return engineFor(platform).layoutOf(table_.named(madeUp_.declare(std::move(decl), std::move(definition))));
}

const TypeLayout& Trials::layOutArray(Platform platform, const TypeRef* element, std::int64_t length) {
  return engineFor(platform).layoutOf(table_.arrayOf(element), std::span(&length, 1));
}

Engine& Trials::engineFor(Platform platform) {
  // A trial must assume the same width of Vector<T> as the layout that it is compared with.
  EngineOptions options;
  const auto view = std::ranges::find(snapshot_.programs(), platform, &ProgramView::platform);
  if (view != snapshot_.programs().end()) options.vectorWidth = view->engine->vectorWidth();
  return engines_.try_emplace({platform.target, platform.runtime}, platform, table_, options).first->second;
}

}  // namespace clrlayout::analysis
