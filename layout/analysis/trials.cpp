#include "layout/analysis/trials.h"

#include <algorithm>

namespace clrlayout::analysis {

const TypeLayout& Trials::layOut(const TypeLayout& original, TypeDefinition definition) {
  TypeDecl& decl = decls_.emplace_back(*original.type->decl);
  decl.module = this;
  decl.index = static_cast<std::uint32_t>(definitions_.size());
  definitions_.push_back(std::move(definition));

  const Platform platform = original.platform;
  EngineOptions options;
  const auto view = std::ranges::find(workspace_.programs, platform, &ProgramView::platform);
  if (view != workspace_.programs.end()) options.vectorWidth = view->engine->vectorWidth();
  Engine& engine = engines_.try_emplace({platform.target, platform.runtime}, platform, table_, options).first->second;
  return engine.layoutOf(table_.named(decl, original.type->arguments));
}

}  // namespace clrlayout::analysis
