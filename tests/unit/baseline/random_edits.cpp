// An edit is written as one text in which `«old|new»` marks what changes. It starts as a type or a field, and is then
// buried at random: inside other types, among other fields, and in structs and base classes, up to Root. For example:
//
//     enum E { «A, B|B, A» }
//     struct Level0 { short f0; Pair<E?> x; }
//     class Root { Level0 x; double f1; }

#include "tests/unit/baseline/random_edits.h"

#include <fmt/core.h>

#include <random>
#include <string_view>
#include <vector>

namespace clrlayout::test {
namespace {

/// Says where an edited type or field can stand, and still be legal C# in which the edit counts.
enum class Reach : std::uint8_t {
  /// A value type that counts wherever it is mentioned, even behind a pointer.
  Value,
  /// A struct that counts only where it is stored inline.
  InlineValue,
  Reference,
  Pointer,
  /// A whole field of a struct, which counts as long as all around it can be marshaled.
  Field,
};

struct Recipe {
  std::string_view kind;
  Reach reach = Reach::Value;
  /// A type, or the declaration of the field `x`.
  std::string text;
  std::string declarations;
  /// The CharSet of the struct that declares the field.
  std::string charSet = "Ansi";
  /// The edit renames or moves a struct or class, which a baseline of all types pins by name.
  bool needsOnlyRoot = false;
  /// The attributes of the assembly.
  std::string attributes;
  /// This is empty if the edit counts on every target.
  std::string target;
};

constexpr const char* kNoMarshaler = "[assembly: DisableRuntimeMarshalling] ";

std::string either(std::string_view before, std::string_view after) {
  return fmt::format("«{}|{}»", before, after);
}

/// Gives the text before or after the edit.
std::string sideOf(std::string text, bool isAfter) {
  constexpr std::string_view kOpen = "«";
  constexpr std::string_view kClose = "»";
  for (std::size_t open = text.find(kOpen); open != std::string::npos; open = text.find(kOpen, open)) {
    const std::size_t bar = text.find('|', open);
    const std::size_t close = text.find(kClose, bar);
    const std::size_t first = isAfter ? bar + 1 : open + kOpen.size();
    text.replace(open, close + kClose.size() - open, text.substr(first, (isAfter ? close : bar) - first));
  }
  return text;
}

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : random_(seed) {}

  RandomEdit breaking() {
    std::vector<Recipe> recipes = otherTypes();
    for (const auto& more : {otherEnums(), otherInsides(), otherMarshaling()}) {
      recipes.insert(recipes.end(), more.begin(), more.end());
    }
    return bury(pick(recipes));
  }

  RandomEdit harmless() { return bury(pick(harmlessRecipes())); }

 private:
  using Words = std::vector<std::string>;

  /// The standard's distributions differ between libraries, and the remainder does not.
  std::size_t below(std::size_t limit) { return random_() % limit; }

  template <typename T>
  T pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  /// Marks a change from one of the choices to another.
  std::string twoOf(const Words& choices) {
    const std::size_t first = below(choices.size());
    return either(choices[first], choices[(first + 1 + below(choices.size() - 1)) % choices.size()]);
  }

  std::string integer() {
    return pick<std::string>({"byte", "sbyte", "short", "ushort", "int", "uint", "long", "ulong"});
  }
  std::string number() { return below(4) == 0 ? pick<std::string>({"float", "double", "nint"}) : integer(); }
  std::string twoOfOneSize() {
    return twoOf(
        pick<Words>({{"byte", "sbyte"}, {"short", "ushort"}, {"int", "uint", "float"}, {"long", "ulong", "double"}}));
  }

