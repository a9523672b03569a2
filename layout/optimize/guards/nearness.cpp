// Method bodies are not compiled, so no expression has a known type. The guards go by names instead, in three steps,
// each of which errs towards finding too much.
//
// 1. A member is *exposed* if it has a sign of the hazard anywhere in it. So is a member that uses
//    - an extern method, or a member whose own type is a sign, such as a pointer or a mapped file; or
//    - an exposed member that can work on any type, because it is generic or takes an `object` or a `ref byte`.
// 2. A type is *near* if an exposed member names it, or uses a member that has it in its head. A struct is also near
//    its own members, and a type argument is near those of the generic type.
// 3. The structs that a near type holds are near too. For a serializer, so is all that its public members lead to.
//
//     struct Cell { ... }
//     struct Row  { Cell[] cells; }
//     class Table { public Row First; }
//     class Disk  { public static void Put<T>(T value) { MemoryMarshal.Write(buffer, in value); } }
//     class Game  { Table table;  void Save() { Disk.Put(table.First); } }
//
// Put has a sign and is generic, so Save is exposed. Save names `table` and `First`, whose heads name Table and Row.
// Row holds Cell. Nothing says that Cell's order matters, but a person should look.

#include "layout/optimize/guards/nearness.h"

#include <algorithm>
#include <deque>
#include <unordered_map>

namespace clrlayout::optimize {
namespace {

/// Most members cannot, which saves listing their users.
bool mayExposeUsers(const Declaration& member) {
  return member.kind == Declaration::Kind::Member &&
         (member.takesAnyType || !member.typeSigns.empty() ||
          std::ranges::count(member.signs, Hazard::NativeCode, &Sign::hazard) > 0);
}

bool mentions(const Declaration& user, const Declaration& member) {
  return std::ranges::any_of(member.names, [&](Name name) { return std::ranges::binary_search(user.mentions, name); });
}

/// Tells whether using a declaration is as good as having its sign: it is extern, the sign is in its own type, or it
/// imports the class that the sign names.
bool passesSignToUsers(const Declaration& declaration, const Sign& sign) {
  return sign.hazard == Hazard::NativeCode || declaration.kind == Declaration::Kind::StaticImport ||
         std::ranges::count(declaration.typeSigns, sign.hazard, &Sign::hazard) > 0;
}

/// Attributes stand before a type's name, and its bases and constraints after it.
bool isInBasesOrConstraints(const Declaration& type, const Sign& sign) {
  return sign.offset > type.location.offset && (type.isGeneric || !type.baseTypes.empty());
}

}  // namespace

/// Step 3: goes from types to the types that they hold.
class Nearness::PartSearch {
 public:
  enum class Depth : std::uint8_t {
    /// The structs whose bytes may be among the holder's own.
    InlineStructs,
    /// Also those in the arrays and collections of a class.
    AllStructs,
    /// Also the classes that public members lead to.
    PublicMembers,
  };

  PartSearch(Nearness& shared, Depth depth) : shared_(shared), depth_(depth), seen_(shared.table_.all().size()) {
    for (NameLookup* lookup : {&shared.types_, &shared.partialParts_, &shared.derivedTypes_}) lookup->beginSearch();
  }

  /// Adds each type that `name` can mean inside `user`.
  void addNamed(const Declaration& user, Name name, const Origin& origin) {
    shared_.types_.offerVisible(user, name, [&](const Declaration& type) { return add({&type, origin}); });
  }

  /// Adds a type, with its other parts if it is partial.
  void addType(const Declaration& type, const Origin& origin) {
    shared_.partialParts_.offer({type.outermostType, type.names.front()},
                                [&](const Declaration& part) { return add({&part, origin}); });
  }

  /// Types that were added directly are visited first, so that each is given its most direct reason.
  void run(const TypeVisitor& visit) {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const Found found = waiting_.front();
      if (found.type->kind == Declaration::Kind::Type) visit(*found.type, found.origin, found.holder);
      addPartsOf(found);
    }
  }

 private:
  struct Found {
    const Declaration* type = nullptr;
    Origin origin;
    const Declaration* holder = nullptr;
  };

  bool add(const Found& found) {
    if (seen_.insert(found.type->number)) waiting_.push_back(found);
    return true;
  }

