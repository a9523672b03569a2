#include "layout/check/rules/context.h"

#include <fmt/core.h>

#include "layout/diagnostics/rules.h"
#include "layout/model/layouts/nested_walk.h"
#include "layout/model/type_name.h"

namespace clrlayout::check {

RuleContext::RuleContext(const Snapshot& given, const Request& asked, const Configuration& configured)
    : snapshot(given),
      request(asked),
      configuration(configured),
      isNarrowed(!request.types.empty()),
      narrowsPlatforms((!request.targets.empty() && request.targetsOrigin.empty()) ||
                       (!request.runtimes.empty() && request.runtimesOrigin.empty())) {
  for (const ProgramView& program : snapshot.programs()) {
    const NativeUses& uses = nativeUses.emplace_back(program);
    for (const NativeUse& use : uses.all) crossing_[use.type->type] |= use.view == LayoutView::Marshaled;
    for (const auto& import : uses.imports) {
      if (import->owner != nullptr && !import->owner->assembly->disablesRuntimeMarshalling) {
        importers_.insert(import->owner->assembly);
      }
    }
  }
  if (!isNarrowed) return;
  NestedWalk walk(LayoutView::Managed);
  for (const TypeEntry& entry : snapshot.types()) {
    for (const TypeLayout* type : walk.collect(entry.layouts)) named_.insert(type->type);
  }
}

void RuleContext::report(Code code, const TypeLayout& type, SourceLocation location, std::string_view message,
                         std::string fix) {
  report({.code = code,
          .message = fmt::format("{}{}", displayName(*type.type), message),
          .location = location,
          .type = reflectionName(*type.type),
          .fix = {std::move(fix)},
          .platforms = {type.platform}});
}

void RuleContext::report(Diagnostic diagnostic) {
  diagnostic.severity = ruleOf(diagnostic.code).severity();
  found.add(diagnostic);
}

bool RuleContext::isForMarshaler(const TypeLayout& type) const {
  if (const auto use = crossing_.find(type.type); use != crossing_.end()) return use->second;
  return type.definition != nullptr && !type.type->decl->assembly->disablesRuntimeMarshalling &&
         std::ranges::any_of(type.definition->fields, [](const FieldDecl& f) { return f.marshalAs.has_value(); });
}

bool RuleContext::looksLikeBinding(const TypeLayout& type) const {
  if (isForMarshaler(type)) return true;
  return !crosses(type) && type.notBlittable && type.definition->statesLayout &&
         (importers_.contains(type.type->decl->assembly) || statesCharSet(type));
}

Engine& RuleContext::engineFor(Platform platform) {
  const EngineOptions options{.vectorWidth = request.vectorWidth};
  return engines_.try_emplace({platform.target, platform.runtime}, platform, snapshot.typeTable(), options)
      .first->second;
}

const TypeLayout& RuleContext::onTarget(Target target, const TypeLayout& type) {
  return engineFor({target, type.platform.runtime}).layoutOf(type.type);
}

bool isDeclaredAndLaidOut(const TypeLayout& type) {
  return type.managed && type.definition != nullptr && (type.shape == Shape::Struct || type.shape == Shape::Class);
}

bool statesCharSet(const TypeLayout& type) {
  return type.definition->statesCharSet || type.definition->charSet != CharSet::Ansi;
}

std::string_view fieldName(const FieldLayout& field) {
  return sourceNameOfField(field.decl->name);
}

}  // namespace clrlayout::check