  std::vector<Recipe> otherTypes() {
    const std::string n = number();
    const std::string twins = fmt::format("struct Meters {{ {0} v; }} struct Feet {{ {0} v; }}", n);
    const std::string classes = "class Cat { } class Dog { } interface IPet { } delegate void Bark();";
    return {
        {"number of another size", Reach::Value, twoOf({"byte", "short", "int", "long"})},
        {"number of the same size", Reach::Value, twoOfOneSize()},
        {"bool or char", Reach::Value, twoOf(pick<Words>({{"bool", "byte"}, {"char", "ushort"}}))},
        {"framework struct", Reach::Value,
         twoOf(pick<Words>({{"Guid", "decimal"}, {"DateTime", "TimeSpan", "long"}, {"DateOnly", "int"}}))},
        {"struct of the same shape", Reach::Value, twoOf({"Meters", "Feet", n}), twins},
        {"unused type argument", Reach::Value, "Id<" + twoOf({"Meters", "Feet", "string"}) + ">",
         twins + " struct Id<T> { int v; }"},
        {"generic of the same shape", Reach::Value, twoOf({"Pair", "Span2"}) + "<" + n + ">",
         "struct Span2<T> { T first, second; }"},
        {"nullable", Reach::InlineValue, either("Box<" + n + "?>", "Box<(bool, " + n + ")>"), "struct Box<T> { T v; }"},
        {"tuple names", Reach::Value, fmt::format("({0} {1}, {0} {2})", n, either("X", "Y"), either("Y", "X"))},
        {"one tuple name", Reach::Value, fmt::format("(int A, ({} {}, byte) B)", n, either("Min", "Max"))},
        {"reference", Reach::Reference, twoOf({"Cat", "Dog", "IPet", "Bark", "string", "object", "Exception"}),
         classes},
        {"array", Reach::Reference, n + twoOf({"[]", "[,]", "[][]"})},
        {"pointer target", Reach::Pointer, twoOf({"void", "char", "Meters", "Feet", "char*"}) + "*", twins},
        {"replaced behind a pointer or array", Reach::Pointer, either("Old", "New") + pick<std::string>({"*", "[]"}),
         "struct " + either("Old", "New") + " { " + twoOfOneSize() + " a; }"},
        {"replaced class", Reach::Reference, either("Old", "New"),
         "class " + either("Old", "New") + " { int " + either("a, b", "b, a") + "; }"},
        {"function pointer", Reach::Pointer,
         "delegate*" +
             twoOf({"<int, void>", "<ref int, void>", "<int, int>", "<int, int, void>", " unmanaged<int, void>",
                    " unmanaged[Cdecl]<int, void>", "<Meters, void>", "<Feet, void>"}),
         twins},
    };
  }

  std::vector<Recipe> otherEnums() {
    const std::string n = integer();
    const auto members = [&](std::string_view kind, const std::string& list) {
      return Recipe{kind, Reach::Value, "E", fmt::format("enum E : {} {{ {} }}", n, list)};
    };
    Recipe byConstant = members("enum renumbered through a constant", "A = Limits.First, B");
    byConstant.declarations +=
        " static class Limits { public const " + n + " First = " + twoOf({"1", "2", "3"}) + "; }";
    return {
        members("enum members swapped", either("A, B, C", "A, C, B")),
        members("enum member inserted", either("A, B", "A, New, B")),
        members("enum member removed", either("A, B, C", pick<std::string>({"A, B", "A, C", "B, C"}))),
        members("enum renumbered", "A = 1 << " + twoOf({"0", "1", "5"})),
        byConstant,
        {"underlying type", Reach::Value, "E", "enum E : " + twoOf({"int", "uint", "short"}) + " { A }"},
        {"other enum", Reach::Value, twoOf({"E", "F", n}), fmt::format("enum E : {0} {{ A }} enum F : {0} {{ A }}", n)},
        {"enum renamed and renumbered", Reach::Value, either("E", "F"), either("enum E { A, B }", "enum F { B, A }")},
    };
  }

  std::vector<Recipe> otherInsides() {
    const std::string n = number();
    const auto inside = [](std::string_view kind, const std::string& head, const std::string& fields) {
      return Recipe{kind, Reach::InlineValue, "Leaf", fmt::format("{} struct Leaf {{ {} }}", head, fields)};
    };
    const std::size_t length = 2 + below(6);
    const std::string sized = fmt::format("[StructLayout(LayoutKind.Sequential, Size = {})]", 2 * length);
    return {
        inside("fields swapped", "", n + " " + either("a, b", "b, a") + ";"),
        inside("field renamed", "", n + " " + either("a", "b") + ";"),
        inside("field added in padding", "", "long a; " + either("byte b;", "byte b, c;")),
        inside("pack", "[StructLayout(LayoutKind.Sequential, Pack = " + twoOf({"1", "2", "4"}) + ")]",
               "byte a; int b;"),
        inside("offset", "[StructLayout(LayoutKind.Explicit, Size = 8)]",
               "[FieldOffset(" + twoOf({"0", "4"}) + ")] int a;"),
        inside("inline array length", "[InlineArray(" + twoOf({"2", "3", "4"}) + ")]", n + " a;"),
        inside("inline array to size", twoOf({fmt::format("[InlineArray({})]", length), sized}), "short a;"),
        {"renamed and retyped inside", Reach::InlineValue, either("Leaf", "Twig"),
         "struct " + either("Leaf", "Twig") + " { " + twoOfOneSize() + " a; }"},
    };
  }

