#pragma once

#include <string>

#include "layout/native/options.h"
#include "tool/arguments.h"

namespace clrlayout::tool {

/// The options that name C headers, and say how Clang reads them.
class HeaderOptions {
 public:
  /// `withoutHeader` ends the help of `--header`.
  void declare(Arguments& arguments, const std::string& withoutHeader);

  bool namesHeaders() const { return !given_.headers.empty(); }
  /// Tells whether the command line has any of these options.
  bool isUsed() const;

  /// Sets what these options decide in `options`. One on the command line replaces the configuration's.
  void applyTo(native::CrosscheckOptions& options, const native::CrosscheckOptions& configured, unsigned jobs) const;

 private:
  native::CrosscheckOptions given_;
  std::string timeBits_;
};

}  // namespace clrlayout::tool
