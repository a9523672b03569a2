#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "layout/model/layouts/type_layout.h"
#include "layout/model/type_table.h"

namespace clrlayout {

struct EngineOptions {
  /// The size of `Vector<T>`, where the user states it.
  std::optional<Bytes> vectorWidth;
  /// Lists the types that the program may marshal. On CoreCLR, the native layout of `Pair<string>` depends on whether
  /// `Pair<Action>` was marshaled first, so it can only be judged against all of them. The engine asks at most once,
  /// and only if it meets such an instantiation.
  std::function<std::vector<const TypeRef*>()> typesInUse;
};

/// Lays types out for one platform, each once. A result lives as long as the engine, and does not change once it has
/// been returned.
class Engine {
 public:
  Engine(Platform platform, TypeTable& types, const EngineOptions& options = {});
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  /// Any closed type. An array or a string has no elements here.
  const TypeLayout& layoutOf(const TypeRef* type);

  /// `type` is an array type, with one length for each dimension, or string, with one.
  const TypeLayout& layoutOf(const TypeRef* type, std::span<const std::int64_t> lengths);

  Platform platform() const;

  /// The size of `Vector<T>` that is assumed.
  Bytes vectorWidth() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace clrlayout
