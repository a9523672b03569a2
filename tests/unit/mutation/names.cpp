#include "tests/unit/mutation/names.h"

#include <array>
#include <cctype>

#include "layout/support/text.h"

namespace clrlayout::mutation {

std::string respell(std::string_view name, Spelling spelling) {
  std::string text = spelling == Spelling::Underscore ? "_" : spelling == Spelling::Member ? "m_" : "";
  bool startsWord = spelling == Spelling::Pascal;
  bool isFirst = true;
  for (const char letter : name) {
    startsWord |= !isFirst && (letter == '_' || std::isupper(letter) != 0);
    if (letter == '_') continue;
    if (startsWord && spelling == Spelling::Snake) text += '_';
    text += static_cast<char>(startsWord && spelling != Spelling::Snake ? std::toupper(letter) : std::tolower(letter));
    startsWord = isFirst = false;
  }
  return text;
}

std::string Names::forData() {
  static const std::vector<std::string_view> names = split(
      "padding_left padding_top padding_bottom reserved_seats reserved_bytes_used unused_count opaque_id pad_index "
      "keypad spare_tires dummy_load filler_word is_reserved cell_padding alignment overflow low_water high_water "
      "flow slow_path highlight lo_freq hi_freq count max_count min_count item_count size max_size id user_id x y z "
      "max_x min_x x1 x2 y1 y2 item item1 item2 param1 param2 param11 min max origin extent width height flags "
      "old_flags length silence data user_data value kind state next",
      " ");
  return unusedOf(names);
}

std::string Names::unrelated() {
  static const std::vector<std::string_view> names = split(
      "padding_right reserved_rooms unused_slots opaque_ratio pad_button low_tide high_score underflow tally amount "
      "handle cookie mode level weight speed angle first second third alpha beta gamma slot1 slot2 owner",
      " ");
  return unusedOf(names);
}

std::string Names::forFiller() {
  static const std::vector<std::string_view> names = split("reserved _reserved _pad pad padding unused _unused", " ");
  return unusedOf(names);
}

bool Names::claim(std::string_view name) {
  std::string plain = toLower(name);
  std::erase(plain, '_');
  return used_.insert(std::move(plain)).second;
}

std::string Names::unusedOf(std::span<const std::string_view> names) {
  constexpr int kTriesWithoutNumber = 2;
  for (int tries = 0;; ++tries) {
    std::string name(random_.pick(names));
    if (tries >= kTriesWithoutNumber) name += std::to_string(tries - kTriesWithoutNumber);
    if (claim(name)) return name;
  }
}

std::string_view nameForAddedField(Random& random, std::size_t ordinal) {
  constexpr std::array<std::array<std::string_view, 4>, 2> kNames{{
      {"paddingColor", "reservedUntil", "extra", "lowBattery"},
      {"unusedCredit", "opaquePixels", "revision", "highBeam"},
  }};
  return random.pick(kNames.at(ordinal));
}

}  // namespace clrlayout::mutation
