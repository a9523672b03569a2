#include "layout/repair/rereader.h"

#include <algorithm>

#include "layout/repair/edit_log.h"

namespace clrlayout::repair {
namespace {

/// Makes a pointer that does not own what it points to.
template <typename T>
std::shared_ptr<const T> borrowed(const T& object) {
  return {std::shared_ptr<void>(), &object};
}

}  // namespace

Request withEdits(Request request, std::span<const EditedFile> files) {
  for (const EditedFile& edited : files) {
    const std::string path = requestPathOf(*edited.file);
    std::erase_if(request.replacements, [&](const SourceFile& each) { return each.path == path; });
    request.replacements.push_back({path, edited.newText(), edited.file->encoding});
  }
  return request;
}

Rereader::Rereader(const native::CrosscheckResult& result, const Snapshot& snapshot, const Request& request,
                   const native::CrosscheckOptions& comparing, const RepairOptions& options)
    : request_(request), comparing_(comparing), options_(options), headers_(result.headers) {
  const auto weigh = options.weigherFor ? options.weigherFor(snapshot) : nullptr;
  original_ = {borrowed(snapshot), borrowed(result), std::make_shared<Subjects>(subjectsOf(result, weigh))};
}

Reading Rereader::read(std::span<const EditedFile> edits, const Request& request, native::CrosscheckOptions comparing,
                       Headers& headers) const {
  auto snapshot = std::make_shared<const Snapshot>(original_.snapshot->store(), withEdits(request, edits));
  comparing.weigh = options_.weigherFor ? options_.weigherFor(*snapshot) : nullptr;
  comparing.progress = nullptr;
  auto result = std::make_shared<const native::CrosscheckResult>(native::crosscheck(*snapshot, comparing, headers));
  headers = result->headers;
  auto subjects = std::make_shared<const Subjects>(subjectsOf(*result, nullptr));
  return {std::move(snapshot), std::move(result), std::move(subjects)};
}

int Rereader::affordableReadings(int least, int most) const {
  constexpr std::int64_t kComparisonsForAStep = 200'000;
  const std::int64_t size = countComparisons(*original_.result);
  return static_cast<int>(std::clamp<std::int64_t>(kComparisonsForAStep / (size + 1), least, most));
}

Reading Rereader::readEverything(std::span<const EditedFile> edits) {
  Request request = request_;
  request.types.clear();
  native::CrosscheckOptions comparing = comparing_;
  comparing.namedTypesOnly = false;
  comparing.allowsUnusedNames = comparing.lacksInputs = true;
  return read(edits, request, std::move(comparing), wholeHeaders_);
}

std::set<std::string> Rereader::harmOf(std::span<const EditedFile> edits, const Reading* reading) {
  const auto between = [](const Reading& before, const Reading& after) {
    std::set<std::string> harm = findHarm(*before.snapshot, *before.subjects, *after.snapshot, *after.subjects);
    addLostTypes(*before.result, *after.result, harm);
    return harm;
  };
  if (request_.types.empty()) return between(original_, reading != nullptr ? *reading : read(edits));
  if (!wholeOriginal_.snapshot) wholeOriginal_ = readEverything({});
  return between(wholeOriginal_, readEverything(edits));
}

}  // namespace clrlayout::repair
