#pragma once

#include <memory>
#include <span>
#include <vector>

#include "layout/io/sink.h"
#include "layout/model/module.h"
#include "layout/model/type_table.h"

/// Reads and writes types that are declared in JSON, as schemas/declarations.schema.json describes them.
namespace clrlayout::json {

/// Makes one module of the types of all `files`, which outlive it. Throws InputError for a file that breaks the schema.
/// Field types are read when a definition is first needed, and a malformed one throws InputError then.
std::unique_ptr<Module> makeDeclarations(std::vector<const SourceFile*> files, TypeTable& types);

/// Writes `types` and every type outside the framework that they need, so that reading the document back gives the
/// same layouts and errors. The caller finishes the sink.
void writeDeclarations(std::span<const TypeDecl* const> types, Target target, io::Sink& sink);

}  // namespace clrlayout::json
