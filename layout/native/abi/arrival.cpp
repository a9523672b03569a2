#include "layout/native/abi/arrival.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "layout/native/abi/planners.h"

namespace clrlayout::native::abi {
namespace {

/// Tells whether each byte that both sides have is in one place.
bool lieTogether(std::span<const Piece> sent, std::span<const Piece> received) {
  for (const Piece& a : sent) {
    for (const Piece& b : received) {
      const bool overlap = a.offset < b.offset + b.size && b.offset < a.offset + a.size;
      if (overlap && (a.bank != b.bank || a.position - a.offset != b.position - b.offset)) return false;
    }
  }
  return !sent.empty();
}

/// Gives the end of the last byte that is not padding.
Bytes endOfData(const Value& value) {
  Bytes end = 0;
  for (const Leaf& leaf : value.leaves) {
    if (!leaf.isFiller) end = std::max(end, leaf.offset + leaf.size);
  }
  return end == 0 ? value.size : end;
}

std::string registerOn(Target target, Bank bank, std::size_t index) {
  constexpr std::array kSystemV{"rdi", "rsi", "rdx", "rcx", "r8", "r9"};
  constexpr std::array kWindowsX64{"rcx", "rdx", "r8", "r9"};
  const bool isResult = bank == Bank::IntegerResults;
  switch (infoOf(target).architecture) {
    case Architecture::X86: return index == 1 ? "edx" : isResult ? "eax" : "ecx";
    case Architecture::Arm: return fmt::format("r{}", index);
    case Architecture::Arm64: return fmt::format("x{}", index);
    case Architecture::Wasm:
    case Architecture::X64: break;
  }
  if (isResult) return index == 0 ? "rax" : "rdx";
  return target == Target::WinX64 ? kWindowsX64.at(index) : kSystemV.at(index);
}

std::string wasmPlaceOf(std::string_view type, Bytes position) {
  if (position == kWasmResult) return fmt::format("{} result", type);
  return fmt::format("{} argument {}", type, position / kWasmArgumentSize + 1);
}

std::string placeOf(const Piece& piece, Target target) {
  const TargetInfo& info = infoOf(target);
  switch (piece.bank) {
    case Bank::Stack: return fmt::format("stack+{}", piece.position);
    case Bank::X87: return "st0";
    case Bank::ResultAddress: return "x8";
    case Bank::IntegerArguments:
    case Bank::IntegerResults:
      return registerOn(target, piece.bank, static_cast<std::size_t>(piece.position / info.pointerSize));
    case Bank::I32: return wasmPlaceOf("i32", piece.position);
    case Bank::I64: return wasmPlaceOf("i64", piece.position);
    case Bank::F32: return wasmPlaceOf("f32", piece.position);
    case Bank::F64: return wasmPlaceOf("f64", piece.position);
    case Bank::Floats: break;
  }
  if (info.architecture == Architecture::Arm)
    return fmt::format("{}{}", piece.size == 4 ? 's' : 'd', piece.position / piece.size);
  return fmt::format("{}{}", info.architecture == Architecture::Arm64 ? "v" : "xmm",
                     piece.position / kFloatRegisterSize);
}

}  // namespace

Arrival arrivalOf(Travel sent, Travel received) {
  const Placement& from = sent.placement;
  const Placement& to = received.placement;
  if (received.value.isVoid()) return from.isIndirect ? Arrival::Elsewhere : Arrival::Whole;
  if (from.isIndirect != to.isIndirect) return from.pieces == to.pieces ? Arrival::AsAddress : Arrival::Elsewhere;
  if (!lieTogether(from.pieces, to.pieces) && !(from.duplicate && lieTogether({&*from.duplicate, 1}, to.pieces)))
    return Arrival::Elsewhere;
  if (from.pieces.front().bank == Bank::X87 && sent.value.size != received.value.size) return Arrival::Extended;
  const Bytes needed = endOfData(received.value);
  if (needed <= sent.value.size) return Arrival::Whole;
  return from.isExtended && needed <= 4 ? Arrival::Extended : Arrival::Short;
}

std::string describe(const Placement& placement, Target target) {
  std::string places = placement.isIndirect ? "memory at the address in " : "";
  for (const Piece& piece : placement.pieces) {
    if (&piece != &placement.pieces.front()) places += &piece == &placement.pieces.back() ? " and " : ", ";
    places += placeOf(piece, target);
  }
  return places.empty() ? "nowhere" : places;
}

std::string_view describe(Doubt doubt) {
  switch (doubt) {
    case Doubt::UnknownLayout: return "the layout of a struct that it passes by value is not known";
    case Doubt::RareNumber: return "it passes a vector or a rare kind of number, whose registers are not modelled";
    case Doubt::EmptyStruct: return "compilers differ on how an empty struct travels";
    case Doubt::RareStruct: return "compilers differ on how one of its structs travels";
    case Doubt::RuntimeRule: return "it is not known where this runtime puts one of its structs";
    case Doubt::ManyArguments: return "some versions of this runtime cannot pass so many arguments";
    case Doubt::Convention: return "its calling convention is not known, or not modelled";
    case Doubt::None: break;
  }
  return {};
}

}  // namespace clrlayout::native::abi
