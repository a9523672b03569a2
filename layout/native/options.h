#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "layout/baseline/header_record.h"
#include "layout/diagnostics/diagnostic.h"
#include "layout/model/layouts/type_layout.h"
#include "layout/support/lists.h"

namespace clrlayout::native {

/// Pairs a C# type with a C type, as `--map` does.
struct TypeMapping {
  /// A C# type, with or without its namespace, or a glob.
  std::string type;
  /// The C type. Where `type` is a glob, each `*` here stands for what the one there matched.
  std::string nativeType;
  /// This is empty where the mapping holds on every target.
  std::vector<Target> targets;

  bool holdsOn(Target target) const { return targets.empty() || contains(targets, target); }
};

/// Lets a type, or one field of it, differ from C or stay uncompared.
struct Waiver {
  /// A C# type or a glob. Where that means no type, its last part is tried as a field.
  std::string type;
  /// The name of a field, method or constant, in C# or in C. It is empty where the waiver is for the whole type.
  std::string field;
  /// This is empty where the waiver holds on every target.
  std::vector<Target> targets;
  std::string reason;
  /// The keys of the only differences that it accepts. Without any, the baseline says which those are.
  std::vector<std::string> accepts;
  /// Where the configuration says it. A waiver from the command line has no file.
  SourceLocation location;

  bool holdsOn(Target target) const { return targets.empty() || contains(targets, target); }
};

struct CrosscheckOptions {
  /// Files, or names on the include path. With none, each type is compared with its natural C++ equivalent.
  std::vector<std::string> headers;
  /// In each, `{target}` stands for the target's name.
  std::vector<std::string> clangArguments;
  /// The folder that relative paths in `clangArguments` start from. It is empty for the current one.
  std::string directory;
  /// A compile_commands.json, or its folder.
  std::string compileDatabase;
  /// The packages whose compiler flags pkg-config gives.
  std::vector<std::string> packages;
  /// The width of `time_t` on the targets that have two ABIs. Without it, the runtime's version decides.
  std::optional<int> timeBits;
  /// Of several mappings for one type, the first that holds on a target counts.
  std::vector<TypeMapping> map;
  std::vector<Waiver> waivers;
  /// The layout that `--as` chooses for every type, whichever way it crosses.
  std::optional<LayoutView> view;
  /// The snapshot holds only the types that the user named, so others that P/Invokes use do not count.
  bool namedTypesOnly = false;
  /// It is no error if `map` names a type that the inputs or the headers lack.
  bool allowsUnusedNames = false;
  /// The run leaves out some of the configured inputs or headers, or some of the configured platforms.
  bool lacksInputs = false;
  bool lacksPlatforms = false;
  /// What the baseline remembers, if there is one.
  const baseline::HeaderRecord* recorded = nullptr;
  /// The result will go into the baseline, so the configured waivers accept today's differences.
  bool isRecording = false;
  /// Gives a finding the severity that the user has chosen, and returns false if they have silenced it. This is unset
  /// where the caller weighs the findings afterwards.
  std::function<bool(Diagnostic&)> weigh;
  /// The number of threads, where 0 means one for each core.
  unsigned jobs = 0;
  /// This is told how many targets are parsed, of how many. It is called on any thread, one call at a time.
  std::function<void(std::size_t, std::size_t)> progress;
};

}  // namespace clrlayout::native
