"""Where a declaration that copies its C function faithfully is wrong all the same. Real calls showed each of these."""

from collections.abc import Iterator

from .pairs import Pair, Record, Scalar, within
from .spellings import Kind

_REGISTER_SIZES = (1, 2, 4, 8)


def _size_and_alignment_on_x86(value: Scalar | Record) -> tuple[int, int]:
    if isinstance(value, Scalar):
        return value.c.size_on("win-x86"), value.c.size_on("win-x86")
    end, alignment = 0, 1
    for member in value.fields:
        size, needed = _size_and_alignment_on_x86(member.value)
        needed = min(needed, value.c_pack or needed)
        start = 0 if value.live_member else end + -end % needed
        end, alignment = max(end, start + size * (member.length or 1)), max(alignment, needed)
    return end + -end % alignment, alignment


def _has_odd_member(record: Record) -> bool:
    members = [member for part in within(record) if isinstance(part, Record) for member in part.fields]
    return any(_size_and_alignment_on_x86(m.value)[0] * (m.length or 1) not in _REGISTER_SIZES for m in members)


def traps_of(pair: Pair) -> Iterator[tuple[str, str]]:
    """The target and the name of each trap."""
    # On 32-bit Arm a variadic function has no values in floating-point registers, not even its named ones.
    parts = [part for parameter in pair.signature.values() if not parameter.holder for part in within(parameter.value)]
    if pair.signature.first_variadic and any(isinstance(part, Scalar) and part.c.kind is Kind.REAL for part in parts):
        yield "linux-arm", "variadic_named_real"
    # C returns `struct { char a[3], b; }` in memory for the sake of its array, and .NET looks only at the whole size.
    for record in (signature.result.value for signature in pair.signatures() if signature.result):
        if isinstance(record, Record) and _size_and_alignment_on_x86(record)[0] in _REGISTER_SIZES:
            if _has_odd_member(record):
                yield "win-x86", "odd_member_in_result"
