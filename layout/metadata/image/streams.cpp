#include "layout/metadata/image/streams.h"

#include <string>

namespace clrlayout::metadata {
namespace {

std::string readStreamName(Cursor& headers) {
  std::string name;
  while (name.find('\0') == std::string::npos) {
    if (name.size() >= 32) headers.fail("has a stream name without an end");
    name += headers.bytes(4);
  }
  name.resize(name.find('\0'));
  return name;
}

}  // namespace

Streams readStreams(const FileBytes& file, Extent metadata) {
  Cursor root(file, metadata, "the metadata root");
  if (root.bytes(4) != "BSJB") root.fail("lacks its signature");
  root.take(8);
  root.take(std::uint64_t{root.u32()} + 2);

  Streams streams;
  for (int remaining = root.u16(); remaining > 0; --remaining) {
    const std::uint32_t offset = root.u32();
    const Extent stream = file.part(metadata, {offset, root.u32()}, "a metadata stream");
    const std::string name = readStreamName(root);
    if (name == "#Strings") streams.strings = stream;
    if (name == "#Blob") streams.blobs = stream;
    if (name == "#GUID") streams.guids = stream;
    if (name == "#Pdb") streams.pdb = stream;
    if (name == "#~" || name == "#-") streams.tables = stream;
    if (name == "#JTD") streams.hasOnlyWideIndexes = true;
  }
  if (streams.tables.size == 0) root.fail("names no tables");
  return streams;
}

}  // namespace clrlayout::metadata
