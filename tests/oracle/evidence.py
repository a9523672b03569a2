"""Makes layout/platform/evidence.inc, the table behind `clrlayout targets`, from the recordings."""

import compare
import runtimes
from recording import Recording

TABLE = compare.ROOT / "layout/platform/evidence.inc"

_RUNTIMES = ("net6.0", "net7.0", "net8.0", "net9.0", "net10.0", "net11.0", "net48", "mono")
_TARGETS = ("win-x86", "win-x64", "win-arm64", "linux-x64", "linux-arm", "linux-arm64", "osx-x64", "osx-arm64")
_HOW = {"win": "under Wine", "linux-arm": "under qemu-user", "linux": "natively"}
# For a target that cannot be measured: the measured ones that it is derived from.
_KIN = {
    "osx-x64": ["linux-x64"],
    "osx-arm64": ["linux-arm64"],
    "win-arm64": ["linux-arm64", "win-x64"],
    "linux-arm": ["win-x86"],
}
_MONO_KIN = _KIN | {"win-x86": ["linux-arm"], "win-x64": ["linux-x64"], "win-arm64": ["linux-arm64"]}


def _row(runtime: str, rid: str, recordings: dict[str, Recording]) -> tuple[str, int, str]:
    """The version, the number of types measured, and the basis."""
    if runtime == "net48":
        kin = [name for name in compare.STAND_INS if name in recordings]
        versions = " and ".join(name.removeprefix("netcoreapp") for name in kin)
        return "4.8", 0, f".NET Core {versions} on Windows, and documented differences"
    recording = recordings.get(runtime) or Recording(runtime, 0, 0, "")
    if rid in recording.versions:
        how = next(how for prefix, how in _HOW.items() if rid.startswith(prefix))
        return recording.versions[rid], recording.count, how

    known = {platform.rid: platform.version for platform in runtimes.platforms() if platform.runtime == runtime}
    sources = [f"{kin} {runtime}" for kin in (_MONO_KIN if runtime == "mono" else _KIN).get(rid, [])]
    if rid == "linux-arm":
        sources += [f"{rid} {other.runtime}" for other in recordings.values() if rid in other.versions][-1:]
    return known.get(rid, known["linux-x64"]), 0, " and ".join(sources)


def table(recordings: list[Recording]) -> str:
    by_runtime = {recording.runtime: recording for recording in recordings}
    lines = ["// Made from tests/conformance/recordings by `./dev oracle record`."]
    for runtime in _RUNTIMES:
        for rid in _TARGETS:
            if runtime != "net48" or rid.startswith("win-"):
                version, count, basis = _row(runtime, rid, by_runtime)
                lines.append(f'{{"{runtime}", "{rid}", {{"{version}", {count}, "{basis}"}}}},')
    return "\n".join(lines) + "\n"
