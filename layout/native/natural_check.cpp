// Without headers, each type is written as a C++ programmer would write it, and Clang lays that out. Any difference is
// then explained by the rule of the runtime that causes it.
//
// `[StructLayout(Size = 6)] struct S { int a; }` becomes `struct S { int32_t a; uint8_t padding1[2]; }`, which has 8
// bytes in C++ and 6 in the runtime. That is by design, and so is a mismatch only if a P/Invoke passes S. A difference
// that no rule explains is always a mismatch.

#include "layout/native/natural_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "layout/model/type_name.h"
#include "layout/native/clang/parsing.h"
#include "layout/native/clang/toolchain.h"
#include "layout/native/export/cpp_types.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// Why the runtime lays a type out in another way than C++, and what to do about it. No cause means that none is known.
struct Explanation {
  std::string cause;
  std::string fix;
  /// The struct inside the type that the cause is in, or null if it is in the type itself.
  const TypeLayout* inside = nullptr;

  std::string located(const std::string& text) const {
    return inside == nullptr || text.empty() ? text : fmt::format("in {}, {}", shortName(*inside->type), text);
  }
};

/// Finds the rule of the runtime, if any, by which this type itself is not laid out as C would.
Explanation ownExplanation(const CppStruct& made) {
  const TypeLayout& type = *made.type;
  const Layout& layout = *layoutIn(type, made.view);
  if (layout.algorithm == LayoutKind::Auto) {
    if (!type.reordered) return {"it has auto layout", "declare it [StructLayout(LayoutKind.Sequential)]"};
    return {"the runtime uses auto layout because " + toString(*type.reordered), "pass a struct without such fields"};
  }
  if (made.view == LayoutView::Managed && (type.shape == Shape::Class || type.hasReferences)) {
    return {type.hasReferences ? "it holds references" : "the heap sizes and aligns objects by its own rules"};
  }
  if (type.definition->size > 0 && layout.size % made.alignment != 0) {
    return {fmt::format("with Size = {} the runtime adds no tail padding", type.definition->size),
            fmt::format("set Size = {}, or set Pack if the C type is packed", roundUp(layout.size, made.alignment))};
  }
  const bool isExplicit = layout.algorithm == LayoutKind::Explicit;
  if (isExplicit && layout.size % made.alignment != 0)
    return {"the runtime adds no tail padding to this Explicit type"};
  if (made.isOverAligned && (isExplicit || type.definition->pack != 0)) {
    return {"Pack and FieldOffset can misalign a vector or an Int128, which not every C++ compiler allows"};
  }
  if (familyOf(type.platform) == RuntimeFamily::Mono) return {"Mono has layout rules of its own"};
  if (type.base != nullptr) return {"the runtime has its own rules for a base class's share"};
  return {};
}

std::string inNamespace(std::string_view name, const std::string& text) {
  return name.empty() ? text : fmt::format("namespace {} {{\n{}}}\n", name, text);
}

/// Finds the structs that others must hold as plain cells. In C++, Clang looks for empty bases along every way into a
/// struct, and in unions of unions the number of ways doubles with each level.
std::unordered_set<std::string> findStructsToFlatten(const CppTypes& types) {
  constexpr std::size_t kMostWays = 1000;
  std::unordered_map<const CppStruct*, std::size_t> ways;
  std::unordered_set<std::string> names;
  for (const CppStruct& made : types.all) {
    std::size_t count = 1;
    for (const CppStruct* inner : made.dependencies) count += ways[inner];
    if (count > kMostWays) names.insert(made.qualifiedName());
    ways[&made] = count > kMostWays ? 1 : count;
  }
  return names;
}

/// The namespace, beside a flattened struct, that has its real definition.
constexpr std::string_view kUnflattened = "clrlayout_unflattened";

