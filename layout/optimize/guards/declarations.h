#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "layout/optimize/guards/signs.h"
#include "layout/support/numbering.h"
#include "layout/workspace/store.h"

namespace clrlayout::optimize {

/// The number that stands for a name. A large program mentions names millions of times, and numbers are far quicker to
/// look up than text.
using Name = std::uint32_t;
/// The empty name.
inline constexpr Name kNoName = 0;

/// A name, and where it stands in its file.
struct PlacedName {
  Name name = kNoName;
  std::uint32_t offset = 0;
};

/// What the guards keep of one declaration. Names are simple ones, without namespaces or type arguments, and none is
/// bound. Once it is in a DeclarationTable, the lists of what it mentions are sorted and have each name once. The lists
/// lie in the memory of its file, and each list of names is its own, since renumbering changes them in place.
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
  /// Its place in the DeclarationTable.
  std::uint32_t number = 0;
  SourceLocation location;
  /// The type that it stands in, and for a type the declarations that stand in it.
  const Declaration* parent = nullptr;
  std::vector<const Declaration*> children;
  /// The name of the outermost type that it is or stands in.
  Name outermostType = kNoName;
  /// Only code in the same outermost type can name it.
  bool isPrivate = false;
  bool isGeneric = false;

  /// The names that it declares. A type has exactly one.
  std::span<Name> names;
  /// The names that come before its body or initializer.
  std::span<Name> headMentions;
  /// All the names in it, with those that implied_names.h describes.
  std::span<Name> mentions;
  /// Those of them that stand between angle brackets.
  std::span<Name> typeArguments;
  /// The first sign of a hazard is the one that messages cite.
  std::span<Sign> signs;
  /// The signs in its own type or result, as in `SafeBuffer buffer`.
  std::span<Sign> typeSigns;
  /// Its attributes, less a `[StructLayout(LayoutKind.Auto)]`, which says that the order does not matter.
  std::span<PlacedName> attributes;
  std::span<PlacedName> baseTypes;
  /// The names inside `typeof(...)`.
  std::span<PlacedName> reflectedTypes;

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

  /// Gives the text of each name in `all`, until `renumber` is called.
  const Numbering<std::string_view>& names() const { return *names_; }
  /// Replaces each name `n` by `newNames[n]`.
  void renumber(std::span<const Name> newNames);

 private:
  void readEveryBranch(const SourceFile& file);
  const csharp::SyntaxTree& read(std::shared_ptr<const csharp::SyntaxTree> tree);
  void addUnparsed(csharp::Span span);

  /// Holds the lists in `all`. There are millions in a large program, too many to allocate and free one by one.
  std::pmr::monotonic_buffer_resource lists_;
  std::unique_ptr<Numbering<std::string_view>> names_ = std::make_unique<Numbering<std::string_view>>();
  /// The texts of names and signs point into these three.
  std::shared_ptr<Document> document_;
  std::optional<SourceFile> withEveryBranch_;
  std::vector<std::shared_ptr<const csharp::SyntaxTree>> trees_;
};

}  // namespace clrlayout::optimize
