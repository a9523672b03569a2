#include "tests/unit/repair/repair_test.h"

#include <fmt/core.h>

#include <fstream>
#include <random>

#include "layout/native/clang/clang_part.h"

namespace clrlayout::repair {

void RepairTest::SetUp() {
  try {
    native::loadClang();
  } catch (const InputError& error) {
    GTEST_SKIP() << error.what();
  }
  header_ = std::filesystem::temp_directory_path() / fmt::format("clrlayout-test-{:x}.h", std::random_device()());
}

void RepairTest::TearDown() {
  if (!header_.empty()) std::filesystem::remove(header_);
}

std::string RepairTest::fixed(const std::string& source, std::string_view header) {
  std::ofstream(header_) << "#include <stddef.h>\n#include <stdint.h>\n" << header;
  options.headers = {header_.generic_string()};
  options.namedTypesOnly = !request.types.empty();
  files["a.cs"] = source;
  if (request.paths.empty()) request.paths = {"."};
  const Snapshot& snapshot = inputs_.emplace_back(files).snapshot(request);
  EXPECT_FALSE(snapshot.hasErrors());
  gates_.emplace_back(snapshot, configuration_, options, check::FixRequest{&request, isForced});
  for (const EditedFile& edited : gate().repairs.files) {
    if (edited.file->path.ends_with("a.cs")) return edited.newText();
  }
  return source;
}

const Repair& RepairTest::repairOf(std::string_view subject) const {
  const std::vector<Repair>& all = gate().repairs.subjects;
  return all.at(static_cast<std::size_t>(std::ranges::find(all, subject, &Repair::subject) - all.begin()));
}

std::string projectWith(std::string_view properties) {
  return fmt::format(R"(<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>{}</PropertyGroup></Project>)", properties);
}

}  // namespace clrlayout::repair
