#include <fmt/format.h>

#include "layout/optimize/unified_diff.h"
#include "layout/report/formats/diagnostics_json.h"
#include "layout/report/optimize/optimization.h"
#include "layout/report/pictures/summary.h"

namespace clrlayout::report {
namespace {

void writeSizeChanges(io::JsonWriter& json, const analysis::Saving& saving) {
  json.key("sizes").beginArray();
  for (const analysis::SizeChange& size : saving.sizes) {
    writePlatform(json.beginObject(io::JsonWriter::Lines::One), size.platform);
    json.key("before").number(size.before).key("after").number(size.after).end();
  }
  json.end();
}

void writeOrderJson(io::JsonWriter& json, const optimize::Advice& advice) {
  json.key("order").beginArray(io::JsonWriter::Lines::One);
  for (const std::string& name : advice.order.names) json.string(name);
  json.end().key("moved").beginArray(io::JsonWriter::Lines::One);
  for (const std::string& name : advice.order.names) {
    if (advice.order.moved.contains(name)) json.string(name);
  }
  json.end().key("isSmallest").boolean(advice.isSmallest).key("hasFewestMoves").boolean(advice.hasFewestMoves);
}

void writeAdviceJson(io::JsonWriter& json, const optimize::Advice& advice) {
  json.beginObject().key("type").string(advice.entry->name);
  if (!advice.entry->program.empty()) json.key("program").string(advice.entry->program);
  writeLocation(json, locationOf(*advice.entry));
  json.key("verdict").string(nameOf(advice.verdict));
  if (advice.verdict == optimize::Advice::Verdict::LeftAlone) {
    json.key("obstacle").string(kindOf(*advice.obstacle)).key("reason").string(describe(*advice.obstacle));
  } else if (advice.verdict == optimize::Advice::Verdict::Unchanged) {
    json.key("reason").string(describeNoGain(advice));
  }
  if (!advice.order.names.empty()) writeOrderJson(json, advice);
  if (advice.saving) writeSizeChanges(json, *advice.saving);
  if (advice.byAuto) {
    writeSizeChanges(json.key("auto").beginObject(), *advice.byAuto);
    json.end();
  }
  if (advice.byEnums) {
    json.key("narrowerEnums").beginObject().key("enums").beginArray();
    for (const analysis::NarrowerEnum& each : advice.byEnums->enums) {
      json.beginObject(io::JsonWriter::Lines::One).key("type").string(each.decl->fullName);
      json.key("underlying").string(clrlayout::keywordOf(each.underlying)).end();
    }
    writeSizeChanges(json.end(), *advice.byEnums);
    json.end();
  }
  json.end();
}

}  // namespace

void writeOptimizationJson(io::Sink& sink, const Snapshot& snapshot, const optimize::Plan& plan,
                           const OptimizationOptions& options) {
  io::JsonWriter json(sink);
  beginDocument(json);
  json.key("written").boolean(options.isWritten).key("types").beginArray();
  for (const optimize::Advice& advice : plan.advice) writeAdviceJson(json, advice);
  json.end().key("files").beginArray();
  for (const EditedFile& edited : plan.files) {
    json.beginObject().key("file").string(edited.file->path);
    json.key("diff").string(fmt::format("{}\n", fmt::join(optimize::unifiedDiff(edited), "\n"))).end();
  }
  json.end();
  writeDiagnostics(json, snapshot.diagnostics());
  json.end();
}

}  // namespace clrlayout::report
