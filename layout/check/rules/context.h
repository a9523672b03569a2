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
  /// There is one entry for each of the snapshot's programs, in their order.
  std::deque<NativeUses> nativeUses;
  DiagnosticSet found;

  /// Adds a finding about `type` on its platform. The message follows the type's name. The severity is the rule's.
  void report(Code code, const TypeLayout& type, SourceLocation location, std::string_view message, std::string fix);
  void report(Diagnostic diagnostic);

  /// Tells whether a type is one that the user asked about, or is stored in one.
  bool concerns(const TypeLayout& type) const { return !isNarrowed || named_.contains(type.type); }

  /// Tells whether a type reaches native code through some P/Invoke, on some platform.
  bool crosses(const TypeLayout& type) const { return crossing_.contains(type.type); }
  /// Tells whether it crosses by its marshaled layout, or has a `[MarshalAs]`, which only the marshaler reads.
  bool isForMarshaler(const TypeLayout& type) const;
  /// Also accepts a type that no P/Invoke mentions but that seems made for `Marshal.PtrToStructure`: it states a
  /// layout, needs converting, and either has a CharSet or shares its assembly with P/Invokes.
  bool looksLikeBinding(const TypeLayout& type) const;

  /// Gives an engine for any platform, whether or not that is checked.
  Engine& engineFor(Platform platform);
  /// Gives `type` as it would be on another target.
  const TypeLayout& onTarget(Target target, const TypeLayout& type);

 private:
  std::unordered_set<const TypeRef*> named_;
  /// Holds each type that crosses, and whether any of its uses is of the marshaled layout.
  std::unordered_map<const TypeRef*, bool> crossing_;
  std::unordered_set<const AssemblyInfo*> importers_;
  std::map<std::pair<Target, Runtime>, Engine> engines_;
};

/// Tells whether this is a struct or class with a declaration and a layout, and not an array, say.
bool isDeclaredAndLaidOut(const TypeLayout& type);

/// `CharSet.Ansi` is also the default, so only the source can tell that it was meant.
bool statesCharSet(const TypeLayout& type);

/// Gives a field's name as the user wrote it.
std::string_view fieldName(const FieldLayout& field);

/// Each of these adds its findings to the context.
void checkNativeCalls(RuleContext& context);
void checkDeclarations(RuleContext& context);
void checkAcrossRuntimes(RuleContext& context);
/// `isWanted` tells which rules are on.
void giveAdvice(RuleContext& context, const std::function<bool(Code)>& isWanted);
/// Returns the layouts that an expectation is about.
std::unordered_set<const TypeLayout*> checkExpectations(RuleContext& context, const Configuration& configuration);
/// Reports load failures, defects and what the readers found. An unresolved class is an error only if it
/// `isAskedAbout`.
void checkLoading(RuleContext& context, const std::unordered_set<const TypeLayout*>& isAskedAbout);

/// Gives the types that `pattern` means among those that are checked, and reports a pattern that means none at all.
std::vector<TypeEntry> typesMatching(RuleContext& context, const ConfiguredType& pattern);

}  // namespace clrlayout::check
