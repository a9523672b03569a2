// Judges a generic type without type arguments. It is loaded over its own type parameters, each of which counts as a
// reference, as in the runtime's "typical instantiation". For
//
//     struct Holder<T> { T value; Outcome<T> last; }
//
// where Outcome<T> is Explicit, that gives "field 'last' is Outcome<T>, which fails to load".
//
// Some refusals are only due to the references: an [ExtendedLayout] struct may not hold one, for example. So a failure
// counts only if the instantiation over bytes fails too. pin:GenericDefinitions

#include "layout/engine/loader/generic_definitions.h"

#include <vector>

#include "layout/engine/loader/stages.h"

namespace clrlayout::engine {
namespace {

const MethodTable& loadOver(const TypeDecl& definition, std::vector<const TypeRef*> arguments, ClassLoader& loader) {
  loader.beginRequest();
  return checkLoading(loader.tableOf(loader.types.named(definition, std::move(arguments))), loader);
}

}  // namespace

std::optional<LayoutError> failureOfEveryInstantiation(const TypeDecl& definition, ClassLoader& loader) {
  std::vector<const TypeRef*> parameters;
  parameters.reserve(definition.genericParameters.size());
  for (const std::string& name : definition.genericParameters) {
    parameters.push_back(loader.types.parameter(static_cast<int>(parameters.size()), name));
  }
  std::vector<const TypeRef*> bytes(parameters.size(), loader.types.primitive(Primitive::Byte));
  const MethodTable& open = loadOver(definition, std::move(parameters), loader);
  if (!failsToLoad(open) || !failsToLoad(loadOver(definition, std::move(bytes), loader))) return std::nullopt;
  return open.error;
}

}  // namespace clrlayout::engine
