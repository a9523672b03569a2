#pragma once

#include <optional>
#include <string>

#include "layout/analysis/native_use.h"
#include "tool/arguments.h"

namespace clrlayout::tool {

/// `--as`
class ViewOption {
 public:
  void declare(Arguments& arguments) {
    arguments.choice("--as", {"marshaled", "managed"}, name_,
                     "Use this layout of each type, not the one in which it crosses into native code");
  }

  std::optional<LayoutView> view() const {
    if (name_.empty()) return std::nullopt;
    return name_ == nameOf(LayoutView::Managed) ? LayoutView::Managed : LayoutView::Marshaled;
  }

 private:
  std::string name_;
};

}  // namespace clrlayout::tool
