#pragma once

#include <memory>

#include "layout/metadata/assembly.h"

namespace clrlayout::metadata {

/// The assembly that was built from a program whose source is read too. As a module it has only the types that the
/// source lacks, such as those that an IL weaver adds. Wherever it mentions one of the others, that is the source's
/// type.
class BuiltAssembly {
 public:
  BuiltAssembly() = default;
  BuiltAssembly(const BuiltAssembly&) = delete;
  BuiltAssembly& operator=(const BuiltAssembly&) = delete;
  virtual ~BuiltAssembly() = default;

  virtual Module& module() = 0;

  /// Gives what a type of the source has become, or null if the assembly lacks it.
  virtual const TypeDefinition* definitionOf(const TypeDecl& inSource) = 0;
};

/// Unless `listsTypes` is set, the module's types can only be found by name.
std::unique_ptr<BuiltAssembly> makeBuiltAssembly(std::shared_ptr<const Image> image, NeighbourFinder findNeighbour,
                                                 Host host, Module& source, bool listsTypes, TypeTable& types);

/// Tells whether an analyzer assembly has a class with `[Generator]`, which is how the compiler finds source
/// generators.
bool declaresSourceGenerator(const Image& image);

}  // namespace clrlayout::metadata