  void addPartsOf(const Found& found) {
    const Declaration& type = *found.type;
    const bool isAlias = type.kind == Declaration::Kind::Alias;
    const bool isDeep = depth_ == Depth::PublicMembers;
    const Declaration* holder = found.holder != nullptr || isAlias ? found.holder : &type;
    const auto follow = [&](Name name, bool takesClasses) {
      shared_.types_.offerVisible(type, name, [&](const Declaration& part) {
        const bool counts = takesClasses || part.isPartOfHolder || part.kind == Declaration::Kind::Alias;
        return counts && add({&part, found.origin, holder});
      });
    };
    for (const Name name : type.headMentions) {
      if (name != type.names.front() || isAlias) follow(name, isDeep || isAlias);
    }
    for (const PlacedName& base : type.baseTypes) follow(base.name, true);
    for (const Declaration* member : type.children) {
      const bool isSerialized = isDeep && member->isPublic && (member->holdsData || member->isInstanceProperty);
      const bool liesElsewhere = depth_ == Depth::InlineStructs && member->isCollection && !type.isPartOfHolder;
      if (!isSerialized && (!member->holdsData || liesElsewhere)) continue;
      for (const Name name : member->headMentions) follow(name, isSerialized);
    }
    // A serializer that is given a base type or an interface writes the object that is really there.
    if (isDeep && (found.holder == nullptr || type.isInterface)) {
      shared_.derivedTypes_.offer({kNoName, type.names.front()}, [&](const Declaration& derived) {
        return add({&derived, found.origin, found.holder});
      });
    }
  }

  Nearness& shared_;
  Depth depth_;
  NumberSet seen_;
  std::deque<Found> waiting_;
};

/// Steps 1 and 2: goes from signs to the members that they expose, and from those to the types that they name.
class Nearness::MemberSearch {
 public:
  MemberSearch(Nearness& shared, PartSearch& types) : shared_(shared), types_(types) {
    for (NameLookup* lookup : {&shared.members_, &shared.memberUsers_, &shared.typeUsers_, &shared.genericTypeUsers_}) {
      lookup->beginSearch();
    }
  }

  bool expose(const Declaration& declaration, const Origin& origin) {
    if (exposed_.insert(declaration.number)) waiting_.emplace_back(&declaration, origin);
    return true;
  }

  /// Exposes a type's members and nested types.
  void exposeContents(const Declaration& type, const Origin& origin) {
    for (const Declaration* child : type.children) {
      expose(*child, origin);
      exposeContents(*child, origin);
    }
  }

  void exposeUsersOf(const Declaration& used, const Origin& origin) {
    const bool isMember = used.kind == Declaration::Kind::Member;
    for (const Name name : used.names) {
      (isMember ? shared_.memberUsers_ : shared_.typeUsers_)
          .offer(scopedNameOf(used, name), [&](const Declaration& user) {
            return exposed_.contains(user.number) || (isMember && listAsUser(user)) || expose(user, origin);
          });
    }
    if (const auto users = usersOfMember_.extract(&used)) {
      for (const Declaration* user : users.mapped()) expose(*user, origin);
    }
  }

  void run() {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const auto [exposed, origin] = waiting_.front();
      addTypesNamedBy(*exposed, origin);
      if (exposed->takesAnyType || exposed->kind == Declaration::Kind::Alias) exposeUsersOf(*exposed, origin);
      const bool isMember = exposed->kind == Declaration::Kind::Member;
      const Declaration* type = isMember ? exposed->parent : exposed;
      if (isMember && type != nullptr && (type->isPartOfHolder || exposed->usesOwnObject))
        types_.addType(*type, origin);
      for (; type != nullptr; type = type->parent) {
        if (type->isGeneric) addTypeArgumentsOf(*type, origin);
      }
    }
  }

  void addTypesNamedBy(const Declaration& user, const Origin& origin) {
    for (const Name name : user.mentions) types_.addNamed(user, name, origin);
    const auto use = [&](const Declaration& member, bool isNamed) {
      if (member.givesAnyType && isNamed) expose(member, origin);
      if (!usedMembers_.insert(member.number)) return;
      for (const Name name : member.headMentions) types_.addNamed(member, name, origin);
    };
    if (const MemberUses::Members& used = shared_.uses_.of(user)) {
      for (const Declaration* member : *used) use(*member, member->givesAnyType && mentions(user, *member));
      return;
    }
    const auto take = [&](const Declaration& member) {
      use(member, true);
      return true;
    };
    for (const Name name : user.mentions) shared_.members_.offerVisible(user, name, take);
    if (!scopesUsingImplicitMembers_.insert(user.outermostType)) return;
    for (const Name name : shared_.uses_.implicitlyUsedNames()) shared_.members_.offerVisible(user, name, take);
  }

 private:
  /// Lists `user` under each member that it uses, so that it is looked at once however many members share a name.
  /// Returns false if those members are not known.
  bool listAsUser(const Declaration& user) {
    const MemberUses::Members& used = shared_.uses_.of(user);
    if (!used || !listedUsers_.insert(user.number)) return used.has_value();
    for (const Declaration* member : *used) {
      if (mayExposeUsers(*member) && mentions(user, *member)) usersOfMember_[member].push_back(&user);
    }
    return true;
  }

  /// C# never infers the type arguments of a type, so they are all written out somewhere.
  void addTypeArgumentsOf(const Declaration& genericType, const Origin& origin) {
    shared_.genericTypeUsers_.offer(scopedNameOf(genericType, genericType.names.front()), [&](const Declaration& user) {
      for (const Name name : user.typeArguments) types_.addNamed(user, name, origin);
      // A generic user may be passing on a type parameter of its own.
      for (const Declaration* scope = &user; scope != nullptr; scope = scope->parent) {
        if (scope->isGeneric) return expose(user, origin);
      }
      return true;
    });
  }

  Nearness& shared_;
  PartSearch& types_;
  std::unordered_map<const Declaration*, std::vector<const Declaration*>> usersOfMember_;
  NumberSet listedUsers_{shared_.table_.all().size()};
  NumberSet usedMembers_{shared_.table_.all().size()};
  NumberSet scopesUsingImplicitMembers_{shared_.table_.nameCount()};
  NumberSet exposed_{shared_.table_.all().size()};
  std::deque<std::pair<const Declaration*, Origin>> waiting_;
};

