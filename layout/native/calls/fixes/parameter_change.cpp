#include "layout/native/calls/fixes/parameter_change.h"

#include <fmt/core.h>

#include "layout/native/calls/fixes/parameter_alignment.h"
#include "layout/native/compare/field_names.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// Turns `max_len` into `maxLen`.
std::string inCamelCase(std::string_view name) {
  std::string joined;
  for (const std::string_view word : split(name, "_"))
    joined += joined.empty() ? std::string(word) : toUpper(word.substr(0, 1)) + std::string(word.substr(1));
  return joined;
}

/// Names a parameter as C does, in the style of those that are declared, and unlike any of `others`.
std::string nameForParameter(const CFunction& function, Slot slot, std::span<const NewParameter> others) {
  std::string name = function.parameterNames[slot];
  name.erase(0, name.find_first_not_of('_'));
  const auto hasUnderscore = [](const NewParameter& each) { return each.name.find('_') != std::string::npos; };
  if (std::ranges::none_of(others, hasUnderscore)) name = inCamelCase(name);
  if (name.empty() || name.find('$') != std::string::npos || (name.front() >= '0' && name.front() <= '9'))
    name = fmt::format("arg{}", slot + 1);
  while (std::ranges::count(others, name, &NewParameter::name) > 0) name += '_';
  return name;
}

bool haveOneCount(const NativeFunctions& functions) {
  return std::ranges::all_of(functions, [&](const CFunctionOnTarget& each) {
    return each.function->parameters.size() == functions.front().function->parameters.size();
  });
}

class ParameterMatcher {
 public:
  ParameterMatcher(CallRemedy& remedy, const NativeFunctions& functions, const TypeChoice& types)
      : change_(remedy.change),
        declared_(remedy.change.signature.parameters),
        functions_(functions),
        function_(*functions.front().function),
        types_(types),
        first_(remedy.change.owner == SignatureOwner::ComMethod ? 1 : 0),
        ours_(remedy.fits.size()),
        theirs_(function_.parameters.size() - first_) {}

  /// Returns why there is no change, or nothing.
  std::string run(std::span<const CallRemedy* const> siblings) {
    if (!haveOneCount(functions_)) return "C has other parameters on some of the targets";
    const bool givesHResult = function_.result->form == Form::Integer && function_.result->size() == 4;
    if (ours_ > declared_.size() && declared_.size() == theirs_ && !givesHResult) {
      change_.kind = SignatureChange::Kind::PreserveSig;
      return {};
    }
    Alignment alignment = alignInOrder(scores(siblings), std::max(ours_, theirs_));
    // A tie goes to PreserveSig where the result has a type of its own, as bindings give an HRESULT.
    const bool leavesOutResult =
        declared_.size() == theirs_ && ours_ > theirs_ && (theirs_ == 0 || alignment.earliest.back() + 1 == theirs_);
    if (leavesOutResult && change_.signature.result.type->decl != nullptr) alignment.latest = alignment.earliest;
    if (alignment.earliest != alignment.latest && !isSameEitherWay(alignment))
      return fmt::format("neither names nor types tell which parameter is {}", isAdding() ? "missing" : "too many");
    std::vector<std::optional<Slot>> kept(theirs_);
    for (std::size_t i = 0; i < alignment.earliest.size(); ++i) {
      kept[isAdding() ? alignment.earliest[i] : i] = isAdding() ? i : alignment.earliest[i];
    }
    if (isOutOfOrder(kept)) return "its parameters are also in another order than C's";
    if (ours_ == declared_.size()) return declare(kept);
    // The marshaler passes the result last.
    if (!kept.empty() && kept.back() == declared_.size()) return declare(std::span(kept).first(theirs_ - 1));
    if (ours_ != theirs_ + 1) return "it is not clear which of C's parameters is the result";
    if (change_.signature.result.type->is(Primitive::Bool) && function_.result->width != Width::Bool && first_ > 0)
      return "with [PreserveSig], its bool would be false for S_OK";
    change_.kind = SignatureChange::Kind::PreserveSig;
    return {};
  }

 private:
  bool isAdding() const { return ours_ < theirs_; }

  std::string_view nameOfOurs(std::size_t i) const {
    return i < declared_.size() ? std::string_view(declared_[i].name) : "";
  }

  std::vector<std::vector<int>> scores(std::span<const CallRemedy* const> siblings) const {
    std::vector<std::vector<int>> table(std::min(ours_, theirs_), std::vector<int>(std::max(ours_, theirs_)));
    for (const CallRemedy* each : siblings) {
      for (std::size_t i = 0; i < ours_ && each->fits.size() == ours_; ++i) {
        for (std::size_t j = 0; j < theirs_; ++j) {
          (isAdding() ? table[i][j] : table[j][i]) +=
              each->fits[i][j] + likenessOfNames(nameOfOurs(i), function_.parameterNames[first_ + j]);
        }
      }
    }
    return table;
  }

