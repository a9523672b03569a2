#pragma once

#include <map>
#include <span>
#include <tuple>

#include "layout/native/calls/call_wording.h"

namespace clrlayout::native {

struct CallRole {
  engine::Caller caller = engine::Caller::Managed;
  /// C has `this` as its first parameter, and C# has not. COM's defaults apply, such as BSTR for a string.
  bool isComMethod = false;
  /// The assembly whose marshaling applies to function pointers. Without one, the runtime's does.
  const AssemblyInfo* assembly = nullptr;
  /// This is so for a callback in a field, which either side may be the one to call.
  bool isCallerAssumed = false;
};

/// Compares signatures with C functions on one platform. signature_comparer.cpp tells how.
class SignatureComparer {
 public:
  /// `types` are the comparisons of the program's structs. They must outlive this.
  SignatureComparer(Engine& engine, std::span<const Comparison> types);

  /// Fills in the platform, the verdict and its grounds, and leaves the names and places to the caller.
  CallComparison compare(const Signature& ours, const CFunction& theirs, CallRole role = {});

  /// Does the same for a delegate or an unmanaged function pointer. `theirs` is a pointer to a function.
  CallComparison compareCallback(const TypeRef& ours, const CType& theirs, CallRole role);

  /// The delegates that the signatures so far have passed, each beside every C callback that it stands for.
  std::vector<CallComparison> delegates;

 private:
  CallComparison compareAs(SignatureOwner owner, const Signature& ours, const CFunction& theirs, CallRole role);
  void addCallback(const SlotVerdict& slot, const CallSides& call, CallRole role, CallComparison& result);

  Engine& engine_;
  StructVerdicts structs_;
  TravelPlanner planner_;
  std::map<std::tuple<const TypeRef*, const CFunction*, engine::Caller, const AssemblyInfo*>, CallComparison> passed_;
  int nesting_ = 0;
};

}  // namespace clrlayout::native
