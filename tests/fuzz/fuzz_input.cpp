// A libFuzzer target for the reader of files that end in FUZZ_EXTENSION. It goes from the file through the engine to
// the reports, the rules of `check`, a baseline, the rewriter and the comparer. Bad input may end in an InputError. Any
// other exception, a broken invariant among them, is a finding.
#include <cstdint>
#include <deque>

#include "layout/check/gate.h"
#include "layout/model/type_name.h"
#include "layout/native/compare/comparer.h"
#include "layout/native/compare/members.h"
#include "layout/optimize/plan.h"
#include "layout/report/formats/diagnostics_text.h"
#include "layout/report/layouts/layout_json.h"
#include "layout/report/layouts/layout_text.h"
#include "layout/support/invariant.h"
#include "tests/support/memory_file_system.h"

namespace clrlayout {
namespace {

constexpr const char* kInput = "input" FUZZ_EXTENSION;

/// Stands in for Clang, which is too slow to fuzz through: it describes C# types as if they were C records.
class MirroredRecords {
 public:
  const native::Record& of(const TypeLayout& type, LayoutView view) {
    const auto [known, isNew] = records_.try_emplace({&type, view});
    native::Record& record = known->second;
    if (!isNew) return record;
    record = {.name = shortName(*type.type),
              .size = layoutIn(type, view)->size,
              .alignment = layoutIn(type, view)->alignment};
    for (const native::Member& member : native::membersOf(type, view)) {
      const bool isRecord = member.nested != nullptr && native::whyNoLayout(*member.nested, view).empty();
      const native::CType& field = types_.emplace_back(
          native::CType{.spelling = "t",
                        .form = member.form == native::Form::Record && !isRecord ? native::Form::Integer : member.form,
                        .isArray = member.isArray,
                        .count = member.count,
                        .elementSize = member.elementSize,
                        .record = isRecord ? &of(*member.nested, view) : nullptr});
      record.fields.push_back({std::string(member.name), &field, member.offset, member.size()});
    }
    std::ranges::stable_sort(record.fields, {}, &native::CField::offset);
    return record;
  }

 private:
  std::deque<native::CType> types_;
  std::map<std::pair<const TypeLayout*, LayoutView>, native::Record> records_;
};

/// Compares each type with its own mirror image, and with that of the type before it.
void compareTypes(const Snapshot& snapshot, LayoutView view) {
  MirroredRecords records;
  native::Comparer comparer;
  const native::Record* previous = nullptr;
  for (const TypeEntry& entry : snapshot.types()) {
    const TypeLayout& type = *entry.layouts.front();
    if (!native::whyNoLayout(type, view).empty()) continue;
    if (previous != nullptr) comparer.compare(type, view, *previous);
    previous = &records.of(type, view);
    comparer.compare(type, view, *previous);
  }
}

void writeReports(const Snapshot& snapshot) {
  io::Sink sink;
  report::Terminal terminal(sink, report::Colour::Off);
  report::writeLayouts(terminal, snapshot, {.depth = 1});
  report::writeDiagnostics(terminal, snapshot.diagnostics());
  report::writeLayoutsJson(sink, snapshot);
}

void runGate(test::MemoryFileSystem& files, Store& store, const Request& request) {
  const Configuration configuration{.advises = true, .baseline = "layouts.json"};
  const check::Gate first(store, request, configuration, check::BaselineMode::Update);
  if (!first.newBaseline) return;
  files.write(configuration.baseline, *first.newBaseline);
  const check::Gate second(store, request, {.baseline = configuration.baseline}, check::BaselineMode::Compare);
  invariant(second.diff->types.empty(), "code agrees with the baseline that was just written from it");
}

void exercise(std::string_view bytes) {
  // The source file is there for a project to find.
  test::MemoryFileSystem files(
      {{kInput, std::string(bytes)}, {"Types.cs", "struct A {\n#if WIDE\nlong x;\n#endif\nGuid id; }"}});
  // The length picks the platform, so that every runtime's algorithms are reached.
  const Platform platform{bytes.size() % 3 == 0 ? Target::WinX86 : Target::WinX64,
                          kAllRuntimes[bytes.size() % kAllRuntimes.size()]};
  const Request request{.paths = {kInput},
                        .targets = {std::string(nameOf(platform.target))},
                        .runtimes = {std::string(nameOf(platform.runtime))},
                        .jobs = 1};
  Store store(files);
  const Snapshot snapshot(store, request);
  writeReports(snapshot);
  for (const LayoutView view : {LayoutView::Marshaled, LayoutView::Managed}) compareTypes(snapshot, view);
  // Half of the inputs pass the guards by force, so that the rewriter sees much of the corpus.
  optimize::RewriteOptions options;
  options.isForced = bytes.size() % 2 == 0;
  optimize::makePlan(snapshot, request, options);
  runGate(files, store, request);
}

}  // namespace
}  // namespace clrlayout

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    clrlayout::exercise({reinterpret_cast<const char*>(data), size});
  } catch (const clrlayout::InputError&) {
    return 0;
  }
  return 0;
}
