// The bits are moved as a `uint`, or as a `ulong` if they or their storage need that. For `int level : 5` at bit 3:
//
//     get => unchecked((int)(((_bits0 >> 3) & 0x1Fu) << 27) >> 27);
//     set => _bits0 = unchecked((_bits0 & ~0xF8u) | (((uint)value & 0x1Fu) << 3));
//
// As in C, a value that is too wide loses its upper bits, even in a project that checks for overflow.

#include "layout/native/export/cs/write/bit_accessors.h"

#include <fmt/format.h>

namespace clrlayout::native::cs {
namespace {

class Accessors {
 public:
  Accessors(const MemberPlan& bitField, const std::string& type, const std::map<int, StorageField>& storage,
            FileContext& file)
      : member_(bitField), type_(type), storage_(storage), file_(file), width_(bitField.fields.front()->bitWidth) {
    const auto isNarrow = [&](const BitSlice& slice) {
      const std::string_view number = storage.at(slice.storage).number;
      return number == "byte" || number == "ushort" || number == "uint";
    };
    isWide_ = width_ > 32 || !std::ranges::all_of(bitField.slices, isNarrow);
    work_ = isWide_ ? "ulong" : "uint";
  }

  Lines run() {
    Lines lines{fmt::format("{}get => {};", file_.plan.level().dotNet > 0 ? "readonly " : "", getter())};
    Lines stores;
    int done = 0;
    for (const BitSlice& slice : member_.slices) {
      stores.push_back(store(slice, done));
      done += slice.width;
    }
    if (stores.size() == 1) {
      lines.push_back("set => " + stores.front());
    } else {
      appendBlock(lines, "set", std::move(stores));
    }
    return lines;
  }

 private:
  std::string mask(int width, int shift = 0) const {
    return fmt::format("0x{:X}{}", (UINT64_MAX >> (64 - width)) << shift, isWide_ ? "ul" : "u");
  }

  static std::string shifted(const std::string& value, std::string_view direction, int count) {
    return count == 0 ? value : fmt::format("({} {} {})", value, direction, count);
  }

  static std::string cast(std::string_view to, std::string_view from, const std::string& value) {
    return to == from ? value : fmt::format("({}){}", to, value);
  }

  static std::string unchecked(const std::string& value, bool isInBrackets) {
    return isInBrackets ? "unchecked" + value : fmt::format("unchecked({})", value);
  }

  std::string load(const BitSlice& slice) const {
    const StorageField& field = storage_.at(slice.storage);
    return cast(work_, field.number, field.name + (field.number == "CULong" ? ".Value" : ""));
  }

  std::string getter() const {
    std::vector<std::string> parts;
    int done = 0;
    for (const BitSlice& slice : member_.slices) {
      parts.push_back(
          shifted(fmt::format("({} & {})", shifted(load(slice), ">>", slice.shift), mask(slice.width)), "<<", done));
      done += slice.width;
    }
    const std::string bits = parts.size() == 1 ? parts.front() : fmt::format("({})", fmt::join(parts, " | "));
    if (type_ == "bool") return bits + " != 0";
    if (!member_.isSigned)
      return type_ == work_ ? bits.substr(1, bits.size() - 2) : unchecked(cast(type_, work_, bits), false);
    const std::string_view signedWork = isWide_ ? "long" : "int";
    const int spare = (isWide_ ? 64 : 32) - width_;
    const std::string extended = shifted(cast(signedWork, work_, shifted(bits, "<<", spare)), ">>", spare);
    return unchecked(cast(type_, signedWork, extended), type_ == signedWork && spare > 0);
  }

  std::string store(const BitSlice& slice, int done) {
    const StorageField& field = storage_.at(slice.storage);
    const std::string given =
        type_ == "bool"
            ? fmt::format("(value ? {} : 0)", mask(slice.width, slice.shift))
            : shifted(fmt::format("({} & {})", shifted(cast(work_, type_, "value"), ">>", done), mask(slice.width)),
                      "<<", slice.shift);
    const std::string merged = fmt::format("(({} & ~{}) | {})", load(slice), mask(slice.width, slice.shift), given);
    const std::string whole = field.number == "CULong" ? fmt::format("new {}(({}){})", file_.framework("CULong"),
                                                                     file_.framework("nuint"), merged)
                                                       : cast(file_.framework(field.number), work_, merged);
    return fmt::format("{} = {};", field.name, unchecked(whole, field.number == work_));
  }

  const MemberPlan& member_;
  const std::string& type_;
  const std::map<int, StorageField>& storage_;
  FileContext& file_;
  int width_;
  bool isWide_ = false;
  std::string_view work_;
};

}  // namespace

Lines accessorsOf(const MemberPlan& bitField, const std::string& type, const std::map<int, StorageField>& storage,
                  FileContext& file) {
  return Accessors(bitField, type, storage, file).run();
}

}  // namespace clrlayout::native::cs
