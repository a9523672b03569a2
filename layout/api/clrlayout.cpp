#include "clrlayout/clrlayout.h"

#include "layout/model/type_name.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::api {
namespace {

std::optional<Layout> copyLayout(const std::optional<clrlayout::Layout>& layout) {
  if (!layout) return std::nullopt;
  Layout copy{.size = layout->size, .alignment = layout->alignment};
  for (const FieldLayout& field : layout->fields) {
    copy.fields.push_back({field.decl->name, qualifiedName(*field.type), field.offset, field.size});
  }
  return copy;
}

Type copyType(const TypeEntry& entry, const TypeLayout& layout) {
  return {.name = entry.name,
          .target = std::string(nameOf(layout.platform.target)),
          .runtime = std::string(nameOf(layout.platform.runtime)),
          .managed = copyLayout(layout.managed),
          .error = layout.error ? layout.error->message : "",
          .heapSize = layout.heap ? std::optional(layout.heap->total) : std::nullopt,
          .marshaled = copyLayout(layout.marshaled),
          .isBlittable = layout.managed && !layout.notBlittable};
}

Answer copyAnswer(const Snapshot& snapshot) {
  snapshot.requireTypes();
  Answer answer;
  for (const TypeEntry& entry : snapshot.types()) {
    for (const TypeLayout* layout : entry.layouts) answer.types.push_back(copyType(entry, *layout));
  }
  for (const Diagnostic& each : snapshot.diagnostics()) {
    answer.messages.push_back(
        {std::string(ruleOf(each.code).id), std::string(nameOf(each.severity)), each.message, toString(each.location)});
  }
  return answer;
}

}  // namespace

Answer layOut(const Query& query) {
  try {
    Store store(io::disk());
    return copyAnswer(Snapshot(store, {.paths = query.paths,
                                       .references = query.references,
                                       .targets = query.targets,
                                       .runtimes = query.runtimes,
                                       .symbols = query.symbols,
                                       .types = query.types,
                                       .defaultTargets = Request::DefaultTargets::HostAndWinX86}));
  } catch (const InputError& error) {
    throw std::runtime_error(error.where.empty() ? error.what() : error.where + ": " + error.what());
  }
}

}  // namespace clrlayout::api
