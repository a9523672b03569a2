#pragma once

#include <memory>
#include <optional>

#include "layout/model/module.h"
#include "layout/model/type_table.h"

namespace clrlayout::framework {

/// Makes a module of the types in a runtime's own libraries, from the built-in catalog. It costs nothing until a type
/// is looked up.
///
/// For a Unity project, give the editor's version. The module then has the common types of the engine too, and on Mono
/// and IL2CPP the libraries of that version.
std::unique_ptr<Module> makeFramework(Runtime runtime, TypeTable& types,
                                      std::optional<RuntimeVersion> unityVersion = std::nullopt);

}  // namespace clrlayout::framework
