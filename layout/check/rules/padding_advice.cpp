#include "layout/check/rules/padding_advice.h"

#include <fmt/format.h>

#include <utility>

#include "layout/check/pinned_types.h"
#include "layout/model/type_name.h"
#include "layout/optimize/write_command.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::check {

PaddingAdvice::PaddingAdvice(RuleContext& context)
    : context_(context), advisor_(context.snapshot), targets_(context.snapshot, context.request) {}

void PaddingAdvice::adviseOn(const TypeEntry& entry) {
  std::optional<analysis::Reordering> order = advisor_.bestOrder(entry);
  if (order && targets_.bytesSaved(*order) == 0) order.reset();
  std::optional<analysis::Saving> byAuto = advisor_.savingByAuto(entry);
  if (byAuto && targets_.bytesSaved(*byAuto) == 0) byAuto.reset();
  if (!order && !byAuto) return;

  Fix fix{"add [StructLayout(LayoutKind.Auto)], unless its bytes are stored or shared"};
  if (order) fix = fixByOrder(entry, *order);
  if (order && byAuto)
    fix.description += fmt::format("; or LayoutKind.Auto saves {}", counted(targets_.bytesSaved(*byAuto), "byte"));
  const analysis::Saving& everywhere = order ? *order : *byAuto;
  const analysis::Saving saving = targets_.countedPartOf(everywhere);
  Diagnostic finding{.code = Code::WastedPadding,
                     .message = fmt::format("{} could be {} smaller ({} to {}) with {}", entry.title,
                                            counted(saving.bytes(), "byte"), saving.largest().before,
                                            saving.largest().after, order ? "its fields reordered" : "LayoutKind.Auto"),
                     .location = entry.layouts.front()->type->decl->location,
                     .type = entry.name,
                     .fix = std::move(fix)};
  for (const analysis::SizeChange& size : everywhere.sizes) {
    if (size.after < size.before) finding.platforms.push_back(size.platform);
  }
  context_.report(std::move(finding));
}

Fix PaddingAdvice::fixByOrder(const TypeEntry& entry, const analysis::Reordering& best) {
  std::vector<std::string_view> names;
  names.reserve(best.order.size());
  for (const FieldDecl* field : best.order) names.push_back(sourceNameOfField(field->name));
  Fix fix{fmt::format("declare {}", fmt::join(names, ", "))};
  if (rewriter() == nullptr) return fix;

  optimize::Rewrite rewrite = rewriter()->rewrite(entry, optimize::FieldOrder(best));
  if (const auto* obstacle = std::get_if<optimize::Obstacle>(&rewrite)) {
    fix.description += fmt::format(" (optimize leaves it alone: {})", describe(*obstacle));
    return fix;
  }
  fix.files.push_back({optimize::fileOfFields(entry), {std::get<TextEdit>(std::move(rewrite))}});
  const Request& request = context_.request;
  if (!contains(request.paths, "-")) {
    const std::string command =
        optimize::commandToWrite(optimize::commandLineFor(request), request, {&entry}, context_.snapshot);
    fix.description += fmt::format(" (`{}` does it)", command);
  }
  return fix;
}

optimize::GuardedRewriter* PaddingAdvice::rewriter() {
  if (!std::exchange(hasTriedRewriter_, true)) {
    optimize::RewriteOptions options;
    options.areTypesNamed = true;
    try {
      addPinnedTypes(options, context_.configuration, context_.snapshot);
    } catch (const InputError&) {
      // `--update-baseline` runs the rules before there is a baseline. Any other such error is the gate's to report.
      return nullptr;
    }
    rewriter_.emplace(context_.snapshot, context_.request, std::move(options));
  }
  return rewriter_ ? &*rewriter_ : nullptr;
}

}  // namespace clrlayout::check
