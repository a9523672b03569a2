"""The headers that an export is judged on: random ones, and real libraries from Debian's packages."""

import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from calls.real_calls import TRIPLES

from . import random_header

_TYPES_IN_A_HEADER = 250
_INCLUDE = Path("/usr/include")
_HERE = Path(__file__).resolve().parent
_SYSTEM_HEADERS = {
    "linux-x64": "/usr/include/x86_64-linux-gnu",
    "linux-arm": "/usr/arm-linux-gnueabihf/include",
    "linux-arm64": "/usr/aarch64-linux-gnu/include",
    **dict.fromkeys(("win-x86", "win-x64"), "/usr/share/mingw-w64/include"),
}
_LINUX = "linux-x64,linux-arm64,linux-arm"


@dataclass
class Subject:
    name: str
    main: Path  # What a C program includes.
    files: list[Path]  # Those whose types are exported.
    arguments: list[str] = field(default_factory=list)  # For Clang, on both sides.
    targets: str = "all"
    is_freestanding: bool = False
    texts: dict[str, str] = field(default_factory=dict)  # The C of each type, for the report.

    def clang_arguments(self, target: str) -> list[str]:
        """Gives Clang the target's real system headers, where clrlayout uses its own facts about them."""
        arguments = [f"--target={TRIPLES[target]}", "-nostdlibinc", *self.arguments]
        if self.is_freestanding:
            return [*arguments, "-ffreestanding"]
        if target.startswith("win-"):
            arguments += ["-fgnuc-version=12", "-msse2", "-include", str(_HERE / "windows_headers.h")]
        return arguments + [f"-idirafter{folder}" for folder in (_SYSTEM_HEADERS[target], _INCLUDE)]


def random_subjects(seed: int, count: int, folder: Path) -> list[Subject]:
    subjects = []
    for start in range(0, count, _TYPES_IN_A_HEADER):
        header = random_header.generate(f"{seed} {start}", min(_TYPES_IN_A_HEADER, count - start))
        path = folder / f"random{start}.h"
        path.write_text(header.text, encoding="utf-8")
        texts = {made.name: made.text for made in header.types}
        subjects.append(Subject(path.stem, path, [path], is_freestanding=True, texts=texts))
    return subjects


def _sdl(folder: Path) -> Subject:
    """SDL.h and all that it includes. Debian's SDL_config.h suits only this machine, so a copy gets a neutral one."""
    copy = shutil.copytree(_INCLUDE / "SDL2", folder / "SDL2", dirs_exist_ok=True)
    includes = "".join(f"#include <{name}.h>\n" for name in ("stdarg", "stddef", "stdint"))
    (copy / "SDL_config.h").write_text(includes + '#include "SDL_platform.h"\n')
    files = [copy / "SDL.h"]
    for file in files:
        included = dict.fromkeys(copy / name for name in re.findall(r'#include "(SDL_\w+\.h)"', file.read_text()))
        files += [other for other in included if other not in files]
    return Subject("SDL2", files[0], files, ["-DSDL_DISABLE_IMMINTRIN_H"])


def library(name: str, folder: Path) -> Subject:
    if name == "SDL2":
        return _sdl(folder)
    header = _INCLUDE / {"libusb": "libusb-1.0/libusb.h", "zlib": "zlib.h", "videodev2": "linux/videodev2.h"}[name]
    return Subject(name, header, [header], targets=_LINUX if name == "videodev2" else "all")


LIBRARIES = ("SDL2", "libusb", "zlib", "videodev2")
