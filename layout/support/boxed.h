#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "layout/support/invariant.h"

namespace clrlayout {

/// An optional value that lies on the heap, so that it costs one word while it is absent. It is for a large member that
/// few objects have, and is used like a std::optional.
template <typename T>
class Boxed {
 public:
  Boxed() = default;
  Boxed(T value) : value_(std::make_unique<T>(std::move(value))) {}
  Boxed(std::optional<T> value) : value_(value ? std::make_unique<T>(std::move(*value)) : nullptr) {}
  Boxed(const Boxed& other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
  Boxed(Boxed&&) noexcept = default;
  ~Boxed() = default;

  Boxed& operator=(Boxed other) noexcept {
    value_ = std::move(other.value_);
    return *this;
  }

  explicit operator bool() const { return value_ != nullptr; }
  /// Makes a copy.
  operator std::optional<T>() const { return value_ ? std::optional(*value_) : std::nullopt; }

  const T& operator*() const { return *value_; }
  T& operator*() { return *value_; }
  const T* operator->() const { return value_.get(); }
  T* operator->() { return value_.get(); }

  // NOLINTNEXTLINE(readability-identifier-naming): the name is std::optional's.
  bool has_value() const { return value_ != nullptr; }
  const T& value() const {
    invariant(has_value(), "a boxed value is there when it is asked for");
    return *value_;
  }
  void reset() { value_.reset(); }

 private:
  std::unique_ptr<T> value_;
};

}  // namespace clrlayout
