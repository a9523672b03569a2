"""Makes layout/platform/evidence.inc, the table behind `clrlayout targets`, from the recordings.

    python3 tests/oracle/evidence.py

It has a row for each platform that `exists` in layout/platform/platform.cpp, and a unit test holds the two together.
"""

from typing import NamedTuple

import compare
import recording
import runtimes
from recording import Recording

TABLE = compare.ROOT / "layout/platform/evidence.inc"

_USUAL = ("win-x86", "win-x64", "win-arm64", "linux-x64", "linux-arm", "linux-arm64", "osx-x64", "osx-arm64")
_MUSL = ("linux-musl-x64", "linux-musl-arm64")
_DEVICES = ("browser-wasm", "android-arm", "android-arm64", "android-x64", "ios-arm64")
# The targets of each runtime.
_PLATFORMS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("net6.0", "net7.0"), _USUAL + _MUSL),
    **dict.fromkeys(("net8.0", "net9.0", "net10.0", "net11.0"), _USUAL + _MUSL + _DEVICES),
    "net48": _USUAL[:3],
    "mono": (*_USUAL, "android-arm"),
    "nativeaot8.0": tuple(rid for rid in _USUAL + _MUSL if rid.endswith("64")),
    **dict.fromkeys(("nativeaot9.0", "nativeaot10.0", "nativeaot11.0"), _USUAL + _MUSL),
    "il2cpp": tuple(rid for rid in _USUAL + _DEVICES if rid != "linux-arm"),
}
_HOW = {"win": "under Wine", "linux-arm": "under qemu-user", "linux": "natively", "browser": "under Node"}
# For a target that cannot be measured: the measured ones that it is derived from.
_KIN = {
    "osx-x64": ["linux-x64"],
    "osx-arm64": ["linux-arm64"],
    "win-arm64": ["linux-arm64", "win-x64"],
    "linux-arm": ["win-x86"],
    "linux-musl-x64": ["linux-x64"],
    "linux-musl-arm64": ["linux-arm64"],
    "android-arm": ["win-x86"],
    "android-arm64": ["linux-arm64"],
    "android-x64": ["linux-x64"],
    "ios-arm64": ["linux-arm64"],
}
_MONO_KIN = _KIN | {
    "win-x86": ["linux-arm"],
    "win-x64": ["linux-x64"],
    "win-arm64": ["linux-arm64"],
    "android-arm": ["linux-arm"],
}


class Row(NamedTuple):
    version: str
    measured_types: int
    basis: str
    emitted_types: int = 0


# The version and the number of types of each platform that has a recording, by runtime and target.
Measured = dict[tuple[str, str], tuple[str, int]]


def _version(runtime: str, rid: str) -> str:
    known = {platform.rid: platform.version for platform in runtimes.platforms() if platform.runtime == runtime}
    return known.get(rid, known["linux-x64"])


def _net_framework(measured: Measured) -> Row:
    kin = [name for name in compare.STAND_INS if (name, "win-x64") in measured]
    versions = " and ".join(name.removeprefix("netcoreapp") for name in kin)
    return Row("4.8", 0, f".NET Core {versions} on Windows, and documented differences")


def _from_kin(runtime: str, rid: str, measured: Measured) -> Row:
    if runtimes.ships_mono(runtime, rid):
        # Classic Mono shows what the same code does with the phone's processor.
        return Row(_version(runtime, rid), 0, f"browser-wasm {runtime} and {_MONO_KIN[rid][0]} mono")
    sources = [f"{kin} {runtime}" for kin in (_MONO_KIN if runtime == "mono" else _KIN)[rid]]
    if rid.endswith("-arm"):
        on_arm = [other for other, target in measured if target == "linux-arm" and other.startswith("net")]
        sources += [f"linux-arm {other}" for other in on_arm[-1:] if runtime != "mono"]
    return Row(_version(runtime, rid), 0, " and ".join(sources))


def _row(runtime: str, rid: str, measured: Measured) -> Row:
    if (runtime, rid) in measured:
        version, count = measured[runtime, rid]
        if runtimes.Platform(runtime, rid, version).is_only_compiled:
            return Row(version, 0, f"what its compiler emits for {count:,} types", count)
        return Row(version, count, next(how for prefix, how in _HOW.items() if rid.startswith(prefix)))
    if runtime == "net48":
        return _net_framework(measured)
    if runtime == "il2cpp":
        return Row("2021.3 to 2023.1", 0, "its C++ for public projects")
    return _from_kin(runtime, rid, measured)


def table(recordings: list[Recording]) -> str:
    measured = {
        (each.runtime.partition("+")[0], rid): (version, each.count)
        for each in recordings
        for rid, version in each.versions.items()
    }
    lines = ["// Made from tests/conformance/recordings by `./dev oracle record`."]
    for runtime, rids in _PLATFORMS.items():
        for rid in rids:
            version, count, basis, emitted = _row(runtime, rid, measured)
            lines.append(f'{{"{runtime}", "{rid}", {{"{version}", {count}, "{basis}", {emitted}}}}},')
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    TABLE.write_text(table(recording.load_all()))
