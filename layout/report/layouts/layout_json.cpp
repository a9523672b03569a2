#include "layout/report/layouts/layout_json.h"

#include <unordered_map>

#include "layout/engine/inspect/default_equals.h"
#include "layout/engine/inspect/holes.h"
#include "layout/engine/inspect/overlaps.h"
#include "layout/model/type_name.h"
#include "layout/report/formats/diagnostics_json.h"

namespace clrlayout::report {
namespace {

class LayoutJsonWriter {
 public:
  explicit LayoutJsonWriter(io::JsonWriter& json) : json_(json) {}

  void write(const TypeEntry& entry, const TypeLayout& type) {
    json_.beginObject().key("type").string(entry.name).key("kind").string(nameOf(type.shape));
    writePlatform(json_, type.platform);
    if (!entry.program.empty()) json_.key("program").string(entry.program);
    if (type.shape == Shape::Array || type.shape == Shape::String) json_.key("length").number(type.length);
    writeLayout("managed", type, type.managed);
    writeLayout("marshaled", type, type.marshaled);
    if (type.error) {
      json_.key("error").beginObject().key("kind").string(nameOf(type.error->kind));
      json_.key("message").string(type.error->message);
      if (type.error->leastSize) json_.key("leastSize").number(*type.error->leastSize);
      json_.end();
    } else {
      json_.key("blittable").boolean(!type.notBlittable);
      if (type.shape == Shape::Struct) json_.key("equalsComparesBits").boolean(!whyDefaultEqualsIsSlow(type));
      writeCause("notBlittable", type.notBlittable);
      writeCause("notMarshalable", type.notMarshalable);
      writeCause("marshaledUnknown", type.marshaledUnknown);
      writeCause("reordered", type.reordered);
    }
    json_.end();
  }

 private:
  static constexpr auto kOneLine = io::JsonWriter::Lines::One;

  void writeCause(std::string_view key, const std::optional<Cause>& cause) {
    if (cause) json_.key(key).string(toString(*cause));
  }

  void writeLayout(std::string_view key, const TypeLayout& type, const std::optional<Layout>& layout) {
    json_.key(key);
    if (!layout) {
      json_.null();
      return;
    }
    json_.beginObject().key("size").number(layout->size).key("alignment").number(layout->alignment);
    if (&layout == &type.managed) {
      json_.key("heapSize");
      type.heap ? json_.number(type.heap->total) : json_.null();
      json_.key("layout").string(nameOf(layout->algorithm));
    }
    if (layout->repeat > 1) json_.key("repeat").number(layout->repeat);
    json_.key("fields").beginArray();
    for (const FieldLayout& field : layout->fields) {
      json_.beginObject(kOneLine).key("name").string(field.decl->name);
      writeExtent(field.offset, field.size);
      json_.key("type").string(nameOfType(field.type)).end();
    }
    json_.end();
    if (type.shape != Shape::Array && type.shape != Shape::String) writeHoles(type, *layout);
    writeUnions(*layout);
    json_.end();
  }

  void writeExtent(Bytes offset, Bytes size) { json_.key("offset").number(offset).key("size").number(size); }

  void writeHoles(const TypeLayout& type, const Layout& layout) {
    const std::vector<Hole> holes = holesOf(type, layout);
    if (holes.empty()) return;
    json_.key("holes").beginArray();
    for (const Hole& hole : holes) {
      json_.beginObject(kOneLine);
      writeExtent(hole.offset, hole.size);
      json_.key("reason").string(describe(hole, layout)).end();
    }
    json_.end();
  }

  void writeUnions(const Layout& layout) {
    const std::vector<Overlap> overlaps = overlapsOf(layout);
    if (overlaps.empty()) return;
    json_.key("unions").beginArray();
    for (const Overlap& overlap : overlaps) {
      json_.beginObject(kOneLine);
      writeExtent(overlap.offset, overlap.size);
      json_.key("fields").beginArray();
      for (const FieldLayout* field : overlap.fields) json_.string(field->decl->name);
      json_.end().end();
    }
    json_.end();
  }

  std::string_view nameOfType(const TypeRef* type) {
    std::string& name = typeNames_[type];
    if (name.empty()) name = qualifiedName(*type);
    return name;
  }

  io::JsonWriter& json_;
  std::unordered_map<const TypeRef*, std::string> typeNames_;
};

void writeCostsJson(io::JsonWriter& json, std::span<const analysis::StorageCost> costs) {
  json.key("costs").beginArray();
  for (const analysis::StorageCost& cost : costs) {
    json.beginObject(io::JsonWriter::Lines::One).key("type").string(cost.entry->name);
    writePlatform(json, cost.platform);
    json.key("count").number(cost.count).key("form").string(nameOf(cost.form));
    json.key("asDeclared").boolean(cost.isAsDeclared);
    if (cost.impossible.empty()) {
      json.key("total").number(cost.total).key("each").number(cost.each).key("overhead").number(cost.overhead);
    } else {
      json.key("impossible").string(cost.impossible);
    }
    json.end();
  }
  json.end();
}

}  // namespace

void writeLayoutsJson(io::Sink& sink, const Snapshot& snapshot, std::span<const analysis::StorageCost> costs) {
  io::JsonWriter json(sink);
  beginDocument(json);
  json.key("layouts").beginArray();
  LayoutJsonWriter writer(json);
  for (const TypeEntry& entry : snapshot.types()) {
    for (const TypeLayout* layout : entry.layouts) writer.write(entry, *layout);
  }
  json.end();
  if (!costs.empty()) writeCostsJson(json, costs);
  writeBuilds(json, snapshot.usedBuilds());
  writeDiagnostics(json, snapshot.diagnostics());
  writeStrings(json, "notes", snapshot.platformNotes());
  json.end();
}

}  // namespace clrlayout::report
