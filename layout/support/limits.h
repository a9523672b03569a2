#pragma once

#include <cstddef>

/// What clrlayout refuses, so that no input exhausts the stack or the memory. docs/inputs.md lists them.
namespace clrlayout::limits {

inline constexpr std::size_t kTextFileBytes = std::size_t{256} << 20;
inline constexpr std::size_t kAssemblyBytes = std::size_t{1} << 30;
inline constexpr std::size_t kJsonValues = 30'000'000;

/// The text that one evaluation of a project makes by putting in properties and items.
inline constexpr std::size_t kProjectExpansionBytes = std::size_t{64} << 20;

/// A type's name in exported JSON, with its type arguments. Each alias of an alias can double it.
inline constexpr std::size_t kExportedNameBytes = std::size_t{64} << 10;

/// Namespaces, types, type arguments, expressions, signatures, JSON or XML inside one another.
inline constexpr int kSyntaxDepth = 200;

/// A chain of declarations that each need the next: structs in structs, bases, constants.
inline constexpr int kDependencyDepth = 500;

/// Type arguments inside type arguments, after substitution.
inline constexpr int kInstantiationDepth = 64;

}  // namespace clrlayout::limits
