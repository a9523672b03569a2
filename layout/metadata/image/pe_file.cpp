// Finds the metadata in a PE file. The DOS header points to the PE header, whose 15th data directory points to the CLI
// header, which points to the metadata and to any ReadyToRun header. The last three are addresses in the loaded image.

#include "layout/metadata/image/pe_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/diagnostics/diagnostic.h"
#include "layout/io/file_handle.h"
#include "layout/metadata/assembly.h"

namespace clrlayout::metadata {
namespace {

template <typename Error = InputError>
[[noreturn]] void failAsOtherFile(const FileBytes& file, std::string_view what) {
  throw Error(fmt::format("{} is not a .NET assembly: it is {}", file.path(), what));
}

std::string_view describeByMagic(std::string_view start) {
  using namespace std::string_view_literals;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kMagics{{
      {"\177ELF", "a native Linux program or library (ELF)"},
      {"\xCF\xFA\xED\xFE", "a native macOS program or library (Mach-O)"},
      {"\xCA\xFE\xBA\xBE", "a native macOS program or library (universal Mach-O)"},
      {"\0asm"sv, "a WebAssembly module"},
      {"WbIL", "a Webcil file; give the .dll that it was made from"},
      {"PK\3\4", "a zip archive; unpack it, and give the assemblies inside"},
      {"version https://git-lfs", "a Git LFS pointer; run `git lfs pull` to get the file itself"},
  }};
  for (const auto& [magic, what] : kMagics) {
    if (start.starts_with(magic)) return what;
  }
  return start.empty() ? "empty" : "some other kind of file, without the MZ signature";
}

std::string describeNative(const FileBytes& file, bool isLibrary) {
  if (isLibrary) return "a native Windows DLL, which holds no metadata. To compare with it, give crosscheck its header";
  return fmt::format(
      "a native Windows program. If it is the launcher (apphost) of a .NET application, the types are in {}",
      io::toUtf8(io::toPath(file.path()).replace_extension(".dll")));
}

/// Turns addresses in the loaded image into places in the file.
class Sections {
 public:
  Sections(const FileBytes& file, Extent table) : file_(file), table_(table) {}

  /// Reads an address and a size from `directory`.
  Extent follow(Cursor& directory, std::string_view what) const {
    const std::uint64_t place = directory.rest().offset;
    const std::uint64_t address = directory.u32();
    const std::uint64_t size = directory.u32();
    for (Cursor headers(file_, table_, "the section table"); !headers.atEnd();) {
      headers.take(12);
      const std::uint64_t start = headers.u32();
      const std::uint64_t sizeInFile = headers.u32();
      const std::uint64_t offset = headers.u32();
      headers.take(16);
      if (address < start || address - start >= sizeInFile) continue;
      return file_.part(file_.whole(), file_.part({offset, sizeInFile}, {address - start, size}, what), what);
    }
    file_.fail(fmt::format("{} is in no section", what), place);
  }

