// Reads a portable PDB, which is metadata with eight tables of its own. Only the first and the last are needed:
// Document, and CustomDebugInformation, whose rows attach a blob of some kind to a document or to the module. The sizes
// of the other six say where the last one starts.
//
// Source: PortablePdb-Metadata.md and PE-COFF.md in dotnet/runtime's docs/design/specs.

#include "layout/metadata/debug/portable_pdb.h"

#define ZLIB_CONST
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>

#include "layout/metadata/image/image.h"
#include "layout/metadata/image/streams.h"
#include "layout/support/limits.h"
#include "layout/support/text.h"

namespace clrlayout::metadata {
namespace {

constexpr std::uint64_t kGuidSize = 16;

/// Spells a GUID as the specification does. Its first three parts are little-endian.
std::string spellGuid(Cursor guid) {
  const std::uint32_t first = guid.u32();
  const std::uint16_t second = guid.u16();
  std::string text = fmt::format("{:08x}-{:04x}-{:04x}-", first, second, guid.u16());
  for (int i = 0; i < 8; ++i) text += fmt::format("{}{:02x}", i == 2 ? "-" : "", guid.u8());
  return text;
}

Checksum::Algorithm algorithmOfGuid(std::string_view guid) {
  if (guid == "8829d00f-11b8-4213-878b-770e8597ac16") return Checksum::Algorithm::Sha256;
  if (guid == "ff1816ec-aa5e-4d10-87f7-6f4963833460") return Checksum::Algorithm::Sha1;
  return guid == "406ea660-64cf-4c82-b6f0-42d48172a799" ? Checksum::Algorithm::Md5 : Checksum::Algorithm::Unknown;
}

/// `data` holds the size of the result, and then the deflated bytes. With a size of 0 they are not deflated.
std::string inflateSized(Cursor data) {
  // Deflate cannot shrink anything more than this, so a corrupt size allocates little.
  constexpr std::uint64_t kBestRatio = 1032;
  const std::uint32_t size = data.u32();
  const std::string_view stored = Cursor(data).bytes(data.rest().size);
  if (size == 0) return std::string(stored);
  if (size > limits::kTextFileBytes || size > stored.size() * kBestRatio) data.fail("states an impossible size");
  std::string result(size, '\0');
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(stored.data());
  stream.avail_in = static_cast<uInt>(stored.size());
  stream.next_out = reinterpret_cast<Bytef*>(result.data());
  stream.avail_out = size;
  const bool isWhole = inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!isWhole || stream.avail_out != 0) data.fail("cannot be inflated");
  return result;
}

std::string takeTerminated(Cursor& cursor) {
  std::string text;
  while (const std::uint8_t byte = cursor.u8()) text += static_cast<char>(byte);
  return text;
}

class PdbReader {
 public:
  explicit PdbReader(PortablePdb& pdb) : pdb_(pdb), file_(*pdb.file), streams_(readStreams(file_, file_.whole())) {}

  /// The assembly's CodeView entry has the same bytes.
  std::string_view id() const { return Cursor(file_, streams_.pdb, "the PDB's header").bytes(kGuidSize); }

  void read() {
    Cursor header(file_, streams_.pdb, "the PDB's header");
    header.take(24);
    readRowCounts(header, header.number(8));
    Cursor tables(file_, streams_.tables, "the stream of tables");
    tables.take(6);
    heapSizes_ = tables.u8();
    tables.take(1);
    const std::uint64_t present = tables.number(8);
    if (present % (std::uint64_t{1} << kDocument) != 0) tables.fail("has tables that belong in an assembly");
    tables.take(8);
    readRowCounts(tables, present);

    for (std::uint32_t row = 0; row < rows_[kDocument]; ++row) readDocument(tables);
    tables.take(sizeOfTablesBetween());
    for (std::uint32_t row = 0; row < rows_[kCustomInformation]; ++row) readCustomInformation(tables);
  }

