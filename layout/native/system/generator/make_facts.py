"""Regenerates the facts about system headers from the real ones, and verifies them. Run `./dev system-facts`."""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from device_systems import android, emscripten, ios
from facts_file import facts_text
from measuring import measure
from system import System
from unix_systems import linux, macos
from verifying import verify
from windows_system import windows

ZIG_SYSTEMS = {"linux": linux, "macos": macos, "ios": ios, "windows": windows}
SYSTEMS = {**ZIG_SYSTEMS, "android": android, "emscripten": emscripten}


def regenerate(system: System, programs: Path) -> list[str]:
    """Writes the system's file, and gives the differences between the headers made from it and the real ones."""
    probe = programs / "system_probe"
    path = Path(__file__).resolve().parents[1] / "facts" / f"{system.name}.txt"
    with ThreadPoolExecutor(os.cpu_count()) as pool, tempfile.TemporaryDirectory() as made:
        measurements = list(pool.map(lambda each: measure(probe, system, each), system.configurations))
        print(f"{path}: {path.write_bytes(facts_text(system, measurements).encode()):,} bytes")
        for abi in {configuration.abi for configuration in system.configurations}:
            subprocess.run([programs / "system_headers_write", path, abi, Path(made, abi)], check=True)
        found = pool.map(lambda each, measured: verify(probe, system, each, measured, Path(made, each.abi)),
                         system.configurations, measurements)
        return [difference for differences in found for difference in differences]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of system_probe and system_headers_write")
    parser.add_argument("folder", type=Path, help="zig's lib folder, or what device_systems.py asks for")
    parser.add_argument("--system", action="append", choices=SYSTEMS, help="regenerate this one, and not zig's")
    options = parser.parse_args()
    folder = options.folder.resolve()
    systems = [SYSTEMS[name](folder / "libc/include" if name in ZIG_SYSTEMS else folder)
               for name in options.system or ZIG_SYSTEMS]
    for needed in {each for system in systems for one in system.configurations for each in one.folders}:
        if not needed.is_dir():
            parser.error(f"{needed} is no folder")
    differences = [each for system in systems for each in regenerate(system, options.programs)]
    print("\n".join(differences) or "The facts agree with the real headers.")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
