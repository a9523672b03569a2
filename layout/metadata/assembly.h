#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "layout/io/file_system.h"
#include "layout/model/module.h"
#include "layout/model/type_table.h"

/// Reads .NET assemblies (ECMA-335) without running them.
namespace clrlayout::metadata {

/// Says that a file is a PE file of native code, without metadata. A folder of assemblies often holds such files too.
class NativeImageError : public InputError {
 public:
  using InputError::InputError;
};

/// The metadata of one file. Modules for several runtimes can share it.
class Image;

/// Throws InputError for a file that is not an assembly, saying what it is instead, or that is corrupt.
std::shared_ptr<const Image> openImage(const io::FileSystem& files, const std::string& path);
std::shared_ptr<const Image> readImage(std::string path, std::string bytes);

/// What an assembly says about where it runs.
struct ImageTraits {
  AssemblyInfo assembly;
  std::array<int, 4> version{};
  /// The assembly comes from a package that brings a library of a newer .NET to an older one, as System.Text.Json 10.0
  /// does to .NET 8.
  bool isBackport = false;
  /// This comes from TargetFrameworkAttribute (".NETCoreApp,Version=v8.0"), or else from the core library that the
  /// assembly refers to. It is empty if neither tells.
  std::string targetFramework;
  /// This is set where the file loads on one kind of processor only.
  std::optional<Architecture> architecture;
};

ImageTraits traitsOf(const Image& image);

/// Gives the assembly of that name from beside the one being read, or null.
using NeighbourFinder = std::function<Module*(std::string_view assemblyName)>;

/// What loads an assembly, where that is .NET.
struct Host {
  /// The major version.
  std::optional<int> dotNetVersion;
  /// Gives an assembly from a shared framework or from NuGet's cache. It is asked only when nothing else has the type.
  NeighbourFinder findInstalled;
};

/// Makes the module of an image. Tables are read on demand, so any later query can throw InputError for corrupt
/// metadata.
std::unique_ptr<Module> makeAssembly(std::shared_ptr<const Image> image, NeighbourFinder findNeighbour,
                                     TypeTable& types, Host host = {});

}  // namespace clrlayout::metadata
