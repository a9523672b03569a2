#include "layout/optimize/obstacle.h"

#include <fmt/format.h>

#include <optional>

#include "layout/support/enum_table.h"
#include "layout/support/invariant.h"

namespace clrlayout::optimize {
namespace {

struct ObstacleWording {
  std::string_view kind;
  /// `{0}` stands for `what` and `{1}` for `where`.
  std::string_view text;
  /// Such a reason also holds for the structs inside a type, so its text follows "it" or "it is part of X, which".
  bool concernsLayout = false;
};

constexpr std::optional<ObstacleWording> obstacleWordingOf(Obstacle::Reason reason) {
  using enum Obstacle::Reason;
  using Row = ObstacleWording;
  switch (reason) {
    case PassedToNativeCode: return Row{"native", "reaches native code {0}", true};
    case NearNativeCode: return Row{"native", "may reach native code, with {0} at {1}", true};
    case NearRawBytes: return Row{"raw-bytes", "may be treated as raw bytes, with {0} at {1}", true};
    case NearSerializer: return Row{"serialized", "may be serialized or read by reflection, with {0} at {1}", true};
    case StatedLayout: return Row{"stated-layout", "states its StructLayout", true};
    case Attribute: return Row{"attribute", "has [{0}] at {1}", true};
    case UsedByAttributedMember: return Row{"attribute", "is used by a member that has [{0}] at {1}", true};
    case BaseType: return Row{"interface", "implements or derives from {0} at {1}", true};
    case Configured: return Row{"configured", "is held to a header, a size or offsets by the configuration", true};
    case InBaseline: return Row{"baseline", "is in the baseline", true};
    case Public:
      return Row{"public",
                 "is public and free of references, so other assemblies may depend on its bytes; --type overrides this",
                 true};
    case UnreadableFile: return Row{"unreadable", "may be used in a file that was not read ({0})", true};
    case SyntaxError: return Row{"unreadable", "may be used in code that has a syntax error at {1}", true};
    case NamedInUnparsedText: return Row{"unreadable", "is named in text that cannot be parsed, at {1}", true};

    case Record: return Row{"record", "it is a record, whose ToString prints its members in their order"};
    case PublicProperties:
      return Row{"properties", "it has public properties, which serializers and data grids take in their order"};

    case NotSource: return Row{"not-source", "it is not declared in the C# source of the inputs"};
    case Generated: return Row{"generated", "its file is generated"};
    case Generic: return Row{"generic", "it is generic, and its best order depends on the type arguments"};
    case Positional: return Row{"positional", "its fields follow the parameters of its primary constructor"};
    case Initializers: return Row{"initializers", "its field initializers would run in another order"};
    case OtherDeclaration: return Row{"directive", "#if gives it another declaration on other platforms"};
    case UnreadableBody: return Row{"directive", "its body cannot be read with every branch of #if at once"};
    case DirectiveAmongFields:
      return Row{"directive", "#{0} stands among its fields, and a move could change what it covers"};
    case DirectiveUnderComment: return Row{"directive", "a directive stands between a field and its documentation"};
    case SeveralParts: return Row{"partial", "its fields are in more than one part of a partial type"};
    case PartialMember: return Row{"partial", "it has a partial member among its fields"};
    case CommentInDeclaration:
      return Row{"comment", "a declaration of several fields must be split, and has comments between them"};
    case Overlap: return Row{"overlap", "another edit covers the same text; run again after writing"};
    case Harmful: return Row{"harmful", "{0} would grow or break on some platform"};
  }
  return std::nullopt;
}

using ObstacleWordings = EnumTable<Obstacle::Reason, obstacleWordingOf>;

}  // namespace

bool Obstacle::concernsLayout() const {
  return ObstacleWordings::rowOf(reason).concernsLayout;
}

std::string_view kindOf(const Obstacle& obstacle) {
  return ObstacleWordings::rowOf(obstacle.reason).kind;
}

std::string describe(const Obstacle& obstacle) {
  invariant(obstacle.holder.empty() || obstacle.concernsLayout(), "only a reason about the layout passes to parts");
  std::string text =
      fmt::format(fmt::runtime(ObstacleWordings::rowOf(obstacle.reason).text), obstacle.what, obstacle.where);
  if (!obstacle.concernsLayout()) return text;
  return obstacle.holder.empty() ? "it " + text : fmt::format("it is part of {}, which {}", obstacle.holder, text);
}

}  // namespace clrlayout::optimize