  std::vector<Recipe> otherMarshaling() {
    const auto as = [](const std::string& arguments) { return "[MarshalAs(UnmanagedType." + arguments + ")] "; };
    const std::string charSets = twoOf({"Ansi", "Unicode"});
    const std::string twins = "struct Meters { float v; } struct Feet { float v; }";
    const std::string sequential = "[StructLayout(LayoutKind.Sequential)] class ";
    return {
        {"string form", Reach::Field, as(twoOf({"LPStr", "LPWStr", "BStr"})) + "string x;"},
        {"string by CharSet", Reach::Field, "string x;", "", charSets},
        {"char by CharSet", Reach::Field, "char x;", "", charSets},
        {"fixed chars by CharSet", Reach::Field, "fixed char x[4];", "", charSets},
        {"inline text", Reach::Field, as("ByValTStr, SizeConst = " + either("16", "8")) + "string x;", "",
         either("Ansi", "Unicode")},
        {"bool form", Reach::Field, as(twoOf({"Bool", "U1"})) + "bool x;"},
        {"array elements", Reach::Field, as("ByValArray, SizeConst = 3") + twoOfOneSize() + "[] x;"},
        {"array of structs", Reach::Field, as("ByValArray, SizeConst = 3") + twoOf({"Meters", "Feet"}) + "[] x;",
         twins},
        {"array of enums", Reach::Field, as("ByValArray, SizeConst = 3") + "E[] x;",
         "enum E { " + either("A, B", "B, A") + " }"},
        {"form of array elements", Reach::Field,
         as("ByValArray, SizeConst = 2, ArraySubType = UnmanagedType." + twoOf({"LPStr", "LPWStr"})) + "string[] x;"},
        {"bools of the same total size", Reach::Field,
         as("ByValArray, " + either("SizeConst = 2", "SizeConst = 8, ArraySubType = UnmanagedType.U1")) + "bool[] x;"},
        {"runtime marshalling", Reach::Field, pick<std::string>({"bool x;", "char x;"}), "", "Ansi", false,
         twoOf({"", kNoMarshaler})},
        {"SAFEARRAY elements", Reach::Field,
         as("SafeArray, SafeArraySubType = VarEnum." + twoOf({"VT_I4", "VT_UI4", "VT_VARIANT"})) + "int[] x;", "",
         "Ansi", false, "", "win-x64"},
        {"fixed buffer", Reach::Field, "fixed " + twoOfOneSize() + " x[3];"},
        {"delegate signature", Reach::Field, "Call x;",
         "delegate void Call(" + twoOf({"int a", "long a", "ref int a", ""}) + ");"},
        {"inside a marshaled class", Reach::Field, "Part x;", sequential + "Part { " + twoOfOneSize() + " a; }"},
        {"base of a marshaled class", Reach::Field, "Part x;",
         sequential + "Part : " + twoOf({"Cat", "Dog"}) + " { } " + sequential + "Cat { int a; } " + sequential +
             "Dog { int a; }"},
    };
  }

  std::vector<Recipe> harmlessRecipes() {
    const std::string n = number();
    const std::string name = either("Old", "New");
    const auto members = [&](std::string_view kind, const std::string& list) {
      return Recipe{kind, Reach::Value, "E", fmt::format("enum E : {} {{ {} }}", integer(), list)};
    };
    const auto body = [&](std::string_view kind, std::string_view added) {
      return Recipe{kind, Reach::Value, "Leaf", fmt::format("struct Leaf {{ {} {} a; }}", either("", added), n)};
    };
    return {
        body("comment", "/* The first. */\n"),
        body("method", "public override string ToString() { return \"a\"; }"),
        body("static members", "static long count; const int Most = 3; int Twice => 2;"),
        body("accessibility", "public readonly"),
        members("enum member appended", either("A, B", "A, B, C")),
        members("enum alias", either("A, B", "A, B, Last = B")),
        members("enum values spelled out", either("A, B, C", "C = 1 << 1, A = 0, B = A + 1")),
        {"enum renamed", Reach::Value, name, "enum " + name + " { A, B }"},
        {"generic renamed", Reach::Value, name + "<" + n + ">", "struct " + name + "<T> { T a; }"},
        {"interface renamed", Reach::Reference, name, "interface " + name + " { }"},
        {"struct renamed", Reach::Value, name, "struct " + name + " { " + n + " a; }", "Ansi", true},
        {"class renamed", Reach::Reference, name, "class " + name + " { }", "Ansi", true},
        {"delegate renamed", Reach::Field, name + " x;", "delegate void " + name + "(int " + either("a", "b") + ");"},
        {"keyword spelled out", Reach::Value,
         twoOf(pick<Words>({{"int", "Int32", "System.Int32"}, {"nint", "IntPtr"}}))},
        {"nullable annotation", Reach::Reference, either("string", "string?")},
        {"default marshaling stated", Reach::Field, either("", "[MarshalAs(UnmanagedType.Bool)]") + " bool x;"},
        {"runtime marshalling of a blittable struct", Reach::Field, n + " x;", "", "Ansi", false,
         twoOf({"", kNoMarshaler})},
        {"default SAFEARRAY elements stated", Reach::Field,
         either("", "[MarshalAs(UnmanagedType.SafeArray, SafeArraySubType = VarEnum.VT_BSTR)]") + " string[] x;", "",
         "Ansi", false, "", "win-x64"},
        {"same encoding by other means", Reach::Field, either("[MarshalAs(UnmanagedType.LPWStr)]", "") + " string x;",
         "", either("Ansi", "Unicode")},
    };
  }