 private:
  static constexpr std::size_t kMethod = 0x06;
  static constexpr std::size_t kDocument = 0x30;
  static constexpr std::size_t kMethodInformation = 0x31;
  static constexpr std::size_t kLocalScope = 0x32;
  static constexpr std::size_t kLocalVariable = 0x33;
  static constexpr std::size_t kLocalConstant = 0x34;
  static constexpr std::size_t kImportScope = 0x35;
  static constexpr std::size_t kStateMachineMethod = 0x36;
  static constexpr std::size_t kCustomInformation = 0x37;
  /// The tables that a row of CustomDebugInformation can belong to, by their tags.
  static constexpr auto kParents =
      std::to_array<std::size_t>({0x06, 0x04, 0x01, 0x02, 0x08, 0x09, 0x0A, 0x00, 0x0E, 0x17, 0x14, 0x11, 0x1A, 0x1B,
                                  0x20, 0x23, 0x26, 0x27, 0x28, 0x2A, 0x2C, 0x2B, 0x30, 0x32, 0x33, 0x34, 0x35});
  static constexpr int kTagBits = 5;

  void readRowCounts(Cursor& cursor, std::uint64_t present) {
    for (std::size_t table = 0; table < rows_.size(); ++table) {
      if (((present >> table) & 1) != 0) rows_[table] = cursor.u32();
    }
  }

  std::uint64_t widthOfIndex(std::size_t table) const { return rows_[table] > UINT16_MAX ? 4 : 2; }
  std::uint64_t widthOfString() const { return (heapSizes_ & 1) != 0 ? 4 : 2; }
  std::uint64_t widthOfGuid() const { return (heapSizes_ & 2) != 0 ? 4 : 2; }
  std::uint64_t widthOfBlob() const { return (heapSizes_ & 4) != 0 ? 4 : 2; }

  std::uint64_t sizeOfTablesBetween() const {
    const std::uint64_t scope = widthOfIndex(kMethod) + widthOfIndex(kImportScope) + widthOfIndex(kLocalVariable) +
                                widthOfIndex(kLocalConstant) + 8;
    return (rows_[kMethodInformation] * (widthOfIndex(kDocument) + widthOfBlob())) + (rows_[kLocalScope] * scope) +
           (rows_[kLocalVariable] * (4 + widthOfString())) +
           (rows_[kLocalConstant] * (widthOfString() + widthOfBlob())) +
           (rows_[kImportScope] * (widthOfIndex(kImportScope) + widthOfBlob())) +
           (rows_[kStateMachineMethod] * (2 * widthOfIndex(kMethod)));
  }

  Cursor blobAt(std::uint64_t index) const {
    Cursor heap(file_, streams_.blobs, "the blob heap");
    heap.take(index);
    return {file_, index == 0 ? Extent{} : heap.take(heap.compressed()), "a blob"};
  }

  std::string_view textAt(std::uint64_t index) const { return file_.view(blobAt(index).rest()); }

  const std::string& takeGuid(Cursor& row) {
    const std::uint64_t index = row.number(widthOfGuid());
    std::string& text = guids_[index];
    if (text.empty() && index > 0) {
      text = spellGuid({file_, file_.part(streams_.guids, {(index - 1) * kGuidSize, kGuidSize}, "a GUID"), "a GUID"});
    }
    return text;
  }

  /// A name is a separator, and then its parts, each of which is a blob that other names share.
  std::string readDocumentName(Cursor name) const {
    constexpr std::size_t kLongestPath = 32768;
    const std::uint8_t separator = name.u8();
    std::string path;
    while (!name.atEnd()) {
      path += textAt(name.compressed());
      if (separator != 0 && !name.atEnd()) path += static_cast<char>(separator);
      if (path.size() > kLongestPath) name.fail("holds a path that is too long");
    }
    std::ranges::replace(path, '\\', '/');
    return path;
  }

  void readDocument(Cursor& row) {
    PdbDocument& document = pdb_.documents.emplace_back();
    document.path = readDocumentName(blobAt(row.number(widthOfBlob())));
    document.checksum.algorithm = algorithmOfGuid(takeGuid(row));
    document.checksum.bytes = textAt(row.number(widthOfBlob())).substr(0, 4 * kGuidSize);
    row.take(widthOfGuid());
  }

