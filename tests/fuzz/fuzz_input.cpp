// A libFuzzer target for the reader of files that end in FUZZ_EXTENSION. It runs from the file to the reports.
#include <unistd.h>

#include <cstdint>
#include <fstream>

#include "layout/io/file_handle.h"
#include "layout/report/formats/diagnostics_text.h"
#include "layout/report/layouts/layout_json.h"
#include "layout/report/layouts/layout_text.h"

namespace clrlayout {
namespace {

/// Holds the input, and one source file for a project to find.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::filesystem::create_directory(path_);
    std::ofstream(path_ / "Types.cs") << "struct A {\n#if WIDE\nlong x;\n#endif\nGuid id; }";
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  std::string write(std::string_view bytes) const {
    const std::filesystem::path file = path_ / ("input" FUZZ_EXTENSION);
    std::ofstream(file, std::ios::binary) << bytes;
    return io::toUtf8(file);
  }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() / ("clrlayout-fuzz-" + std::to_string(getpid()));
};

void layOut(std::string_view bytes) {
  static const ScratchFolder folder;
  // The length picks the platform, so that every runtime's rules are reached.
  const Platform platform{bytes.size() % 3 == 0 ? Target::WinX86 : Target::WinX64,
                          kAllRuntimes[bytes.size() % kAllRuntimes.size()]};
  Store store(io::disk());
  const Snapshot snapshot(store, {.paths = {folder.write(bytes)},
                                  .targets = {std::string(nameOf(platform.target))},
                                  .runtimes = {std::string(nameOf(platform.runtime))},
                                  .jobs = 1});
  for (const ProgramView& program : snapshot.programs()) {
    for (Module* module : program.modules) module->nativeImports();
  }
  io::Sink sink;
  report::Terminal terminal(sink, report::Colour::Off);
  report::writeLayouts(terminal, snapshot, {.depth = 1});
  report::writeDiagnostics(terminal, snapshot.diagnostics());
  report::writeLayoutsJson(sink, snapshot);
}

}  // namespace
}  // namespace clrlayout

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    clrlayout::layOut({reinterpret_cast<const char*>(data), size});
  } catch (const clrlayout::InputError&) {
    return 0;
  }
  return 0;
}
