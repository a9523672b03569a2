#pragma once

#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "layout/csharp/lexing/source_text.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::check {

/// The `// clrlayout-ignore RULE[, RULE][: reason]` comments of the reported programs. Each covers the code that
/// `csharp::findAttachedComments` attaches it to.
///
/// What is a comment, and which declaration comes next, depend on the symbols. Here the comment covers `a` where WIDE
/// is defined and `b` elsewhere, so each parse of a file is looked at separately:
///
///     // clrlayout-ignore unstated-width
///     #if WIDE
///     bool a;
///     #endif
///     bool b;
class Suppressions {
 public:
  /// Throws InputError for a comment that names no rule, or an unknown one.
  explicit Suppressions(std::span<const ProgramView> programs);

  /// Tells whether a comment covers the finding on each of its platforms.
  bool covers(const Diagnostic& finding) const;

 private:
  /// One parse of a file that has such comments.
  struct ParsedFile {
    const csharp::SourceText* source = nullptr;
    std::vector<Platform> platforms;
    /// The stretches of each rule are in order, and do not overlap.
    std::map<Code, std::vector<csharp::Span>> covered;
  };

  void add(const csharp::SourceText& source, std::span<const Platform> platforms);

  std::unordered_map<const SourceFile*, std::vector<ParsedFile>> files_;
};

}  // namespace clrlayout::check
