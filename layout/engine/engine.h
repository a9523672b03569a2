#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "layout/model/type_layout.h"
#include "layout/model/type_table.h"

namespace clrlayout {

struct EngineOptions {
  /// The size of `Vector<T>`, where the user states it.
  std::optional<Bytes> vectorWidth;
};

/// Lays types out for one platform, each once. Results live as long as the engine.
class Engine {
 public:
  Engine(Platform platform, TypeTable& types, EngineOptions options = {});
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  /// Any closed type. An array or a string has no elements here.
  const TypeLayout& layoutOf(const TypeRef* type);

  /// `type` is an array type, with one length for each dimension, or string, with one.
  const TypeLayout& layoutOf(const TypeRef* type, std::span<const std::int64_t> lengths);

  /// Withdraws the marshaled layouts that depend on which of two instantiations the runtime meets first. Call it
  /// after all the types of the inputs are laid out.
  void settleSharedNativeLayouts();

  Platform platform() const;

  /// The size of `Vector<T>` that is assumed.
  Bytes vectorWidth() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace clrlayout
