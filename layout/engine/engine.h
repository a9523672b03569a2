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

  /// Lays out any closed type. An array or a string is taken to have no elements.
  const TypeLayout& layoutOf(const TypeRef* type);

  /// Lays out an array, given one length for each dimension, or a string, given its length.
  const TypeLayout& layoutOf(const TypeRef* type, std::span<const std::int64_t> lengths);

  /// Tells why every instantiation of a generic type fails to load, whatever its type arguments are. That is so if it
  /// has explicit layout, for example, or holds a struct that fails. Gives nothing if some instantiation may load.
  /// `definition` is generic, or nested in a generic type.
  std::optional<LayoutError> loadFailureOfDefinition(const TypeDecl& definition);

  Platform platform() const;

  /// Gives the size of `Vector<T>` that is assumed.
  Bytes vectorWidth() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace clrlayout
