#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "layout/project/programs.h"

namespace clrlayout {

/// Tells whether both halves of a platform are among those that `all` stands for.
constexpr bool isUsual(Platform platform) {
  return isUsual(platform.target) && isUsual(platform.runtime);
}

/// A platform that a program runs on, and the program that says so: itself, or one that refers to it.
struct OwnPlatform {
  Platform platform;
  const project::Program* origin = nullptr;
};

/// Lists, for each program, the platforms that it runs on. The list is empty for a program that neither names nor is
/// given any platform but the usual ones, as most are.
///
/// A library runs wherever the programs that refer to it do. So if a Blazor WebAssembly client and its server share a
/// library, that gets browser-wasm from the client. The client in turn gets the server's platforms if the server refers
/// to it, as it does to prerender it.
std::vector<std::vector<OwnPlatform>> findOwnPlatforms(const project::Programs& found);

/// Adds to a Unity program's own platforms the `named` targets that only IL2CPP runs on, such as iOS.
std::vector<OwnPlatform> withUnityPlayersFor(const project::Program& program, std::vector<OwnPlatform> own,
                                             std::span<const Target> named);

/// Gives the platforms of a baseline that a program is still held to, though it now names others in their place.
///
/// A baseline that has only usual platforms may be from a release that knew no others, and that checked a Blazor
/// WebAssembly project on the desktop, musl as glibc, and IL2CPP as Mono. It keeps its meaning until it is updated.
std::vector<Platform> findKeptPlatforms(const std::vector<OwnPlatform>& own, const std::vector<Platform>& recorded);

}  // namespace clrlayout
