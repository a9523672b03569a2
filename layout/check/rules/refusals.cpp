#include "layout/check/rules/refusals.h"

namespace clrlayout::check {

std::string_view adviceFor(const engine::Refusal& refusal) {
  using enum Cause::Reason;
  constexpr std::string_view kPassPlainData = "pass a pointer, or a struct of plain fields";
  switch (refusal.cause.reason) {
    case AutoLayoutInCall:
      return refusal.type->decl->assembly->isFramework ? kPassPlainData
                                                       : "give it [StructLayout(LayoutKind.Sequential)]";
    case IndirectWithoutMarshaler: return "pass a pointer";
    case ClassWithoutMarshaler: return "use [LibraryImport], or pass a pointer";
    case AutoStructWithoutMarshaler:
    case ReferenceWithoutMarshaler: return "make the field a number or a pointer";
    case ReturnedArray: return "return a pointer";
    case SpanInCall: return "use [LibraryImport], or pass a ref to the first element";
    case GenericDelegate: return "declare a delegate type without type parameters, or pass a function pointer";
    case JaggedArray: return "pass one flat array, or an IntPtr[] of the pinned rows";
    case PointerElements:
    case HandleElements: return "pass an IntPtr[]";
    case HandleInCallback:
    case ArgumentOnlyType: return "use an IntPtr here";
    case NeedsInOut: return "add [In, Out] to the parameter";
    case UnfitMarshalAsInCall: return "remove the MarshalAs; 'ref' or 'in' passes a pointer";
    case UnfitMarshalAsOfParameter: return "remove the MarshalAs, or declare the type that it describes";
    case VariantBoolInCall: return "pass a short, which is -1 for true";
    default: break;
  }
  if (refusal.cause.path.empty()) return kPassPlainData;
  return "give the field a form that C has: a number, a pointer, or an array with "
         "[MarshalAs(UnmanagedType.ByValArray)]";
}

}  // namespace clrlayout::check
