#include "layout/engine/loader/content_runs.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/model/type_name.h"

namespace clrlayout::engine {
namespace {

std::string_view describeContent(Content content) {
  switch (content) {
    case Content::Reference: return "a reference";
    case Content::ByRef: return "a ref";
    case Content::Data: return "plain data";
  }
  return {};
}

}  // namespace

void ContentRuns::add(Bytes offset, Bytes end, Content content, const FieldLayout& field) {
  if (offset < end) runs_.push_back({offset, end, content, &field});
}

// It sweeps from left to right, and remembers for each kind of content the run that reaches furthest.
void ContentRuns::refuseClashes(MethodTable& type) {
  if (!hasStepsLeft()) fail(type, Failure::TooManyReferences, nullptr, kMostSteps);
  if (type.error) return;
  const auto describeRun = [](const Run& run) {
    return fmt::format("{} ({})", describeField(*run.field->decl), shortName(*run.field->type));
  };
  std::ranges::stable_sort(runs_, {}, &Run::offset);
  std::array<const Run*, 3> furthest{};
  for (const Run& run : runs_) {
    for (const Run* other : furthest) {
      if (other == nullptr || other->content == run.content || other->end <= run.offset) continue;
      fail(type, Failure::OverlappedReference, std::max(other->field, run.field)->decl, describeRun(*other),
           describeRun(run), run.offset, describeContent(other->content), describeContent(run.content));
      return;
    }
    const Run*& same = furthest.at(static_cast<std::size_t>(run.content));
    if (same == nullptr || same->end < run.end) same = &run;
  }
}

}  // namespace clrlayout::engine
