#pragma once

#include <memory>
#include <span>

#include "layout/repair/repairs.h"
#include "layout/repair/subjects.h"

namespace clrlayout::repair {

/// One version of the source, compared with the headers. A copy shares what it points to.
struct Reading {
  std::shared_ptr<const Snapshot> snapshot;
  std::shared_ptr<const native::CrosscheckResult> result;
  std::shared_ptr<const Subjects> subjects;
};

/// Reads edited source and compares it again. Unchanged files are not parsed again, and neither are the headers.
class Rereader {
 public:
  /// The arguments outlive it.
  Rereader(const native::CrosscheckResult& result, const Snapshot& snapshot, const Request& request,
           const native::CrosscheckOptions& comparing, const RepairOptions& options);

  const Reading& original() const { return original_; }

  /// Tells how many readings one step may take. The larger the binding, the fewer they are.
  int affordableReadings(int least, int most) const;

  /// Throws InputError where the edited source cannot be compared at all.
  Reading read(std::span<const EditedFile> edits) { return read(edits, request_, comparing_, headers_); }

  /// Lists what the edits make worse, even among the types that `--type` leaves out. `reading` is theirs, or null.
  std::set<std::string> harmOf(std::span<const EditedFile> edits, const Reading* reading);

 private:
  using Headers = std::shared_ptr<const native::ParsedUserHeaders>;

  Reading read(std::span<const EditedFile> edits, const Request& request, native::CrosscheckOptions comparing,
               Headers& headers) const;
  Reading readEverything(std::span<const EditedFile> edits);

  const Request& request_;
  const native::CrosscheckOptions& comparing_;
  const RepairOptions& options_;
  Reading original_;
  Headers headers_;
  /// These are for all types, where the request names only some.
  Reading wholeOriginal_;
  Headers wholeHeaders_;
};

}  // namespace clrlayout::repair
