#pragma once

#include <string>
#include <string_view>

#include "layout/native/compare/comparison.h"
#include "layout/native/compare/explain/diagnosis.h"
#include "layout/native/compare/members.h"

/// All the words about a comparison with a header. A message has no number that is not its point, so that it reads the
/// same on every target where the facts are the same.
namespace clrlayout::native {

/// The things that a fault or an assumption is about. Each may be absent.
struct Subjects {
  const Record* record = nullptr;
  const Member* member = nullptr;
  const ByteField* ours = nullptr;
  const Member* other = nullptr;
  const CField* nativeField = nullptr;
  /// The sizes of the two types.
  Bytes size = 0;
  Bytes nativeSize = 0;
};

std::string wordFault(const Fault& fault, const Subjects& subjects);
std::string wordNested(const Difference::Origin& origin);
std::string wordAssumption(Leniency rule, const Subjects& subjects);
/// Says that something is in a nested type.
std::string wordInside(const TypeLayout& type, std::string_view text);
/// Gives nothing for a remedy of kind None.
std::string wordRemedy(const Remedy& remedy, const TypeLayout& compared);
std::string wordNoSingleDeclaration(std::string_view reason);

}  // namespace clrlayout::native
