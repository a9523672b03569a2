"""Chooses the values that cross, and what must arrive.

They are meant to expose a fault, and to be fair. The first round has the top bit set, and the second is positive and
false. C may send any value of its type, but C# sends only what both types can hold. Bits above a sender's width are
poison, which a compiler may leave in a register.
"""

import random
import struct
from dataclasses import dataclass

from .spellings import C_WIDE_BOOL, Kind, Spelling

ROUNDS = 2
_POISON = 0x5AC3_96E1_7B2D_A500


@dataclass(frozen=True)
class Slot:
    """One value on its way. That of a text has no types: its receiver compares it, and reports 1."""

    place: str
    c: Spelling | None = None
    cs: Spelling | None = None
    is_from_c: bool = False


def _wrap(number: int, size: int, is_signed: bool) -> int:
    bits = number % (1 << 8 * size)
    return bits - (1 << 8 * size) if is_signed and bits >> (8 * size - 1) else bits


def _number(c: Spelling, cs: Spelling, is_from_c: bool, target: str, is_first: bool, chance: random.Random) -> int:
    if c.kind is Kind.TRUTH:
        return int(is_first)
    if c.kind is Kind.CHARACTER:
        return chance.randrange(0x41, 0x5B) + (0x350 if c.size_on(target) > 1 else 0)
    if Kind.REAL in (c.kind, cs.kind):
        return chance.randrange(1, 1 << 20)
    size = c.size_on(target)
    if not is_from_c and c.kind is not Kind.ADDRESS:
        size = min(size, cs.size_on(target))
        # C may rely on the caller to extend a small integer, so an `sbyte` of -1 is no way to send a `uint8_t` of 255.
        is_first &= size >= 4 or c.is_signed == cs.is_signed
    return _wrap((2 if is_first else 1) << (8 * size - 2) | chance.getrandbits(8 * size - 2), size, c.is_signed)


def _pack(number: float, spelling: Spelling) -> bytes:
    return struct.pack("<d", number) if spelling.kind is Kind.REAL else struct.pack("<Q", int(number) % (1 << 64))


def _entry(slot: Slot, target: str, is_first: bool, chance: random.Random) -> bytes:
    if slot.c is None or slot.cs is None:
        return struct.pack("<qq", 1, 1)
    sender, receiver = (slot.c, slot.cs) if slot.is_from_c else (slot.cs, slot.c)
    sent = expected = _number(slot.c, slot.cs, slot.is_from_c, target, is_first, chance)
    if sender.kind is receiver.kind is Kind.REAL:
        return _pack(-sent / 8, sender) + _pack(-sent / 8, receiver)
    if sender == C_WIDE_BOOL and receiver.kind is Kind.TRUTH:
        sent <<= 8  # Any number but 0 is true.
    size = sender.size_on(target)
    if size == receiver.size_on(target):
        expected = _wrap(expected, size, receiver.is_signed)
    if sender.kind not in (Kind.REAL, Kind.CHARACTER):
        sent = _wrap(sent, size, False) | _POISON >> 8 * size << 8 * size
    return _pack(sent, sender) + _pack(expected, receiver)


def table(slots_of_pairs: list[list[Slot]], target: str) -> bytes:
    """The file that Harness.cs reads."""
    parts = [struct.pack("<q", len(slots_of_pairs))]
    for index, slots in enumerate(slots_of_pairs):
        chance = random.Random(index)
        parts.append(struct.pack("<q", len(slots)))
        parts += [_entry(slot, target, turn == 0, chance) for turn in range(ROUNDS) for slot in slots]
    return b"".join(parts)
