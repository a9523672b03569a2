#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/model/type_decl.h"

namespace clrlayout {

class TypeTable;

/// A parameter or the result of a function that crosses between managed and native code.
struct NativeParameter {
  /// The name is empty for a result, and for the parameters of a function pointer.
  std::string name;
  /// The type is a ByRef unless `refKind` is None.
  const TypeRef* type = nullptr;
  RefKind refKind = RefKind::None;
  /// These are `[In]` and `[Out]`, which the keywords `in` and `out` also set. With neither, the type decides in
  /// which directions the marshaler copies.
  bool isIn = false;
  bool isOut = false;
  std::optional<MarshalAs> marshalAs;
  /// User code decides what crosses, through `[MarshalUsing]` or a type with `[NativeMarshalling]`. Only generated
  /// marshaling heeds those attributes.
  bool hasCustomMarshaller = false;
  /// The parameter's name, or the result's type.
  SourceLocation location;
};

/// Who converts the values of a signature.
enum class Marshaling : std::uint8_t {
  /// The runtime's marshaler does.
  Runtime,
  /// Nobody does, because the declaring assembly has `[DisableRuntimeMarshalling]`. The managed bytes cross.
  Disabled,
  /// A source generator's code does, for `[LibraryImport]` or `[GeneratedComInterface]`.
  Generated,
};

/// System.Runtime.InteropServices.StringMarshalling, with its numbers.
enum class StringMarshalling : std::uint8_t { Custom, Utf8, Utf16 };

/// Everything that decides how a call crosses: that of a P/Invoke, a delegate, a function pointer or a COM method.
/// C# source and the assembly that is compiled from it give the same signature.
struct Signature {
  NativeParameter result;
  std::vector<NativeParameter> parameters;
  CallingConvention convention;
  Marshaling marshaling = Marshaling::Runtime;
  /// The encoding of strings and chars that have no MarshalAs. It is Unicode for StringMarshalling.Utf16.
  CharSet charSet = CharSet::Ansi;
  /// Only generated marshaling has this, and only where it is stated.
  std::optional<StringMarshalling> stringMarshalling;
  /// If this is false, the native function returns an HRESULT, and gives `result` through one more parameter.
  bool preservesSig = true;
  bool setsLastError = false;
  /// `__arglist` follows the parameters.
  bool isVarArg = false;
  /// The convention or one of the flags is given by a constant that is not in the inputs, so none of them can be
  /// trusted. The types of the parameters and the result can.
  bool hasUnknownOptions = false;
  /// Says why the declaration cannot be read. The other members then mean nothing.
  std::optional<DefinitionProblem> problem;
};

/// Gives the signature through which a delegate or function pointer is called, with any type arguments put in. There
/// is none for other types, nor for the delegates and function pointers of the framework's catalog.
std::optional<Signature> signatureOf(const TypeRef& callback);

/// Gives `signature` with each generic parameter replaced by its argument.
Signature substitute(Signature signature, std::span<const TypeRef* const> arguments, TypeTable& types);

/// Gives the marshaling of a signature that `assembly` declares without the help of a source generator.
Marshaling marshalingIn(const AssemblyInfo& assembly);

/// Makes a signature Generated, and marks the parameters whose types have `[NativeMarshalling]`.
void useGeneratedMarshaling(Signature& signature, std::optional<StringMarshalling> strings);

}  // namespace clrlayout
