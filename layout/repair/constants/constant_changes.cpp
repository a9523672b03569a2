// One value may follow from another, so only the first cause is edited, and what was right stays right:
//
//     C#                     C     edit
//     A = 1,                 1
//     B,                     3     B = 3
//     C,                     4     none, since it follows B
//     D,                     4     D = 4, which it was
//     All = A | B            3     none, since it names B

#include "layout/repair/constants/constant_changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "layout/csharp/bind/name_lookup.h"
#include "layout/native/constants/constant_values.h"
#include "layout/repair/constants/value_spelling.h"
#include "layout/repair/constants/value_uses.h"
#include "layout/repair/fields/type_edits.h"
#include "layout/repair/source/editor.h"
#include "layout/support/limits.h"
#include "layout/support/lists.h"

namespace clrlayout::repair {
namespace {

using native::ConstantComparison;

/// The constants that were compared, by their owners and names.
struct ComparedConstants {
  explicit ComparedConstants(const native::CrosscheckResult& result) {
    for (const ConstantComparison& each : result.constants) {
      if (each.verdict != native::Verdict::Skipped) compared[{each.owner, each.member}] = &each;
    }
    for (const native::Discrepancy& each : result.discrepancies) {
      const ConstantComparison* constant = each.constant;
      if (constant != nullptr && !each.isExcused() && constant->rightValue)
        wrong[constant->member].try_emplace(constant->owner, constant);
    }
  }

  const ConstantComparison* findWrong(std::string_view owner, std::string_view member) const {
    const auto named = wrong.find(member);
    return named != wrong.end() && named->second.contains(owner) ? named->second.at(owner) : nullptr;
  }

  std::map<std::pair<std::string_view, std::string_view>, const ConstantComparison*> compared;
  /// These are the ones that will be fixed, by name and then by owner.
  std::map<std::string_view, std::map<std::string_view, const ConstantComparison*>> wrong;
};

std::uint64_t shiftOf(const ConstantComparison& constant) {
  return static_cast<std::uint64_t>(constant.rightValue->value) - static_cast<std::uint64_t>(constant.value->value);
}

class ConstantEditor : public Editor {
 public:
  ConstantEditor(Workbench& workbench, Change& proposal, const ConstantComparison& constant)
      : Editor(workbench, proposal, *constant.declaringType, constant.location),
        constant_(constant),
        known_(workbench.remembered<ComparedConstants>(workbench.result)),
        members_(part().syntax->members),
        member_(csharp::memberAt(owner(), constant.location).value().member) {}

  /// Finds another wrong constant from which this one has its value.
  const ConstantComparison* findCause() const {
    return member_->body.empty() ? findShiftingMember() : findNamedConstant();
  }

  void setValue() {
    ConstantValue value = *constant_.rightValue;
    const std::string newType = value.type != constant_.value->type ? widen(value) : "";
    const std::string literal = write(*member_, value);
    change().description = native::describeNewValue(literal, newType);
    if (member_->kind == csharp::Member::Kind::EnumMember) holdFollowers(value);
    noteUses(constant_);
  }

 private:
  const ConstantComparison* findCompared(const csharp::Member& member) const {
    const auto found = known_.compared.find({constant_.owner, member.name});
    return found != known_.compared.end() ? found->second : nullptr;
  }

  void noteUses(const ConstantComparison& changed) {
    noteUsesOfValue(bench(), change(), changed, [&](std::string_view name) -> std::optional<std::int64_t> {
      if (const ConstantComparison* wrong = known_.findWrong(constant_.owner, name)) return wrong->rightValue->value;
      const std::optional<ConstantValue> value = owner().module->findConstant(owner(), name);
      return value ? std::optional(value->value) : std::nullopt;
    });
  }

  const ConstantComparison* findShiftingMember() const {
    const ConstantComparison* cause = nullptr;
    for (const csharp::Member* each = member_; each != members_.data() && each->body.empty();) {
      if (findCompared(*--each) == nullptr) continue;
      const ConstantComparison* earlier = known_.findWrong(constant_.owner, each->name);
      if (earlier == nullptr || shiftOf(*earlier) != shiftOf(constant_)) break;
      cause = earlier;
    }
    return cause;
  }

  const ConstantComparison* findNamedConstant() const {
    std::string_view qualifier;
    for (csharp::Lexer lexer(source(), member_->body); !lexer.token.isEnd();) {
      const std::string_view name = lexer.take().text;
      if (const auto named = known_.wrong.find(name); named != known_.wrong.end()) {
        for (const auto& [ownerName, other] : named->second) {
          const bool isMeant =
              qualifier.empty() ? constant_.owner.starts_with(ownerName) : other->declaringType->name == qualifier;
          if (isMeant && other->fullName() != constant_.fullName()) return other;
        }
      }
      qualifier = lexer.accept('.') ? name : "";
    }
    return nullptr;
  }

