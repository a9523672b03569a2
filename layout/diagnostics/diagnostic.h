#pragma once

#include <string>
#include <vector>

#include "layout/diagnostics/remedy.h"
#include "layout/diagnostics/rules.h"
#include "layout/platform/platform.h"
#include "layout/support/input_error.h"
#include "layout/support/text_edit.h"

namespace clrlayout {

/// Points at another place that bears on a diagnostic, such as the expectation that a type breaks.
struct Note {
  std::string message;
  SourceLocation location;
};

/// What to do about a diagnostic.
struct Fix {
  /// The advice in words. It is empty where there is none.
  std::string description;
  /// The same change as edits, where it can be made without a person's judgement.
  std::vector<EditedFile> files;
  Remedy remedy = Remedy::Other;
  /// A command line that applies the remedy, where there is one.
  std::string command;
};

/// Something that is wrong with the user's types or projects. Its texts are for people: code that needs to know what
/// a diagnostic is about reads `code`, never `message`.
struct Diagnostic {
  Code code = Code::SyntaxError;
  Severity severity = Severity::Error;
  std::string message;
  /// The range of source to blame.
  SourceLocation location;
  /// The full name of the type that it is about, if any.
  std::string type;
  Fix fix;
  /// The platforms on which it holds. This is empty when it does not depend on the platform.
  std::vector<Platform> platforms;
  std::vector<Note> notes;
  /// The input is over one of clrlayout's own limits. As an error, this ends the command with status 2.
  bool isOverLimit = false;
  /// What a summary of many such diagnostics lists for this one: the names that are not found, or the missing packages.
  std::vector<std::string> subjects;
  /// The full names of the types that have no layout because of it.
  std::vector<std::string> blockedTypes;
};

}  // namespace clrlayout