  /// Puts an edited type into other types, as far as its reach allows.
  std::string wrap(const Recipe& recipe) {
    std::string type = recipe.text;
    const auto apply = [&](const Words& patterns) { type = fmt::format(fmt::runtime(pick(patterns)), type); };
    const bool isValue = recipe.reach == Reach::Value || recipe.reach == Reach::InlineValue;
    if (isValue && below(5) == 0) type += '?';
    for (std::size_t depth = below(3); depth > 0 && recipe.reach != Reach::Pointer; --depth) {
      apply({"Pair<{}>", "Three<{}>", "(byte, {})", "({} Item, int Count)", "KeyValuePair<int, {}>"});
    }
    if (recipe.reach == Reach::InlineValue || below(4) != 0) return type;
    if (recipe.reach == Reach::Pointer) {
      apply({"{}*", "{}[]"});
    } else {
      apply({"{}*", "{}[]", "List<{}>", "delegate*<{}, void>"});
    }
    return type;
  }

  std::string among(const std::string& field) {
    const auto fillers = [&] {
      std::string fields;
      for (std::size_t count = below(3); count > 0; --count) fields += fmt::format("{} f{}; ", number(), fillers_++);
      return fields;
    };
    const std::string first = fillers();
    return fmt::format("{{ {}{} {}}}\n", first, field, fillers());
  }

  RandomEdit bury(const Recipe& recipe) {
    std::string source = recipe.attributes +
                         "struct Pair<T> { T first, second; } [InlineArray(3)] struct Three<T> { T first; }\n" +
                         recipe.declarations + '\n';
    std::string field = recipe.reach == Reach::Field ? recipe.text : wrap(recipe) + " x;";
    std::string head = "[StructLayout(LayoutKind.Sequential, CharSet = CharSet." + recipe.charSet + ")] unsafe ";
    const std::size_t levels = below(3);
    for (std::size_t level = 0; level < levels; ++level) {
      const bool isGeneric = below(3) == 0;
      source += fmt::format("{}struct Level{}{} {}", head, level, isGeneric ? "<T>" : "", among(field));
      field = fmt::format("Level{}{} x;", level, isGeneric ? "<int>" : "");
      head = "[StructLayout(LayoutKind.Sequential)] unsafe ";
    }
    const bool mayBeClass = levels > 0 || recipe.reach != Reach::Field;
    const std::size_t shape = mayBeClass ? below(4) : 0;
    if (shape == 3) {
      source += head + "class Base " + among(field);
      source += head + "class Root : Base " + among("");
    } else {
      source += head + (shape == 2 ? "class Root " : "struct Root ") + among(field);
    }
    return {.kind = std::string(recipe.kind),
            .before = sideOf(source, false),
            .after = sideOf(source, true),
            .pinsOnlyRoot = below(2) == 0 || recipe.needsOnlyRoot,
            .target = !recipe.target.empty()
                          ? recipe.target
                          : pick<std::string>({"win-x86", "win-x64", "linux-x64", "linux-arm", "osx-arm64"}),
            .runtime = pick<std::string>({"net8.0", "net10.0"})};
  }

  std::mt19937 random_;
  int fillers_ = 0;
};

}  // namespace

RandomEdit makeBreakingEdit(std::uint32_t seed) {
  return Generator(seed).breaking();
}

RandomEdit makeHarmlessEdit(std::uint32_t seed) {
  return Generator(seed).harmless();
}

}  // namespace clrlayout::test