/// Defines the struct in full, and then under its own name as cells of the same size and alignment. These are integers
/// where that is possible, since `#pragma pack` does not lower an `alignas` under every ABI.
std::string flatDefinitionOf(const CppStruct& made) {
  const std::string whole = fmt::format("{}::{}", kUnflattened, made.name);
  const Bytes cell = made.isOverAligned ? 1 : made.alignment;
  return inNamespace(kUnflattened, made.definition) +
         fmt::format("struct {}{} {{ uint{}_t cells[sizeof({}) / {}]; }};\n",
                     made.isOverAligned ? fmt::format("alignas({}) ", whole) : "", made.name, 8 * cell, whole, cell);
}

class NaturalCheck {
 public:
  NaturalCheck(const ProgramTypes& program, const CrosscheckOptions& options) : program_(program) {
    for (const TypeLayout* type : program.types) {
      std::vector<LayoutView> views = options.view ? std::vector{*options.view} : viewsOf(*type, program.uses);
      for (const LayoutView view : views) {
        std::string whyImpossible = whyNoLayout(*type, view);
        if (whyImpossible.empty()) whyImpossible = types_.structOf(*type, view).whyImpossible;
        wanted_.push_back(
            {type, view, nullptr, whyImpossible.empty() ? Verdict::Match : Verdict::Skipped, std::move(whyImpossible)});
      }
    }
    flattened_ = findStructsToFlatten(types_);
  }

  std::string source() const {
    std::string text = cppPreamble(true);
    std::unordered_set<std::string> written;
    for (const CppStruct& made : types_.all) {
      if (!made.whyImpossible.empty() || !written.insert(made.qualifiedName()).second) continue;
      text += inNamespace(made.nameSpace,
                          flattened_.contains(made.qualifiedName()) ? flatDefinitionOf(made) : made.definition);
    }
    return text;
  }

  void compare(const Unit& unit, std::vector<Comparison>& comparisons) {
    for (const CName& name : unit.names) records_[name.name] = name.type->record;
    for (Comparison& comparison : wanted_) {
      if (comparison.verdict != Verdict::Skipped) judge(comparison);
      // A type that crosses in both views is kept once, with the worse verdict.
      if (comparisons.empty() || comparisons.back().type != comparison.type) {
        comparisons.push_back(std::move(comparison));
      } else if (comparisons.back().verdict != Verdict::Mismatch && comparison.verdict != Verdict::Match) {
        comparisons.back() = std::move(comparison);
      }
    }
  }

 private:
  void judge(Comparison& comparison) {
    const CppStruct& made = types_.structOf(*comparison.type, comparison.view);
    findDifferences(made, comparison);
    if (comparison.differences.empty()) return;
    const Explanation& explanation = explanationOf(made);
    const std::vector<const NativeUse*> uses = program_.uses.of(*comparison.type);
    if (!explanation.cause.empty())
      comparison.differences.front().message += ": " + explanation.located(explanation.cause);
    if (explanation.cause.empty() || !uses.empty()) {
      comparison.verdict = Verdict::Mismatch;
      comparison.differences.front().fix = explanation.located(explanation.fix);
      if (!uses.empty()) comparison.reason = "it crosses into native code " + describe(*uses.front());
    } else {
      comparison.reason = "it differs from C++ by design, and no P/Invoke passes it";
    }
  }

  const Record& recordOf(const CppStruct& made) const {
    std::string name = made.qualifiedName();
    if (flattened_.contains(name)) name.insert(name.size() - made.name.size(), fmt::format("{}::", kUnflattened));
    return *records_.at(name);
  }

