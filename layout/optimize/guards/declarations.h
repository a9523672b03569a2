#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "layout/optimize/guards/signs.h"
#include "layout/workspace/store.h"

namespace clrlayout::optimize {

/// A name, and where it stands in its file.
struct PlacedName {
  std::string_view text;
  std::uint32_t offset = 0;
};

/// What the guards keep of one declaration. Names are simple ones, without namespaces or type arguments, and none is
/// bound.
struct Declaration {
  enum class Kind : std::uint8_t {
    /// The head of a type. Its members are declarations of their own.
    Type,
    /// A member, a primary constructor or one of its parameters, or all the top-level statements of a file.
    Member,
    /// `using A = B;`
    Alias,
    /// `using static B;`
    StaticImport,
    /// Text that the parser gave up on. Only its `mentions` are known.
    Unparsed,
  };

  Kind kind = Kind::Member;
  SourceLocation location;
  /// The type that it stands in, and for a type the declarations that stand in it.
  const Declaration* parent = nullptr;
  std::vector<const Declaration*> children;
  /// The name of the outermost type that it is or stands in.
  std::string_view outermostType;
  /// Only code in the same outermost type can name it.
  bool isPrivate = false;
  bool isGeneric = false;

  /// The names that it declares. A type has exactly one.
  std::vector<std::string_view> names;
  /// The names that come before its body or initializer.
  std::vector<std::string_view> headMentions;
  /// All the names in it, sorted and each once, with those that implied_names.h describes.
  std::vector<std::string_view> mentions;
  /// Those of them that stand between angle brackets.
  std::vector<std::string_view> typeArguments;
  /// The first sign of a hazard is the one that messages cite.
  std::vector<Sign> signs;
  /// The signs in its own type or result, as in `SafeBuffer buffer`.
  std::vector<Sign> typeSigns;
  /// Its attributes, less a `[StructLayout(LayoutKind.Auto)]`, which says that the order does not matter.
  std::vector<PlacedName> attributes;
  std::vector<PlacedName> baseTypes;
  /// The names inside `typeof(...)`.
  std::vector<PlacedName> reflectedTypes;

  /// For a type: it is a struct, or a delegate, whose parameters go wherever it goes.
  bool isPartOfHolder = false;
  bool isInterface = false;
  bool isRecord = false;
  bool isUnsafe = false;

  /// For a member: each instance has its own, as with a field, an auto-property or the elements behind an indexer.
  bool holdsData = false;
  /// Its type has brackets, as `Cell[]` and `List<Cell>` do, so that the data is likely to lie elsewhere.
  bool isCollection = false;
  bool isPublic = false;
  bool isExtension = false;
  bool isInstanceProperty = false;
  /// It uses `this` or `GetType`, and so can pass on the object that it belongs to.
  bool usesOwnObject = false;
  /// Its callers choose what it works on: it is a generic method, or its head has `object`, `Type`, `ref byte` or the
  /// like.
  bool takesAnyType = false;
  /// Its own type or result is of that sort, so that only its body tells what it gives.
  bool givesAnyType = false;

  bool isTypeOrAlias() const { return kind == Kind::Type || kind == Kind::Alias; }
};

using Declarations = std::span<const Declaration* const>;

/// The declarations of one file, in every branch of `#if`.
class FileDeclarations {
 public:
  /// Throws InputError if the file cannot be read.
  explicit FileDeclarations(std::shared_ptr<Document> document);
  FileDeclarations(const FileDeclarations&) = delete;
  FileDeclarations& operator=(const FileDeclarations&) = delete;
  ~FileDeclarations() = default;

  std::deque<Declaration> all;
  /// The first syntax error, if the file has one whatever symbols are defined.
  std::optional<SourceLocation> syntaxError;

 private:
  void readEveryBranch(const SourceFile& file);
  const csharp::SyntaxTree& read(std::shared_ptr<const csharp::SyntaxTree> tree);
  void addUnparsed(csharp::Span span);

  /// The names in `all` point into these three.
  std::shared_ptr<Document> document_;
  std::optional<SourceFile> withEveryBranch_;
  std::vector<std::shared_ptr<const csharp::SyntaxTree>> trees_;
};

}  // namespace clrlayout::optimize