  /// Gives the new type as it is written.
  std::string widen(ConstantValue& value) {
    const bool isEnum = member_->kind == csharp::Member::Kind::EnumMember;
    if (isEnum) {
      value.type = *findPrimitiveByKeyword(setEnumBase(bench(), change(), owner(), keywordOf(widestWanted())));
    } else {
      const auto sharesType = [&](const csharp::Member& other) { return other.type.begin == member_->type.begin; };
      if (std::ranges::count_if(members_, sharesType) > 1) throw Declined{"other constants share its type"};
      if (!hasPrimitiveType(*member_)) throw Declined{"its enum cannot hold the value"};
      replace(member_->type, spell(keywordOf(value.type)));
      change().changedTypes.push_back(fmt::format("{}.{} is now {}, and was {}", owner().name, member_->name,
                                                  spell(keywordOf(value.type)), source().textOf(member_->type)));
    }
    for (const Mention& each : isEnum ? std::span<const Mention>() : bench().names().mentionsOf(member_->name)) {
      if (each.declaredMember() == nullptr) addOnce(change().affectedUses, toString(each.location()));
    }
    return isEnum ? std::string(keywordOf(value.type)) : spell(keywordOf(value.type));
  }

  /// Chooses one underlying type for all the members that need a wider one, and that the others still fit.
  Primitive widestWanted() const {
    bool isLong = false;
    bool isSigned = false;
    for (const ConstantDecl& each : owner().module->constantsOf(owner())) {
      const ConstantComparison* other = known_.findWrong(constant_.owner, each.name);
      const std::optional<ConstantValue> value = other != nullptr ? other->rightValue : each.value;
      if (!value) continue;
      isSigned |= value->value < 0 && value->type != Primitive::ULong;
      isLong |= value->type == Primitive::Long || value->type == Primitive::ULong || value->value > INT32_MAX;
    }
    if (!isLong) return Primitive::Int;
    return isSigned ? Primitive::Long : constant_.rightValue->type;
  }

  bool hasPrimitiveType(const csharp::Member& member) const {
    return member.type.empty() || csharp::bindTypeIn(owner(), part(), member.type)->kind == TypeRef::Kind::Primitive;
  }

  /// Gives the expression that it writes. A member without one follows the nearest that has one.
  std::string write(const csharp::Member& member, ConstantValue value) {
    const csharp::Member* example = &member;
    while (example != members_.data() && example->body.empty()) --example;
    std::string literal = spellValueLike(source(), example->body, value);
    if (!hasPrimitiveType(member)) {
      const bool isPlain = literal.find_first_of(" -") == std::string::npos;
      literal = fmt::format("({}){}", source().textOf(member.type), isPlain ? literal : '(' + literal + ')');
    }
    const std::string_view old = source().textOf(member.body);
    if (old.find("/*") != std::string_view::npos || old.find("//") != std::string_view::npos)
      throw Declined{"a comment stands inside its value"};
    if (!member.body.empty()) replace(member.body, literal);
    if (member.body.empty())
      insert(csharp::Lexer(source(), {member.nameOffset, source().size()}).token.span.end, " = " + literal);
    return literal;
  }

  /// A later member without a value of its own moves along, unless C has shown it to be right or it is excused.
  void holdFollowers(ConstantValue value) {
    const csharp::Member* end = members_.data() + members_.size();
    for (const csharp::Member* each = member_ + 1; each != end && each->body.empty(); ++each) {
      if (isLargestOfItsType(value))
        throw Declined{fmt::format("{} would follow it beyond the enum's range", each->name)};
      ++value.value;
      const ConstantComparison* follower = findCompared(*each);
      if (follower == nullptr) {
        change().changedTypes.push_back(fmt::format("{}.{} follows {}, and so is now {}", owner().name, each->name,
                                                    member_->name, native::literalOf(value)));
        continue;
      }
      const ConstantComparison* wrong = known_.findWrong(constant_.owner, each->name);
      if (wrong != nullptr && shiftOf(*wrong) == shiftOf(constant_)) {
        noteUses(*wrong);
        continue;
      }
      if (wrong == nullptr)
        change().description +=
            fmt::format(", and keep {} at {}", each->name, write(*each, {follower->value->value, value.type}));
      return;
    }
  }

  const ConstantComparison& constant_;
  const ComparedConstants& known_;
  std::span<const csharp::Member> members_;
  const csharp::Member* member_;
};

}  // namespace

Change changeForConstant(Workbench& bench, const native::Discrepancy& discrepancy) {
  const ConstantComparison* constant = discrepancy.constant;
  if (!constant->rightValue) throw Declined{"its value differs between the targets"};
  Change change;
  for (int depth = 0; depth < limits::kDependencyDepth; ++depth) {
    const ConstantComparison* cause = ConstantEditor(bench, change, *constant).findCause();
    if (cause == nullptr) break;
    constant = cause;
  }
  ConstantEditor(bench, change, *constant).setValue();
  if (constant != discrepancy.constant)
    change.description = fmt::format("it follows from {0}; for {0}, {1}", constant->member, change.description);
  return change;
}

}  // namespace clrlayout::repair
