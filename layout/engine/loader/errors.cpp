// Words every LayoutError.

#include "layout/engine/loader/errors.h"

#include <optional>

#include "layout/model/type_name.h"
#include "layout/support/enum_table.h"

namespace clrlayout::engine {
namespace {

/// The message and the fix are format strings over the same arguments.
struct ErrorWording {
  LayoutError::Kind kind = LayoutError::Kind::LoadFailure;
  std::string_view message;
  std::string_view fix;
};

constexpr std::optional<ErrorWording> wordingOfError(LayoutError::Reason reason) {
  using enum LayoutError::Kind;
  using enum LayoutError::Reason;
  switch (reason) {
    case TypeNotFound: return ErrorWording{Unresolved, "{} is {}, which was not found"};
    case OpenTypeParameter:
      return ErrorWording{Unresolved, "{} depends on the type argument for {}",
                          "name the type with its type arguments"};
    case UnreadableDefinition: return ErrorWording{Unresolved, "{}"};

    case TooManyInstantiations: return ErrorWording{Unresolved, "more than {} generic instantiations are involved"};
    case ArgumentsNestedTooDeeply: return ErrorWording{Unresolved, "its type arguments nest more than {} deep"};
    case NestedTooDeeply: return ErrorWording{Unresolved, "its structs and bases nest more than {} deep"};
    case TooManyReferences: return ErrorWording{Unresolved, "its fields hold more than {} references"};
    case UnsettledOnIl2Cpp: return ErrorWording{Unresolved, "it is not known what IL2CPP makes of {}"};
    case StaticsTakenForFields:
      return ErrorWording{
          Unresolved,
          "this version of NativeAOT takes the static fields of {} for part of {}, and may refuse the type for that"};
    case LoadOrderOnMono:
      return ErrorWording{Unresolved,
                          "{} has a type that fails to load, which Mono notices only if that type was loaded first"};
    case UnknownBaseSize:
      return ErrorWording{Unresolved, "its offsets depend on its base's marshaled size, which is unknown"};
    case FieldLeftUnplaced: return ErrorWording{Unresolved, "a defect of the runtime leaves {} without a place"};

    case InvalidPack: return ErrorWording{LoadFailure, "Pack is {}, and must be 0, 1, 2, 4, 8, 16, 32, 64 or 128"};
    case InvalidSize: return ErrorWording{LoadFailure, "Size is {}, and must be from 0 to {}"};
    case ExplicitGeneric:
      return ErrorWording{LoadFailure,
                          "a type that is generic, or nested in a generic type, cannot have explicit layout"};
    case ExtendedLayoutUnsupported: return ErrorWording{LoadFailure, "[ExtendedLayout] needs .NET 11 or later"};
    case ExtendedLayoutMisplaced:
      return ErrorWording{LoadFailure, "only a struct that is not a ref struct can have [ExtendedLayout]"};
    case ExtendedLayoutEmpty: return ErrorWording{LoadFailure, "a struct with [ExtendedLayout] must have a field"};
    case EmptyUnionOnMono: return ErrorWording{LoadFailure, "Mono refuses a CUnion whose fields take no bytes"};
    case GenericExtendedLayoutOnMono:
      return ErrorWording{LoadFailure,
                          "{} is of a type parameter, which Mono refuses in a struct with [ExtendedLayout]"};
    case ExtendedLayoutContent:
      return ErrorWording{LoadFailure,
                          "a struct with [ExtendedLayout] cannot hold a reference or a struct with auto layout"};
    case InlineArrayUnsupported: return ErrorWording{LoadFailure, "[InlineArray] needs .NET 8 or later"};
    case InlineArrayMisplaced: return ErrorWording{LoadFailure, "only a struct can be an inline array"};
    case InlineArrayLength:
      return ErrorWording{LoadFailure, "the length of the inline array is {}, and must be from 1 to {}"};
    case InlineArrayFieldCount:
      return ErrorWording{LoadFailure, "an inline array must have exactly one instance field"};
    case InlineArrayLayout: return ErrorWording{LoadFailure, "an inline array cannot have {} layout"};
    case InlineArraySize:
      return ErrorWording{LoadFailure, "an inline array cannot state a Size from .NET 10 on", "remove Size"};
    case EmptyInlineArrayOnMono:
      return ErrorWording{LoadFailure, "its element has no size, and Mono refuses an inline array of that",
                          "give the element a field"};
    case MissingFieldOffset:
      return ErrorWording{LoadFailure, "{} has no FieldOffset, which every field of an Explicit type needs"};
    case InvalidFieldOffset:
      return ErrorWording{LoadFailure, "{} has a FieldOffset that is negative or over 2147483647"};
    case StrayFieldOffset:
      return ErrorWording{LoadFailure, "{} has a FieldOffset, which only the fields of an Explicit type may have"};
    case Void: return ErrorWording{LoadFailure, "void has no size"};
    case VoidField: return ErrorWording{LoadFailure, "{} is void"};
    case RefFieldUnsupported: return ErrorWording{LoadFailure, "{} is a ref field, which needs .NET 7 or later"};
    case StackOnlyField:
      return ErrorWording{LoadFailure, "{} is a ref or a ref struct, which only a ref struct may hold"};
    case InvalidEnum: return ErrorWording{LoadFailure, "the underlying type of an enum must be an integer type"};
    case InvalidBase: return ErrorWording{LoadFailure, "{} cannot be a base class"};
    case AutoBase:
      return ErrorWording{LoadFailure, "it has {} layout, and its base class {} has auto layout",
                          "give the base class a [StructLayout] too, or remove this one"};
    case BaseOfOtherLayout:
      return ErrorWording{LoadFailure, "it has {} layout, and its base class {} has {} layout, which needs NativeAOT 9",
                          "give both the same layout"};

    case ContainsItself: return ErrorWording{LoadFailure, "{} is {}, so the type contains itself"};
    case ExpandsForEver:
      return ErrorWording{LoadFailure,
                          "its type arguments nest more than {} deep, as in a generic that expands for ever"};
    case StaticOfOtherInstantiation:
      return ErrorWording{LoadFailure, "static {} is another instantiation of the struct, which needs .NET 10"};
    case LoadCycle:
      return ErrorWording{LoadFailure,
                          "{} is {}, which this runtime must lay out first, and which needs this type in turn",
                          "break the cycle with a class or an array"};

    case InvalidAlignment:
      return ErrorWording{LoadFailure, "{} is an Auto inline array, which the runtime gives the invalid alignment {}",
                          "make the inline array Sequential"};
    case MisalignedReference:
      return ErrorWording{LoadFailure, "{} {} at offset {}{}, which is not a multiple of the pointer size, {}"};
    case OverlappedReference:
      return ErrorWording{
          LoadFailure, "{} and {} overlap at offset {}, where the first has {} and the second has {}",
          "give the reference bytes of its own, or use a pointer, an IntPtr or a fixed buffer in its place"};
    case OverlappedOnNativeAot:
      return ErrorWording{LoadFailure, "with {}, NativeAOT finds both a reference and something else at offset {}",
                          "give each reference, and each struct that holds one, bytes of its own"};
    case BackFillDefect:
      return ErrorWording{LoadFailure,
                          "{} lies on top of {} at offset {}, so writing one changes the other. While it fills the "
                          "tail of the base class, the runtime takes the 1-byte struct in {} for a 2-byte field. .NET "
                          "10.0.12, 10.0.15 and 11.0.0 have this defect; .NET 9 does not",
                          "declare {3} after the last 2-byte field"};

    case TooManyFields: return ErrorWording{LoadFailure, "it has more than {} instance fields"};
    case OffsetTooLarge:
      return ErrorWording{LoadFailure, "{} is at offset {}, and the largest that the runtime allows is {}"};
    case TooLarge: return ErrorWording{LoadFailure, "it takes {} bytes, and the most that the runtime allows is {}"};
    case TooLargeForMono: return ErrorWording{LoadFailure, "it takes {} bytes, and Mono allows {} {}"};
    case GenericInlineArrayTooLong:
      return ErrorWording{
          LoadFailure,
          "it has {} elements, and the most that the runtime allows an inline array of a type parameter is {}"};
    case StackOnlyElement:
      return ErrorWording{LoadFailure, "{} lives on the stack only, and cannot be the element of an array"};
    case ElementTooLarge:
      return ErrorWording{LoadFailure, "an element takes {} bytes, and the most that an array allows is {}"};
    case InvalidLength:
      return ErrorWording{LoadFailure, "the runtime allows a length from 0 to {}, and {} elements in all"};
    case TooLargeForProcess: return ErrorWording{LoadFailure, "it would take {} bytes, more than a 32-bit process has"};
  }
  return std::nullopt;
}

}  // namespace

LayoutError makeError(LayoutError::Reason reason, const FieldDecl* field, fmt::format_args arguments) {
  const ErrorWording& wording = EnumTable<LayoutError::Reason, wordingOfError>::rowOf(reason);
  return {.kind = wording.kind,
          .reason = reason,
          .message = fmt::vformat(wording.message, arguments),
          .location = field != nullptr ? field->location : SourceLocation{},
          .fix = fmt::vformat(wording.fix, arguments)};
}

LayoutError errorSpreadFrom(const TypeLayout& part, std::string_view role, const FieldDecl* field) {
  const TypeLayout& origin = part.error->origin != nullptr ? *part.error->origin : part;
  LayoutError error = *origin.error;
  error.message =
      fmt::format("{} {} {}, which {}: {}", role, &origin == &part ? "is" : "needs", shortName(*origin.type),
                  error.kind == LayoutError::Kind::LoadFailure ? "fails to load" : "is unresolved", error.message);
  error.location = field != nullptr ? field->location : SourceLocation{};
  error.origin = &origin;
  return error;
}

std::string describeField(const FieldDecl& field) {
  return fmt::format("field '{}'", sourceNameOfField(field.name));
}

}  // namespace clrlayout::engine
