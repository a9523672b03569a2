#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "layout/analysis/native_use.h"
#include "layout/config/configuration.h"
#include "layout/workspace/findings.h"

namespace clrlayout::check {

/// What the rules share: the types, what is known of their use, and the findings so far.
class RuleContext {
 public:
  RuleContext(const Snapshot& given, const Request& asked, const Configuration& configured);

  const Snapshot& snapshot;
  /// What the snapshot was made from.
  const Request& request;
  const Configuration& configuration;
  /// The user named the types, so no others count.
  bool isNarrowed;
  /// The command line names targets or runtimes, so others are left out on purpose.
  bool narrowsPlatforms;
  /// One for each of the snapshot's programs.
  std::deque<NativeUses> nativeUses;
  DiagnosticSet found;

  /// Adds a finding about `type` on its platform. The message follows the type's name. The severity is the rule's.
  void report(Code code, const TypeLayout& type, SourceLocation location, std::string_view message, std::string fix);
  void report(Diagnostic diagnostic);

  /// One of the snapshot's types, or stored in one.
  bool concerns(const TypeLayout& type) const { return !isNarrowed || named_.contains(type.type); }

  /// Through some P/Invoke, on some platform.
  bool crosses(const TypeLayout& type) const { return crossing_.contains(type.type); }
  /// It crosses by its marshaled layout, or has a `[MarshalAs]`, which means nothing else.
  bool isForMarshaler(const TypeLayout& type) const;
  /// That, or it states a layout, needs converting, and has a CharSet or shares its assembly with P/Invokes, as the
  /// structs for `Marshal.PtrToStructure` do.
  bool looksLikeBinding(const TypeLayout& type) const;

  /// `type` as it would be on another target, whether or not that is checked.
  const TypeLayout& onTarget(Target target, const TypeLayout& type);

 private:
  std::unordered_set<const TypeRef*> named_;
  /// Whether any use is of the marshaled layout.
  std::unordered_map<const TypeRef*, bool> crossing_;
  std::unordered_set<const AssemblyInfo*> importers_;
  std::map<std::pair<Target, Runtime>, Engine> engines_;
};

/// A struct or class that is declared somewhere and has a layout.
bool isDeclaredAndLaidOut(const TypeLayout& type);

/// `CharSet.Ansi` is also the default, so only the source can tell that it was meant.
bool statesCharSet(const TypeLayout& type);

/// As the user wrote it.
std::string_view fieldName(const FieldLayout& field);

/// Each of these adds its findings to the context.
void checkNativeCalls(RuleContext& context);
void checkDeclarations(RuleContext& context);
void checkAcrossRuntimes(RuleContext& context);
/// `isWanted` tells which rules are on.
void giveAdvice(RuleContext& context, const std::function<bool(Code)>& isWanted);
/// Returns the layouts that an expectation is about.
std::unordered_set<const TypeLayout*> checkExpectations(RuleContext& context, const Configuration& configuration);
/// Load failures, defects and what the readers found. An unresolved class is an error only if it `isAskedAbout`.
void checkLoading(RuleContext& context, const std::unordered_set<const TypeLayout*>& isAskedAbout);

/// Of what one unrestored or generated code base has by the hundred, keeps the first few and counts the rest.
void foldRepeats(std::vector<Diagnostic>& findings);

/// The types that `pattern` means, of those that count. Reports it if it means none at all.
std::vector<TypeEntry> typesMatching(RuleContext& context, const ConfiguredType& pattern);

}  // namespace clrlayout::check