Nearness::Nearness(const DeclarationTable& table) : table_(table), uses_(table) {
  NameLookup typesAndImports(table.nameCount());
  NameLookup genericTypes(table.nameCount());
  NameLookup exposingMembers(table.nameCount());
  for (const Declaration* each : table.all()) {
    if (each->isTypeOrAlias()) addType(*each);
    NameLookup& declared = each->kind == Declaration::Kind::Member ? members_ : typesAndImports;
    for (const Name name : each->names) {
      declared.add(scopedNameOf(*each, name), *each);
      if (mayExposeUsers(*each)) exposingMembers.add(scopedNameOf(*each, name), *each);
    }
    if (each->kind == Declaration::Kind::Type && each->isGeneric)
      genericTypes.add(scopedNameOf(*each, each->names.front()), *each);
  }
  for (const Declaration* each : table.all()) {
    memberUsers_.addUser(*each, exposingMembers);
    typeUsers_.addUser(*each, typesAndImports);
    genericTypeUsers_.addUser(*each, genericTypes);
  }
}

void Nearness::addType(const Declaration& type) {
  types_.add(scopedNameOf(type, type.names.front()), type);
  partialParts_.add({type.outermostType, type.names.front()}, type);
  for (const PlacedName& base : type.baseTypes) derivedTypes_.add({kNoName, base.name}, type);
}

void Nearness::visitTypesNear(Hazard hazard, const TypeVisitor& visit) {
  std::vector<std::pair<const Declaration*, Sign>> signs;
  for (const Declaration* each : table_.all()) {
    const auto sign = std::ranges::find(each->signs, hazard, &Sign::hazard);
    if (sign != each->signs.end()) signs.emplace_back(each, *sign);
  }

  PartSearch types(*this,
                   hazard == Hazard::Serializer ? PartSearch::Depth::PublicMembers : PartSearch::Depth::InlineStructs);
  MemberSearch members(*this, types);
  const auto originOf = [](const Declaration& declaration, const Sign& sign) {
    return Origin{sign.what, {declaration.location.file, sign.offset}};
  };
  for (const auto& [declaration, sign] : signs) members.expose(*declaration, originOf(*declaration, sign));
  for (const auto& [declaration, sign] : signs) {
    if (passesSignToUsers(*declaration, sign)) members.exposeUsersOf(*declaration, originOf(*declaration, sign));
    // Native code calls every member of a COM interface or a custom marshaller. A sign among the bases or constraints
    // of a type is within reach of every member.
    if (hazard == Hazard::NativeCode || isInBasesOrConstraints(*declaration, sign))
      members.exposeContents(*declaration, originOf(*declaration, sign));
  }
  members.run();
  types.run(visit);
}

void Nearness::visitTypesInUnparsedText(const TypeVisitor& visit) {
  PartSearch types(*this, PartSearch::Depth::AllStructs);
  MemberSearch members(*this, types);
  for (const Declaration* each : table_.all()) {
    if (each->kind == Declaration::Kind::Unparsed) members.addTypesNamedBy(*each, {.location = each->location});
  }
  types.run(visit);
}

void Nearness::visitTypesAndParts(std::span<const StartingPoint> starts, const TypeVisitor& visit) {
  PartSearch types(*this, PartSearch::Depth::AllStructs);
  for (const auto& [declaration, names, origin] : starts) {
    if (names.empty()) types.addType(*declaration, origin);
    for (const Name name : names) types.addNamed(*declaration, name, origin);
  }
  types.run(visit);
}

}  // namespace clrlayout::optimize
