"""Derives NativeAOT's libraries for each target from its packs for x64, since most of the others cannot be had.

NativeAOT has a core library of its own, which shares most of its source with CoreCLR's. The others are the same.
"""

from derive import without_fields
from dumps import Dump


def derive_native_aot(target: str, native_aot: dict[str, Dump], coreclr: dict[str, Dump]) -> Dump:
    """`native_aot` has linux-x64 and win-x64, and `coreclr` every target, all of one version of .NET."""
    witness = "win-x64" if target.startswith("win-") else "linux-x64"

    def definition_of(identifier: str, on_witness: str) -> str | None:
        shared = coreclr[witness].definitions.get(identifier)
        here = coreclr[target].definitions.get(identifier)
        # NativeAOT declares the type pointer as a field of `object`, and the length as one of `Array`.
        if on_witness == shared or identifier in ("~Object", "~Array"):
            return here
        varies_by_system = len({pack.definitions.get(identifier) for pack in native_aot.values()}) > 1
        is_known = here == shared and not (varies_by_system and target.startswith("osx-"))
        return on_witness if is_known else without_fields(on_witness)

    own = native_aot[witness]
    found = {identifier: definition_of(identifier, each) for identifier, each in own.definitions.items()}
    definitions = coreclr[target].definitions | {key: each for key, each in found.items() if each is not None}
    return Dump(coreclr[target].declarations | own.declarations, definitions, coreclr[target].members)
