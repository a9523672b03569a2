// system_headers_write FACTS ABI FOLDER: writes out the headers that crosscheck makes in memory, so that the generator
// can hold them to the real ones.

#include <filesystem>
#include <fstream>
#include <iostream>

#include "layout/io/file_system.h"
#include "layout/native/system/fact_headers.h"

int main(int count, char** words) {
  using namespace clrlayout;
  if (count != 4) {
    std::cerr << "usage: system_headers_write FACTS ABI FOLDER\n";
    return 2;
  }
  const native::SystemFacts facts(io::disk().readBytes(words[1], SIZE_MAX / 2), words[1]);
  native::FactHeaders headers(facts, words[2]);
  for (const std::string& name : headers.paths()) {
    const std::filesystem::path path = std::filesystem::path(words[3]) / name;
    std::filesystem::create_directories(path.parent_path());
    if (const auto text = headers.textOf(name)) std::ofstream(path, std::ios::binary) << *text;
  }
}
