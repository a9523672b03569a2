#include "layout/native/pairing/name_index.h"

#include <algorithm>

#include "layout/native/compare/field_names.h"
#include "layout/native/pairing/name_words.h"
#include "layout/native/pairing/type_kinds.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// Turns "struct stat" into "stat".
std::string_view withoutTagKeyword(std::string_view name) {
  return name.substr(name.rfind(' ') + 1);
}

/// Turns "gfx::Mesh" into "gfx::".
std::string_view scopesOf(std::string_view name) {
  return name.substr(0, name.rfind(':') + 1);
}

/// Counts how many of the namespaces and classes around a C++ name are also around the C# type.
std::ptrdiff_t sharedScopes(const CName& name, const TypeDecl& decl) {
  const std::string ours = plainName(decl.fullName);
  const std::string theirs = plainName(scopesOf(name.name));
  const auto scopes = split(ours, ".+");
  return std::ranges::count_if(split(theirs, ":"), [&](auto scope) { return std::ranges::count(scopes, scope) > 0; });
}

bool isSameCType(const CType& a, const CType& b) {
  return a.record == b.record && a.form == b.form && a.size() == b.size();
}

/// Classic Mono adds an A or a W on every system, and so does IL2CPP (LibraryLoader::GetFunctionPointer) unless it
/// links the function into the program. The Mono of .NET does so only on Windows (pinvoke_probe_for_symbol).
bool addsLettersToNames(const NativeImport& import, Platform platform) {
  const OperatingSystem system = infoOf(platform.target).os;
  if (familyOf(platform) == RuntimeFamily::Il2Cpp)
    return import.library != "__Internal" && system != OperatingSystem::Browser;
  return system == OperatingSystem::Windows || infoOf(platform.runtime).library == ClassLibrary::ClassicMono;
}

}  // namespace

/// CoreCLR decides this in NDirectMethodDesc::FindEntryPoint.
std::vector<std::string> functionNamesFor(const NativeImport& import, Platform platform) {
  const std::string& name = import.entryPoint;
  const bool isWindows = infoOf(platform.target).os == OperatingSystem::Windows;
  // An entry point may be written as stdcall decorates it, such as `_name@8`.
  if (const std::size_t at = name.rfind('@'); isWindows && name.starts_with('_') && at != std::string::npos)
    return {name.substr(1, at - 1)};
  if (import.hasExactSpelling || !addsLettersToNames(import, platform)) return {name};
  if (import.charSet == CharSet::Unicode || (import.charSet == CharSet::Auto && isWindows)) return {name + 'W', name};
  return {name, name + 'A'};
}

std::vector<std::string> functionNamesNear(const NativeImport& import, Platform platform) {
  std::vector<std::string> names = functionNamesFor(import, platform);
  names.insert(names.end(), {import.entryPoint + 'A', import.entryPoint + 'W'});
  return names;
}

NameIndex::NameIndex(const Unit& unit) : unit_(unit) {
  for (const CName& name : unit.names) {
    if (name.type->form == Form::Void) continue;
    const std::string plain = plainTypeName(name.name);
    types_[plain].push_back(&name);
    if (name.name.find(':') == std::string::npos) continue;
    // C# may join what C++ nests: Mesh_Part for Mesh::Part.
    const auto scopes = split(name.name, ":");
    types_[plainName(scopes[scopes.size() - 2]) + plain].push_back(&name);
  }
  for (const CFunction& function : unit.functions) functions_[function.symbol] = &function;
  for (const CFunction& function : unit.functions) functions_.try_emplace(function.name, &function);
}

