#pragma once

#include <memory>

#include "layout/model/module.h"
#include "layout/model/type_table.h"

namespace clrlayout::framework {

/// Makes a module of the types in a runtime's own libraries, from the built-in catalog. It costs nothing until a type
/// is looked up.
std::unique_ptr<Module> makeFramework(Runtime runtime, TypeTable& types);

}  // namespace clrlayout::framework
