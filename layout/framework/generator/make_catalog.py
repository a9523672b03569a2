"""Regenerates catalog.txt from the real runtimes. Run it as `./dev catalog`."""

import sys
from pathlib import Path

import runtimes
from aot_types import derive_native_aot
from catalog import Catalog
from derive import derive_core, derive_framework, derive_mono
from dumps import DESKTOPS, DOT_NET, MUSL, NATIVE_AOT, PHONES, RUNTIMES, Dump, Platform, read_dump, targets_of
from phones import derive_phone

NET48_PACKAGE = ("microsoft.netframework.referenceassemblies.net48", "1.0.3")
# What an SDK-style project references without being told, and other parts in wide use.
NET48_ASSEMBLIES = """mscorlib System System.Core System.Data System.Drawing System.IO.Compression.FileSystem
    System.Numerics System.Runtime.Serialization System.Xml System.Xml.Linq System.ComponentModel.DataAnnotations
    System.IO.Compression System.Net.Http System.Transactions System.Configuration""".split()


def net48_assemblies() -> list[Path]:
    folder = runtimes.cached_package(*NET48_PACKAGE) / "build/.NETFramework/v4.8"
    return [folder / f"{assembly}.dll" for assembly in NET48_ASSEMBLIES]


def dump_platforms(program: Path) -> dict[Platform, Dump]:
    def dump_pack(pack: runtimes.Platform, with_members: bool) -> Dump:
        return read_dump(program, sorted(runtimes.framework_folder(pack).glob("*.dll")), with_members)

    packs = {(pack.runtime.removeprefix("net").removesuffix(".0"), pack.rid): pack for pack in runtimes.platforms()}
    wanted = [(runtime, target) for runtime in DOT_NET for target in DESKTOPS]
    real = {key: dump_pack(packs[key], with_members=key[1] == "win-x64") for key in wanted if key in packs}
    dumps = {key: real.get(key) or derive_core(real, *key) for key in wanted}
    for runtime in DOT_NET:
        # Where musl has a pack, its types are those of glibc's.
        dumps |= {(runtime, target): dumps[runtime, target.replace("-musl", "")] for target in MUSL}
        if "browser-wasm" in targets_of(runtime):
            dumps[runtime, "browser-wasm"] = dump_pack(packs[runtime, "browser-wasm"], with_members=False)
            known = {target: dump for (other, target), dump in dumps.items() if other == runtime}
            for target in PHONES:
                dumps[runtime, target] = derive_phone(target, known, runtimes.ships_mono(f"net{runtime}.0", target))
    for runtime in NATIVE_AOT:
        version = runtime.removeprefix("aot")
        own = {
            rid: dump_pack(packs[f"nativeaot{version}", rid], with_members=False) for rid in ("linux-x64", "win-x64")
        }
        coreclr = {target: dumps[version, target] for target in targets_of(runtime)}
        dumps |= {(runtime, target): derive_native_aot(target, own, coreclr) for target in coreclr}

    framework = derive_framework(read_dump(program, net48_assemblies(), with_members=True))
    dumps |= {("48", target): framework for target in targets_of("48")}
    mono = dump_pack(packs["mono", "linux-x64"], with_members=True)
    for target in targets_of("mono"):
        system = {"win": "win", "osx": "osx", "ios": "osx"}.get(target.partition("-")[0], "linux")
        dumps["mono", target] = derive_mono(mono, real["6", f"{system}-x64"], real["6", "linux-x64"])
    return dumps


def main(program: Path) -> None:
    dumps = dump_platforms(program)
    catalog = Catalog()
    for runtime in RUNTIMES:
        catalog.add_runtime(runtime, {target: dumps[runtime, target] for target in targets_of(runtime)})
    path = Path(__file__).resolve().parents[1] / "catalog.txt"
    size = path.write_bytes(catalog.text().encode())
    print(f"{path}: {size:,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