  void readCustomInformation(Cursor& row) {
    const auto overflows = [&](std::size_t table) { return rows_[table] >= (1U << (16 - kTagBits)); };
    const std::uint64_t parent = row.number(std::ranges::any_of(kParents, overflows) ? 4 : 2);
    const std::string& kind = takeGuid(row);
    const std::uint64_t value = row.number(widthOfBlob());
    if (kind == "0e8a571b-6926-466e-b4ad-8ab04611f5fe") {
      const std::uint64_t number = parent >> kTagBits;
      if (number == 0 || number > pdb_.documents.size()) row.fail("has the text of a document that is not there");
      pdb_.documents[number - 1].embeddedText = blobAt(value).rest();
    } else if (kind == "b5feec05-8cd0-4a83-96da-466284bb4bd8") {
      for (Cursor options = blobAt(value); !options.atEnd();) {
        const std::string name = takeTerminated(options);
        pdb_.options[name] = takeTerminated(options);
      }
    } else if (kind == "7e4d4708-096e-4c5c-aeda-cb10ba6a740d") {
      readReferences(blobAt(value));
    }
  }

  /// Each has a file name, aliases, flags, a time stamp, a size and a module version id.
  void readReferences(Cursor references) {
    while (!references.atEnd()) {
      const std::string name = toLower(takeTerminated(references));
      takeTerminated(references);
      references.take(9);
      pdb_.references[name] = references.bytes(kGuidSize);
    }
  }

  PortablePdb& pdb_;
  const FileBytes& file_;
  Streams streams_;
  std::uint8_t heapSizes_ = 0;
  /// The assembly's tables count too, since the width of an index into one depends on its size.
  std::array<std::uint32_t, 64> rows_{};
  std::map<std::uint64_t, std::string> guids_;
};

/// What an assembly's debug directory says about its PDB.
struct DebugEntries {
  std::string_view pdbId;
  std::optional<Cursor> embeddedPdb;
};

DebugEntries readDebugEntries(const Image& image) {
  constexpr std::uint32_t kCodeView = 2;
  constexpr std::uint32_t kEmbeddedPortablePdb = 17;
  DebugEntries entries;
  for (Cursor directory(image.file(), image.pe().debugDirectory, "the debug directory"); !directory.atEnd();) {
    directory.take(12);
    const std::uint32_t type = directory.u32();
    const std::uint32_t size = directory.u32();
    directory.take(4);
    Cursor data(image.file(), {directory.u32(), size}, "a debug entry");
    if (type == kCodeView && data.bytes(4) == "RSDS") entries.pdbId = data.bytes(kGuidSize);
    if (type == kEmbeddedPortablePdb && data.bytes(4) == "MPDB") entries.embeddedPdb = data;
  }
  return entries;
}

}  // namespace

std::string PortablePdb::bytesOf(const PdbDocument& document) const {
  return inflateSized({*file, document.embeddedText.value_or(Extent{}), "an embedded source file"});
}

std::optional<PortablePdb> readPdbOf(const Image& image, const io::FileSystem& files, const std::string& path) {
  const DebugEntries entries = readDebugEntries(image);
  PortablePdb pdb;
  if (entries.embeddedPdb) {
    pdb.file = std::make_unique<const FileBytes>(image.file().path(), inflateSized(*entries.embeddedPdb));
  } else if (!entries.pdbId.empty() && files.isFile(path)) {
    pdb.file = std::make_unique<const FileBytes>(files, path);
  }
  if (pdb.file == nullptr || pdb.file->whole().size < 4 || pdb.file->view({0, 4}) != "BSJB") return std::nullopt;
  PdbReader reader(pdb);
  if (!entries.embeddedPdb && reader.id() != entries.pdbId) return std::nullopt;
  reader.read();
  return pdb;
}

std::string moduleVersionIdOf(const Image& image) {
  const std::uint64_t index = std::max(image.number(column::kModuleVersionId, 1), 1U);
  return std::string(
      image.file().view(image.file().part(image.guids(), {(index - 1) * kGuidSize, kGuidSize}, "a GUID")));
}

}  // namespace clrlayout::metadata