  void findDifferences(const CppStruct& made, Comparison& comparison) const {
    using Kind = Difference::Kind;
    const Record& record = *(comparison.record = &recordOf(made));
    std::unordered_map<std::string_view, PlacedField> natives;
    for (const PlacedField& native : namedFieldsOf(record)) natives[native.field->name] = native;
    const Bytes header = made.headerSize;
    std::vector<Difference>& found = comparison.differences;
    for (const CppMember& member : made.members) {
      const PlacedField& native = natives.at(member.name);
      if (member.field == nullptr || (member.offset == native.offset && member.size == native.field->size)) continue;
      const std::string_view name = sourceNameOfField(member.field->decl->name);
      if (!found.empty()) {
        comparison.shiftedFields += member.offset != native.offset ? 1 : 0;
      } else if (member.offset != native.offset) {
        found.push_back({Kind::Offset, member.field, native.field,
                         fmt::format("{} is at offset {}, but at {} in C++", name, member.offset - header,
                                     native.offset - header)});
      } else {
        found.push_back(
            {Kind::FieldSize, member.field, native.field,
             fmt::format("{} is {}, but {} in C++", name, counted(member.size, "byte"), native.field->size)});
      }
      if (found.front().offset) continue;
      found.front().offset = member.offset - header;
      found.front().size = member.size;
      found.front().nativeOffset = native.offset - header;
      found.front().nativeSize = native.field->size;
    }
    if (made.size != record.size) {
      found.push_back({.kind = Kind::Size,
                       .message = fmt::format("it is {}, but {} in C++", counted(made.size, "byte"), record.size),
                       .size = made.size,
                       .nativeSize = record.size});
    }
    const Bytes alignment = layoutIn(*made.type, made.view)->alignment;
    if (header == 0 && alignment != record.alignment) {
      found.push_back({.kind = Kind::Alignment,
                       .message = fmt::format("it is aligned to {}, but to {} in C++", alignment, record.alignment),
                       .size = alignment,
                       .nativeSize = record.alignment});
    }
  }

  /// Gives the type's own explanation, or else that of the first type in it that differs from C++.
  const Explanation& explanationOf(const CppStruct& made) {
    const auto [known, isNew] = explanations_.try_emplace(&made);
    Explanation& explanation = known->second;
    if (!isNew) return explanation;
    explanation = ownExplanation(made);
    for (const CppStruct* inner : made.dependencies) {
      if (!explanation.cause.empty()) break;
      Comparison nested;
      findDifferences(*inner, nested);
      if (nested.differences.empty() || explanationOf(*inner).cause.empty()) continue;
      explanation = explanationOf(*inner);
      if (explanation.inside == nullptr) explanation.inside = inner->type;
    }
    return explanation;
  }

  const ProgramTypes& program_;
  CppTypes types_{CppStyle::Natural};
  std::unordered_set<std::string> flattened_;
  std::vector<Comparison> wanted_;
  std::unordered_map<std::string_view, const Record*> records_;
  std::map<const CppStruct*, Explanation> explanations_;
};

/// Removes the places, and the namespace of flattened structs, since they are of generated text that no user could
/// open.
void forgetPlaces(Unit& unit) {
  const std::string prefix = fmt::format("{}::", kUnflattened);
  for (Record& record : unit.records) {
    if (const std::size_t at = record.name.find(prefix); at != std::string::npos) record.name.erase(at, prefix.size());
    record.place = {};
    for (CField& field : record.fields) field.place = {};
  }
}

}  // namespace

void checkAgainstNaturalCpp(const LoadedClang& clang, const std::vector<ProgramTypes>& programs,
                            const CrosscheckOptions& options, CrosscheckResult& result) {
  std::deque<NaturalCheck> checks;
  std::map<std::pair<Target, std::string>, std::size_t> distinct;
  std::vector<ParseRequest> requests;
  std::vector<std::size_t> unitOf;
  for (const ProgramTypes& program : programs) {
    const Target target = program.program->platform.target;
    const auto [entry, isNew] =
        distinct.try_emplace({target, checks.emplace_back(program, options).source()}, requests.size());
    unitOf.push_back(entry->second);
    if (!isNew) continue;
    requests.push_back(
        {{targetArgument(target), "-xc++", "-std=c++17", "-ffreestanding", "-nostdlibinc", "-w"}, entry->first.second});
  }
  const auto units = std::make_shared<std::vector<Unit>>(requests.size());
  result.storage.push_back(units);
  parseEach(requests.size(), options, [&](std::size_t i) {
    Unit& unit = (*units)[i];
    clang.part->parse(requests[i], unit);
    if (!unit.compiles) throw InputError("the C++ equivalents of these types do not compile\n" + unit.errors);
    forgetPlaces(unit);
  });
  for (std::size_t i = 0; i < checks.size(); ++i) checks[i].compare((*units)[unitOf[i]], result.comparisons);
}

}  // namespace clrlayout::native
