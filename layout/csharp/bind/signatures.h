#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "layout/csharp/bind/compilation.h"

namespace clrlayout::csharp {

/// Reads what P/Invokes, delegates and COM methods have in common. Everything here throws ReadFailure.
class SignatureReader {
 public:
  /// `isGenerated` says that a source generator marshals the calls, so that `[MarshalUsing]` counts.
  SignatureReader(Compilation& compilation, const Context& context, bool isGenerated)
      : compilation_(compilation), context_(context), isGenerated_(isGenerated) {}

  /// Reads the result and the parameters. `attributes` are the method's own, which hold those of its result.
  Signature read(const Member& method, const std::vector<Attribute>& attributes);

  /// Reads one parameter, with those of `attributes` that are for `target`: "param" or "return".
  NativeParameter readParameter(const Parameter& parameter, const std::vector<Attribute>& attributes,
                                std::string_view target);

  /// Runs `read`, which sets options of `signature` from attributes. A constant that is not in the inputs does not make
  /// the whole declaration unreadable there, since the types that cross are known all the same.
  static void readOptions(Signature& signature, const std::function<void()>& read);

  /// Evaluates a value of the enum CallingConvention.
  CallingConvention::Kind conventionIn(Span expression);
  /// Gives what `[UnmanagedCallConv]` says, if it is among `attributes`.
  std::optional<CallingConvention> unmanagedCallConvIn(const std::vector<Attribute>& attributes);
  /// Gives the StringMarshalling of `[LibraryImport]` or `[GeneratedComInterface]`, if it is stated.
  std::optional<StringMarshalling> stringMarshallingOf(const Attribute& attribute);

 private:
  Compilation& compilation_;
  Context context_;
  bool isGenerated_;
};

}  // namespace clrlayout::csharp
