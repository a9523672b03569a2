"""What to measure of the systems of browsers and phones."""

from dataclasses import replace
from pathlib import Path

from system import STANDARD_C, Configuration, System, plain_headers
from unix_systems import C, CPP, LINUX, LINUX_FEATURES, POSIX, SHORT_WCHAR, USUAL, macos

# layout/native/system/abi.cpp says which runtime is built with which.
EMSCRIPTEN_VERSIONS = ["3.1.8", "3.1.34", "3.1.38", "3.1.56", "6.0.3"]
EMSCRIPTEN = """byteswap.h emscripten.h emscripten/emscripten.h emscripten/html5.h emscripten/version.h endian.h
    features.h malloc.h""".split()

ANDROID = """android/api-level.h android/dlext.h asm/ioctl.h asm/types.h linux/input.h linux/ioctl.h linux/limits.h
    linux/types.h linux/usbdevice_fs.h linux/videodev2.h sys/system_properties.h""".split()
# The NDK has these beside bionic's.
ANDROID_UNSEEN = """aaudio/AAudio.h android/asset_manager.h android/bitmap.h android/hardware_buffer.h android/input.h
    android/log.h android/looper.h android/native_window.h android/ndk-version.h android/sensor.h jni.h""".split()
# Bionic shows all of POSIX whatever standard is asked for.
BIONIC_FEATURES = [
    ("defined __cplusplus", CPP),
    ("defined _GNU_SOURCE", C + ["-D_GNU_SOURCE"]),
    ("defined _BSD_SOURCE", C + ["-D_BSD_SOURCE"]),
    ("1", C),
]
# At the latest level the headers declare every function that a P/Invoke can find on a device.
ANDROID_LEVEL = 35

# The iOS SDK has none of these.
NOT_ON_IOS = """libproc.h net/bpf.h net/if_arp.h net/route.h netinet/if_ether.h sys/kern_control.h sys/proc_info.h
    sys/random.h IOKit/IOKitLib.h OpenGL/gl.h"""
# Here the SDK of macOS has values and structs that the iOS SDK does not, whatever the target.
OTHER_ON_IOS = "mach/mach.h malloc/malloc.h"


def emscripten(root: Path) -> System:
    """`root` has a copy of Emscripten's cache/sysroot for each version, named after it."""
    configurations = [
        Configuration(f"emscripten-{version}", features, ["--target=wasm32-unknown-emscripten", *asked],
                      [root / version / "include/compat", root / version / "include"])
        for version in EMSCRIPTEN_VERSIONS
        for features, asked in LINUX_FEATURES
    ]
    headers = plain_headers(STANDARD_C + POSIX + USUAL + EMSCRIPTEN, configurations[-1].folders)
    origin = f"Emscripten {', '.join(EMSCRIPTEN_VERSIONS)}"
    return System("emscripten", origin, configurations, headers, [SHORT_WCHAR], headers)


def android(root: Path) -> System:
    """`root` is bionic's source at the tag ndk-r28."""
    plain: list[tuple[str, list[str]]] = [("1", [])]
    configurations = [
        Configuration(abi, f"({width}) && ({features})", [f"--target={triple}{ANDROID_LEVEL}", *asked, *wide],
                      [root / "libc/include", root / f"libc/kernel/uapi/asm-{processor}", root / "libc/kernel/uapi",
                       root / "libc/kernel/android/uapi"])
        for abi, triple, processor, widths in [
            ("android-arm64", "aarch64-linux-android", "arm64", plain),
            ("android-x64", "x86_64-linux-android", "x86", plain),
            ("android-arm", "armv7a-linux-androideabi", "arm",
             [("_FILE_OFFSET_BITS == 64", ["-D_FILE_OFFSET_BITS=64"]), *plain]),
        ]
        for width, wide in widths
        for features, asked in BIONIC_FEATURES
    ]
    folders = configurations[0].folders
    own = plain_headers(STANDARD_C + POSIX + USUAL + LINUX, folders)
    other_processors = (path.relative_to(folders[2]).as_posix() for path in folders[2].glob("asm-*/asm/*.h"))
    return System(
        "android",
        f"bionic of the NDK r28, for API level {ANDROID_LEVEL}",
        configurations,
        own + plain_headers(ANDROID, folders),
        [SHORT_WCHAR],
        own,
        empty_macros=r"__(BIONIC_AVAILABILITY|(INTRODUCED|DEPRECATED|REMOVED)_IN\w*)\(",
        extra_headers=frozenset(ANDROID_UNSEEN),
        absent_headers=frozenset(other_processors),
    )


def ios(root: Path) -> System:
    """Apple builds both SDKs from one source, whose headers go by the target. `root` is as for macOS."""
    desktop = macos(root)
    left_out = f"{NOT_ON_IOS} {OTHER_ON_IOS}".split()
    return replace(
        desktop,
        name="ios",
        origin="what the macOS 15.5 SDK shares with that of iOS, for iOS 12.2, as zig ships those headers",
        configurations=[
            replace(each, abi="ios-arm64", arguments=["--target=arm64-apple-ios12.2", *each.arguments[1:]])
            for each in desktop.configurations if each.abi == "osx-arm64"
        ],
        headers=[header for header in desktop.headers if header.name not in left_out],
        together=[header for header in desktop.together if header.name not in left_out],
        absent_headers=frozenset(NOT_ON_IOS.split()),
    )