  /// The parameters of a function pointer have no names, so it does not matter which of two `int`s is meant.
  bool isSameEitherWay(const Alignment& alignment) const {
    if (change_.owner != SignatureOwner::FunctionPointer) return false;
    for (std::size_t i = 0; i < alignment.earliest.size(); ++i) {
      const std::size_t early = alignment.earliest[i];
      const std::size_t late = alignment.latest[i];
      const bool isSame = isAdding() ? function_.parameters[early]->spelling == function_.parameters[late]->spelling
                                     : declared_[early].type == declared_[late].type;
      if (!isSame) return false;
    }
    return true;
  }

  bool isOutOfOrder(std::span<const std::optional<Slot>> kept) const {
    for (std::size_t i = 0; i < declared_.size(); ++i) {
      const std::string name = plainName(declared_[i].name);
      for (std::size_t j = 0; j < theirs_ && !name.empty(); ++j) {
        if (kept[j] != i && plainName(function_.parameterNames[first_ + j]) == name) return true;
      }
    }
    return false;
  }

  std::string declare(std::span<const std::optional<Slot>> kept) {
    std::vector<NewParameter> parameters;
    for (const std::optional<Slot>& each : kept) parameters.push_back({each, each ? declared_[*each].name : ""});
    for (std::size_t j = 0; j < parameters.size(); ++j) {
      if (parameters[j].kept) continue;
      const Natives natives = typesInSlot(functions_, first_ + j);
      parameters[j].type = types_.parameter(natives);
      if (!parameters[j].type.exists()) return types_.whyNone(natives);
      if (change_.owner != SignatureOwner::FunctionPointer)
        parameters[j].name = nameForParameter(function_, first_ + j, parameters);
    }
    change_.kind = SignatureChange::Kind::Parameters;
    change_.parameters = std::move(parameters);
    return {};
  }

  SignatureChange& change_;
  const std::vector<NativeParameter>& declared_;
  const NativeFunctions& functions_;
  const CFunction& function_;
  const TypeChoice& types_;
  /// The index of C's first parameter after `this`, and how many each side has from there.
  std::size_t first_;
  std::size_t ours_;
  std::size_t theirs_;
};

}  // namespace

Natives typesInSlot(const NativeFunctions& functions, Slot slot) {
  Natives natives;
  for (const auto& [function, target] : functions) {
    if (slot != kResultSlot && slot >= function->parameters.size()) return {};
    natives.push_back({slot == kResultSlot ? function->result : function->parameters[slot], target});
  }
  return natives;
}

void settleParameters(CallRemedy& remedy, const NativeFunctions& functions, std::span<const CallRemedy* const> siblings,
                      const TypeChoice& types) {
  remedy.whyNot = ParameterMatcher(remedy, functions, types).run(siblings);
}

bool settleMisplaced(CallRemedy& remedy, const CFunction& function) {
  SignatureChange& change = remedy.change;
  if (change.slot == kResultSlot) return false;
  const std::vector<NativeParameter>& declared = change.signature.parameters;
  const std::size_t first = remedy.nativeSlot - change.slot;
  const auto namesakeOf = [&](Slot slot) {
    const std::string name = plainName(declared[slot].name);
    Slot found = slot;
    for (Slot i = first; i < function.parameterNames.size() && !name.empty(); ++i) {
      if (plainName(function.parameterNames[i]) != name) continue;
      if (i - first == slot) return slot;
      found = i - first;
    }
    return found;
  };
  if (namesakeOf(change.slot) == change.slot) return false;
  std::vector<NewParameter> parameters(declared.size());
  for (Slot slot = 0; slot < declared.size(); ++slot) {
    const Slot place = namesakeOf(slot);
    if (place >= parameters.size() || parameters[place].kept) {
      remedy.whyNot = fmt::format("C has {} in another place, and the names do not tell the order of the rest",
                                  declared[change.slot].name);
      return true;
    }
    parameters[place] = {slot, declared[slot].name};
  }
  change.kind = SignatureChange::Kind::Parameters;
  change.parameters = std::move(parameters);
  remedy.subject.clear();
  return true;
}

std::string declareParameters(std::vector<NewParameter>& parameters, const NativeFunctions& functions, Slot first,
                              const TypeChoice& types) {
  const CFunction& function = *functions.front().function;
  if (!haveOneCount(functions) || function.isVariadic) return "C has no one list of parameters for it";
  for (Slot slot = first; slot < function.parameters.size(); ++slot) {
    const Natives natives = typesInSlot(functions, slot);
    NewParameter parameter{.name = nameForParameter(function, slot, parameters), .type = types.parameter(natives)};
    if (!parameter.type.exists()) return types.whyNone(natives);
    parameters.push_back(std::move(parameter));
  }
  return {};
}

std::string declareMethod(NewMethod& method, const NativeFunctions& functions, const TypeChoice& types) {
  const Natives results = typesInSlot(functions, kResultSlot);
  // An HRESULT is a `long` on Windows only, where that is an `int`.
  const bool isInt = holdsEverywhere(
      results, [](const CType& type) { return type.form == Form::Integer && type.isSigned && type.size() == 4; });
  method.result = isInt ? NewType{.builtIn = "int"} : types.value(results);
  if (!method.result.exists()) return types.whyNone(results);
  return declareParameters(method.parameters, functions, 1, types);
}

}  // namespace clrlayout::native