NameIndex::Match NameIndex::findBest(const std::string& name, const TypeLayout& type) const {
  const auto candidates = types_.find(plainTypeName(name));
  if (candidates == types_.end()) return {};
  const std::string_view scopes = scopesOf(name);
  Match best;
  std::tuple<bool, bool, std::ptrdiff_t, bool> bestScore;
  for (const CName* candidate : candidates->second) {
    if (!scopesOf(candidate->name).ends_with(scopes)) continue;
    const bool isExact = withoutScopes(candidate->name) == withoutScopes(name);
    const bool isRecord = candidate->type->record != nullptr;
    // A similar name is not enough for a number: a struct `Size` does not mean `size_t`.
    if (!isRecord && !isExact && (candidate->isInSystemHeader || !type.managed || type.managed->fields.size() != 1)) {
      continue;
    }
    const std::ptrdiff_t shared = sharedScopes(*candidate, *type.type->decl);
    const std::tuple score{isExact, !candidate->isInSystemHeader, shared, isRecord};
    if (best.name == nullptr || score > bestScore) {
      best = {candidate, isExact, nullptr, !scopesOf(candidate->name).empty() && shared == 0};
      bestScore = score;
    } else if (score == bestScore && !isSameCType(*candidate->type, *best.name->type)) {
      best.rival = candidate;
    }
  }
  return best;
}

NameIndex::Match NameIndex::findType(const TypeLayout& type) const {
  return hasOwnName(type) ? findType(type, type.type->decl->name) : Match{};
}

NameIndex::Match NameIndex::findType(const TypeLayout& type, std::string_view name) const {
  const std::string bare(withoutTagKeyword(name));
  // Windows has two of each struct that holds text, and the bare name is whichever UNICODE chooses.
  if (infoOf(type.platform.target).os == OperatingSystem::Windows && type.definition != nullptr) {
    const Match narrow = findBest(bare + 'A', type);
    const Match wide = findBest(bare + 'W', type);
    if (wide.isExact && type.definition->charSet != CharSet::Ansi) return wide;
    if (narrow.name != nullptr && wide.name != nullptr) {
      // The default CharSet says nothing where no field is converted, as in a blittable struct.
      const bool isConverted = type.notBlittable && !type.type->decl->assembly->disablesRuntimeMarshalling;
      const bool charSetDecides = isConverted || type.definition->charSet != CharSet::Ansi;
      const Match neutral = charSetDecides ? Match{} : findBest(bare, type);
      if (neutral.name != nullptr) return neutral;
      return type.definition->charSet == CharSet::Ansi ? narrow : wide;
    }
  }
  return findBest(bare, type);
}

const CName* NameIndex::findType(std::string_view name) const {
  name = withoutTagKeyword(name);
  const auto candidates = types_.find(plainTypeName(name));
  if (candidates == types_.end()) return nullptr;
  const CName* found = nullptr;
  for (const CName* candidate : candidates->second) {
    if (candidate->name == name) return candidate;
    if (candidate->name.ends_with("::" + std::string(name))) found = candidate;
  }
  return found;
}

const CFunction* NameIndex::findFunction(const NativeImport& import, Platform platform) const {
  const CFunction* unexported = nullptr;
  for (const std::string& name : functionNamesFor(import, platform)) {
    const CFunction* function = findFunction(name);
    if (function != nullptr && function->linkage != CLinkage::Static) return function;
    if (unexported == nullptr) unexported = function;
  }
  return unexported;
}

const CFunction* NameIndex::findFunction(std::string_view name) const {
  const auto found = functions_.find(name);
  return found == functions_.end() ? nullptr : found->second;
}

void NameIndex::addStructsNamed(const std::string& plain, std::vector<const CName*>& found) const {
  const auto candidates = types_.find(plain);
  if (candidates == types_.end()) return;
  for (const CName* candidate : candidates->second) {
    const Record* record = candidate->type->isArray ? nullptr : candidate->type->record;
    const auto isSame = [&](const CName* other) { return other->type->record == record; };
    if (record != nullptr && std::ranges::none_of(found, isSame)) found.push_back(candidate);
  }
}

const NearNames& NameIndex::nearNames() const {
  if (!nearNames_) nearNames_.emplace(unit_);
  return *nearNames_;
}

}  // namespace clrlayout::native
