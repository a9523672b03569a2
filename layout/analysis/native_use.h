#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/workspace/snapshot.h"

namespace clrlayout {

/// One way in which a struct or class reaches native code.
struct NativeUse {
  enum class Passing : std::uint8_t {
    ByValue,
    /// `ref`, `in`, `out`, or an instance of a class.
    ByReference,
    /// Through a pointer, in a parameter or in `field`.
    ByPointer,
    /// As the elements of an array or span.
    InArray,
    /// Stored inline in `field`.
    Nested,
  };

  /// It may have an `error`, and may be one of the framework's, such as Guid.
  const TypeLayout* type = nullptr;
  LayoutView view = LayoutView::Marshaled;
  Passing passing = Passing::ByValue;
  /// How many pointers native code follows from the parameter, or from `field`, to reach it.
  int indirections = 0;
  const NativeImport* import = nullptr;
  /// One of the import's parameters, or its `result`.
  const NativeParameter* parameter = nullptr;
  /// Where that is a callback, its own parameter.
  const NativeParameter* inCallback = nullptr;
  /// The type and field that lead to it. Null where the parameter names it.
  const TypeLayout* holder = nullptr;
  const FieldLayout* field = nullptr;

  /// The parameter whose type leads to it.
  const NativeParameter& declared() const { return inCallback != nullptr ? *inCallback : *parameter; }
};

/// "by reference as 'value' of spool_get_status", "in Outer.Inner, through the result of get_outer"
std::string describe(const NativeUse& use);

/// What crosses into native code through the P/Invokes of one program on one platform. Enums, strings, delegates,
/// interfaces, SafeHandles and whatever has a custom marshaller do not count: their own layout never crosses.
class NativeUses {
 public:
  explicit NativeUses(const ProgramView& program);

  /// The program's P/Invokes, less those that `[SupportedOSPlatform]` rules out here.
  std::vector<std::unique_ptr<NativeImport>> imports;
  /// An error for each P/Invoke that could not be read.
  std::vector<Diagnostic> unreadable;
  /// First one for each parameter, then those through fields: the first found for each type, view and passing.
  std::vector<NativeUse> all;

  /// In the order of `all`. Empty for a type that does not cross.
  std::vector<const NativeUse*> of(const TypeLayout& type) const;

 private:
  void add(const NativeUse& use);
  void addUsesThroughFields(Engine& engine);

  std::vector<std::unique_ptr<Signature>> callbacks_;
  std::unordered_map<const TypeLayout*, std::vector<std::size_t>> byType_;
};

}  // namespace clrlayout
