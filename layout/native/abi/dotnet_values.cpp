// .NET follows C's rules for a struct that C could declare. For the others it has rules of its own, and this file turns
// them into leaves, so that one classifier serves both sides. `[StructLayout(Size = 16)] struct S { float a, b; }` has
// nothing in its second half, but the runtime treats that as it does `b`. So S gets filler leaves of floats there.
//
// The rules are those of MethodTable::ClassifyEightBytes and EEClass::CheckForHFA in CoreCLR.
// tests/unit/native/abi/dotnet_values_test.cpp has the answers of real runtimes for each.

#include "layout/native/abi/dotnet_values.h"

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/model/layouts/nested_walk.h"
#include "layout/native/compare/members.h"

namespace clrlayout::native::abi {
namespace {

bool holdsFloats(const Value& value) {
  return value.hasLeaf(Leaf::Kind::Float);
}

/// The runtime takes every struct with one field at 0, whose size divides its own, for a fixed buffer.
void repeatLoneField(const Member& lone, Value& value) {
  if (lone.offset != 0 || lone.size() <= 0 || value.size % lone.size() != 0) return;
  for (const Leaf& leaf : std::vector(value.leaves)) {
    for (Bytes offset = lone.size(); offset < value.size; offset += lone.size())
      value.addLeaf({offset + leaf.offset, leaf.size, leaf.kind, true});
  }
}

/// On System V a half without a field is treated as the last field is if it follows that, and else as an integer.
void fillEmptyHalves(Value& value) {
  constexpr Bytes kHalf = 8;
  if (value.size > 2 * kHalf) return;
  const auto isLastInteger = [&](const Leaf& leaf) {
    return leaf.offset == value.leaves.back().offset && leaf.kind == Leaf::Kind::Integer;
  };
  const bool endsInFloat = !value.leaves.empty() && std::ranges::none_of(value.leaves, isLastInteger);
  if (value.size > kHalf && (value.leaves.empty() || value.leaves.back().offset < kHalf))
    value.addLeaf({kHalf, 1, endsInFloat ? Leaf::Kind::Float : Leaf::Kind::Integer, true});
  if (value.leaves.empty() || value.leaves.front().offset >= kHalf) value.addLeaf({0, 1, Leaf::Kind::Integer, true});
}

/// On Arm a struct whose fields are all floats, or all doubles, is a row of them from end to end, gaps included.
void fillRowOfFloats(Value& value, bool needsFieldAtStart) {
  if (value.leaves.empty() || value.isNeverHomogeneous) return;
  const Leaf first = value.leaves.front();
  if (needsFieldAtStart && first.offset != 0) return;
  for (Bytes offset = 0; offset < value.size; offset += first.size)
    value.addLeaf({offset, first.size, first.kind, true});
}

/// Tells whether the struct is one that C could declare, with nothing but its fields.
bool isPlainStruct(const TypeLayout& type, const std::vector<Member>& members) {
  return type.definition->layout == LayoutKind::Sequential && type.definition->size == 0 && !members.empty() &&
         std::ranges::none_of(members, &Member::isArray);
}

/// Mono and NativeAOT have classifiers of their own, and IL2CPP leaves it to C++, for which it pads with bytes. They
/// are trusted only for the structs that C could declare.
bool hasClassifierOfCoreClr(Platform platform) {
  return familyOf(platform) == RuntimeFamily::CoreClr || familyOf(platform) == RuntimeFamily::NetFramework;
}

/// Applies what the runtime does to every struct, nested or not.
void applyRuntimeRules(const TypeLayout& type, LayoutView view, const std::vector<Member>& members, Value& value) {
  const Platform platform = type.platform;
  const TargetInfo& target = infoOf(platform.target);
  const bool isArm = target.architecture == Architecture::Arm || target.architecture == Architecture::Arm64;
  if (!hasClassifierOfCoreClr(platform)) {
    const bool isRare = members.empty() || value.hasUnalignedLeaf() ||
                        (!isPlainStruct(type, members) && holdsFloats(value)) ||
                        (target.architecture == Architecture::Arm && type.definition->pack != 0);
    if (isRare && (isSystemV(platform.target) || isArm)) value.doubt = Doubt::RuntimeRule;
  } else if (isSystemV(platform.target)) {
    if (members.size() == 1) repeatLoneField(members.front(), value);
    if (members.empty()) value.isKeptInMemory = dotNetVersionOf(platform.runtime) < 9;
  } else if (isArm) {
    fillRowOfFloats(value, view == LayoutView::Managed || !type.notBlittable);
  }
}

/// Decides whether WebAssembly has the struct as a number, by following lone fields inwards. The runtimes and their
/// build tools disagree about a lone field that has more than its own bytes around it.
void unwrapForWasm(const TypeLayout& outer, LayoutView view, Value& value) {
  for (const TypeLayout* type = &outer; type != nullptr;) {
    const std::vector<Member> members = membersOf(*type, view);
    if (members.size() > 1) return;
    if (!isPlainStruct(*type, members)) {
      value.doubt = Doubt::RuntimeRule;
      return;
    }
    type = members.front().nested;
  }
  value.wrapsOneNumber = true;
}

/// tests/unit/native/calls/browser_calls.txt has the calls that show what the runtime does.
bool mayTravelOtherwiseOnBrowserMono(const TypeLayout& type, const Value& value) {
  if (value.wrapsOneNumber) {
    // It does not extend a narrow one, and .NET 8 unwraps nothing but a word.
    const bool isWord = value.size == 4 && !holdsFloats(value);
    return value.size < 4 || (!isWord && dotNetVersionOf(type.platform.runtime) < 9);
  }
  // The build makes a way to call only where it takes each struct for blittable (PInvokeTableGenerator.IsBlittable).
  return type.hasReferences || NestedWalk(LayoutView::Managed).any(type, [](const TypeLayout& inner) {
    return inner.definition == nullptr || inner.definition->layout != LayoutKind::Sequential;
  });
}

Doubt doubtOnBrowserMono(const Call& call, const CallPlan& plan, Platform platform, bool isCallback) {
  const bool isNet8 = dotNetVersionOf(platform.runtime) < 9;
  // The entry that the build writes for a callback passes on the address of each argument, even of an address.
  const auto failsInCallback = [&](const Value& value) {
    return isCallback && value.isAggregate && (isNet8 || !value.wrapsOneNumber);
  };
  if ((isNet8 && plan.result.isIndirect) || failsInCallback(call.result) ||
      std::ranges::any_of(call.parameters, failsInCallback)) {
    return Doubt::RuntimeRule;
  }
  // INTERP_ICALL_TRAMP_IARGS and INTERP_ICALL_TRAMP_FARGS are the interpreter's room for each kind.
  constexpr int kRoom = 12;
  int words = plan.result.isIndirect ? 1 : 0;
  int floats = 0;
  for (const Placement& parameter : plan.parameters) {
    for (const Piece& piece : parameter.pieces) {
      if (piece.bank == Bank::F32 || piece.bank == Bank::F64) ++floats;
      if (piece.bank == Bank::I32) ++words;
      if (piece.bank == Bank::I64) words += 2;
    }
  }
  return !isCallback && std::max(words, floats) > kRoom ? Doubt::ManyArguments : Doubt::None;
}

/// Mono aligns a struct there as its fields ask, and Apple to 8. Its versions also differ (add_valuetype in
/// mini-arm64.c).
bool hasStructOnTheStack(const Call& call, const CallPlan& plan) {
  for (std::size_t i = 0; i < call.parameters.size(); ++i) {
    const Placement& placement = plan.parameters[i];
    const bool isOnStack = !placement.pieces.empty() && placement.pieces.front().bank == Bank::Stack;
    if (call.parameters[i].isAggregate && isOnStack && call.parameters[i].alignment < 8) return true;
  }
  return false;
}

bool isNativeNumber(const TypeRef& type) {
  return engine::isFramework(type, "System.Runtime.InteropServices.CLong") ||
         engine::isFramework(type, "System.Runtime.InteropServices.CULong") ||
         engine::isFramework(type, "System.Runtime.InteropServices.NFloat");
}

}  // namespace

Value DotNetValues::scalar(Leaf::Kind kind, Bytes size) {
  Value value = Value::scalar(kind, size);
  value.isAlwaysExtended = true;
  return value;
}

/// The structs inside `type` have been reduced.
Value DotNetValues::reduceFields(const TypeLayout& type, LayoutView view) const {
  const Layout* layout = layoutIn(type, view);
  if (layout == nullptr || type.definition == nullptr) return {.isAggregate = true, .doubt = Doubt::UnknownLayout};
  Value value{.size = layout->size, .alignment = layout->alignment, .isAggregate = true};
  const std::vector<Member> members = membersOf(type, view);
  for (const Member& member : members) {
    if (member.nested != nullptr) {
      value.addField(structs_.at({member.nested, view}), member.offset, member.count);
    } else if (member.form == Form::Record || member.elementSize <= 0) {
      value.addField({.doubt = Doubt::UnknownLayout}, member.offset, 1);
    } else {
      const Leaf::Kind kind = member.form == Form::Float ? Leaf::Kind::Float : Leaf::Kind::Integer;
      value.addField(Value::scalar(kind, member.elementSize), member.offset, member.count);
    }
  }
  if (value.size > kLargestInspected) return value;
  if (engine::hardwareAlignmentOf(*type.type) != 0 || engine::isProcessorVector(*type.type))
    value.doubt = Doubt::RareNumber;
  applyRuntimeRules(type, view, members, value);
  return value;
}

/// Reduces the innermost structs first, without recursion, since structs may nest to any depth.
const Value& DotNetValues::reduce(const TypeLayout& root, LayoutView view) {
  for (std::vector<const TypeLayout*> pending{&root}; !pending.empty();) {
    const TypeLayout* type = pending.back();
    const std::size_t count = pending.size();
    const bool isKnown = structs_.contains({type, view});
    if (const Layout* layout = layoutIn(*type, view); layout != nullptr && !isKnown) {
      for (const FieldLayout& field : layout->fields) {
        if (field.nested != nullptr && !structs_.contains({field.nested, view})) pending.push_back(field.nested);
      }
    }
    if (pending.size() > count) continue;
    if (!isKnown) structs_.try_emplace({type, view}, reduceFields(*type, view));
    pending.pop_back();
  }
  return structs_.at({&root, view});
}

Value DotNetValues::valueOf(const TypeLayout& type, LayoutView view) {
  Value value = reduce(type, view);
  const Target target = type.platform.target;
  const bool isMono = familyOf(type.platform) == RuntimeFamily::Mono;
  if (target == Target::BrowserWasm) {
    if (value.doubt == Doubt::None) unwrapForWasm(type, view, value);
    if (value.doubt == Doubt::None && isMono && mayTravelOtherwiseOnBrowserMono(type, value))
      value.doubt = Doubt::RuntimeRule;
    return value;
  }
  if (isNativeNumber(*type.type) && value.doubt == Doubt::None) {
    // A method returns these as numbers. In all else they are structs, so Windows has NFloat in an integer register.
    const bool isIntegerRegister = target == Target::WinX86 || target == Target::WinX64 || !holdsFloats(value);
    return scalar(isIntegerRegister ? Leaf::Kind::Integer : Leaf::Kind::Float, value.size);
  }
  // The runtime aligns no argument beyond 8.
  value.alignment = std::min<Bytes>(value.alignment, 8);
  if (isMono && target == Target::WinX86 && value.size <= 8 && value.homogeneousLeaf())
    value.doubt = Doubt::RuntimeRule;
  if (isSystemV(target)) fillEmptyHalves(value);
  return value;
}

Doubt doubtOfRuntime(const Call& call, const CallPlan& plan, Platform platform, bool isCallback) {
  if (familyOf(platform) != RuntimeFamily::Mono) return Doubt::None;
  if (platform.target == Target::BrowserWasm) return doubtOnBrowserMono(call, plan, platform, isCallback);
  return isAppleArm64(platform.target) && hasStructOnTheStack(call, plan) ? Doubt::RuntimeRule : Doubt::None;
}

Call emptyCallOf(const Signature& signature, Platform platform) {
  using Kind = CallingConvention::Kind;
  const Kind kind = signature.convention.kind;
  const bool isX86 = platform.target == Target::WinX86;
  const RuntimeFamily family = familyOf(platform);
  const bool isUnsettled = family == RuntimeFamily::Il2Cpp && (kind == Kind::ThisCall || kind == Kind::FastCall);
  Call call{.target = platform.target};
  if (kind == Kind::Managed || kind == Kind::Swift || (isX86 && (signature.hasUnknownOptions || isUnsettled))) {
    call.convention = Convention::Other;
  } else if (isX86 && kind != Kind::Cdecl && !signature.isVarArg) {
    call.convention = kind == Kind::ThisCall   ? Convention::ThisCall
                      : kind == Kind::FastCall ? Convention::FastCall
                                               : Convention::StdCall;
  }
  const bool hasRyuJit = family == RuntimeFamily::CoreClr || family == RuntimeFamily::NativeAot;
  call.isMemberFunction = signature.convention.isMemberFunction || (kind == Kind::ThisCall && hasRyuJit);
  if (signature.isVarArg) call.fixedCount = signature.parameters.size();
  return call;
}

}  // namespace clrlayout::native::abi