 private:
  const FileBytes& file_;
  Extent table_;
};

/// A ReadyToRun file for another system than Windows has that system's key xored into its machine number.
void bindToMachine(PeFile& pe, std::uint16_t machine) {
  constexpr std::array<std::pair<int, OperatingSystem>, 3> kKeys{
      {{0, OperatingSystem::Windows}, {0x7B79, OperatingSystem::Linux}, {0x4644, OperatingSystem::MacOS}}};
  constexpr std::array<std::pair<int, Architecture>, 4> kMachines{{{0x14C, Architecture::X86},
                                                                   {0x8664, Architecture::X64},
                                                                   {0x1C4, Architecture::Arm},
                                                                   {0xAA64, Architecture::Arm64}}};
  for (const auto& [key, system] : kKeys) {
    for (const auto& [number, architecture] : kMachines) {
      if ((machine ^ key) != number) continue;
      pe.architecture = architecture;
      pe.system = system;
    }
  }
}

/// Reads the name of the composite image that holds this file's code. `header` starts at the ReadyToRun header's count
/// of sections.
std::string_view readCompositeImage(const FileBytes& file, Cursor header, const Sections& sections) {
  constexpr std::uint32_t kOwnerCompositeExecutable = 116;
  for (std::uint32_t remaining = header.u32(); remaining > 0; --remaining) {
    if (header.u32() == kOwnerCompositeExecutable) return file.view(sections.follow(header, "the composite's name"));
    header.take(8);
  }
  return {};
}

PeFile readCliHeader(const FileBytes& file, Cursor header, const Sections& sections, std::uint16_t machine) {
  constexpr std::uint32_t kIlOnly = 0x1;
  constexpr std::uint32_t kRequires32Bits = 0x2;
  constexpr std::uint32_t kOnlyPrefers32Bits = 0x20000;
  constexpr std::uint32_t kCompiledFromAnyCpu = 0x1;

  PeFile pe;
  header.take(8);
  pe.metadata = sections.follow(header, "the metadata");
  const std::uint32_t flags = header.u32();
  header.take(44);
  if (Cursor(header).u32() != 0) {
    Cursor native(file, sections.follow(header, "the ReadyToRun header"), "the ReadyToRun header");
    pe.isReadyToRun = native.bytes(4) == std::string_view("RTR\0", 4);
    if (pe.isReadyToRun) {
      native.take(4);
      if ((native.u32() & kCompiledFromAnyCpu) == 0) bindToMachine(pe, machine);
      pe.compositeImage = readCompositeImage(file, native, sections);
      return pe;
    }
  }
  bindToMachine(pe, machine);
  if ((flags & kIlOnly) == 0) return pe;
  pe.system.reset();
  const bool needs32Bits = (flags & (kRequires32Bits | kOnlyPrefers32Bits)) == kRequires32Bits;
  if (pe.architecture == Architecture::X86 && !needs32Bits) pe.architecture.reset();
  return pe;
}

}  // namespace

PeFile readPeFile(const FileBytes& file) {
  constexpr std::uint16_t kPe32 = 0x10B;
  constexpr std::uint16_t kPe32Plus = 0x20B;
  constexpr std::uint16_t kIsLibrary = 0x2000;
  constexpr std::uint64_t kDebugDirectory = 6;
  constexpr std::uint64_t kCliDirectory = 14;
  constexpr std::uint64_t kSectionHeaderSize = 40;

  const std::string_view start = file.view({0, std::min<std::uint64_t>(file.whole().size, 32)});
  if (!start.starts_with("MZ")) failAsOtherFile(file, describeByMagic(start));

  Cursor headers(file, file.whole(), "the PE header");
  headers.take(file.number({0x3C, 4}));
  if (headers.bytes(4) != std::string_view("PE\0\0", 4)) headers.fail("lacks its signature");
  const std::uint16_t machine = headers.u16();
  const std::uint16_t sectionCount = headers.u16();
  headers.take(12);
  const std::uint16_t optionalSize = headers.u16();
  const bool isLibrary = (headers.u16() & kIsLibrary) != 0;
  Cursor optional(file, headers.take(optionalSize), "the optional PE header");
  const Sections sections(file, headers.take(sectionCount * kSectionHeaderSize));

  const std::uint16_t magic = optional.u16();
  if (magic != kPe32 && magic != kPe32Plus) optional.fail("is neither PE32 nor PE32+");
  optional.take(magic == kPe32 ? 90 : 106);
  if (optional.u32() <= kCliDirectory) failAsOtherFile<NativeImageError>(file, describeNative(file, isLibrary));
  Cursor debug = optional;
  debug.take(kDebugDirectory * 8);
  optional.take(kCliDirectory * 8);
  if (Cursor(optional).u32() == 0) failAsOtherFile<NativeImageError>(file, describeNative(file, isLibrary));
  PeFile pe =
      readCliHeader(file, {file, sections.follow(optional, "the CLI header"), "the CLI header"}, sections, machine);
  try {
    if (Cursor(debug).u32() != 0) pe.debugDirectory = sections.follow(debug, "the debug directory");
  } catch (const InputError&) {
    // The runtime loads a file whose debug directory has been stripped carelessly.
    pe.debugDirectory = {};
  }
  return pe;
}

}  // namespace clrlayout::metadata
