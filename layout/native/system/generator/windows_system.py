"""What to measure of Windows. The headers are mingw-w64's, but the answers must be those of Microsoft's compiler."""

from pathlib import Path

from msvc_differences import NOT_IN_MSVC, NOT_IN_MSVC_RUNTIME, ONLY_RIGHT_IN_STDIO, OTHERWISE_IN_MSVC, OWN_INTRINSICS
from system import STANDARD_C, Configuration, Header, Omission, Switch, System, including, plain_headers

RUNTIME = """conio.h corecrt.h crtdbg.h crtdefs.h direct.h excpt.h fcntl.h io.h malloc.h memory.h process.h sal.h
    search.h share.h specstrings.h sys/stat.h sys/timeb.h sys/types.h sys/utime.h tchar.h vadefs.h""".split()
STAND_ALONE = "basetsd.h guiddef.h sdkddkver.h winapifamily.h".split()
# These are measured after a lean <windows.h>, and bring the rest of it with them where the user does not ask for that.
AFTER_WINDOWS = """winsock2.h ws2tcpip.h winsock.h objbase.h ole2.h unknwn.h rpc.h wtypes.h commdlg.h
    mmsystem.h psapi.h shellapi.h tlhelp32.h wincrypt.h winioctl.h""".split()
# Even a lean <windows.h> includes these, and they are not meant to be used without it.
WITHIN_WINDOWS = "minwindef.h winbase.h wincon.h windef.h wingdi.h winnls.h winnt.h winreg.h winuser.h winver.h".split()
# Microsoft's compiler has none of these. They are kept apart, for headers that were configured for a Unix.
MINGW_ONLY = "dirent.h getopt.h libgen.h strings.h sys/file.h sys/param.h sys/time.h unistd.h utime.h".split()
OTHER_MINGW_ONLY = """alloca.h dir.h ftw.h ieeefp.h mem.h pthread.h sched.h semaphore.h sys/cdefs.h sys/fcntl.h
    sys/unistd.h""".split()
# mingw-w64's own macros, and those with which it imitates Microsoft's keywords.
MINGW_PREFIXES = """__MINGW __mingw _MINGW MINGW_ __USE_MINGW __GNU __INTRINSIC_ __build __C89_ __CRT_ __MSABI __MSVCRT
    __LONG32 __STRINGIFY __UNUSED_PARAM WINPTHREAD WIN_PTHREADS __forceinline __int __ptr __unaligned __w64""".split()

LEAN = "#define WIN32_LEAN_AND_MEAN\n"
VERSIONS = ["0x0501", "0x0600", "0x0601", "0x0602", "0x0603"]
# Each of these adds fields to a struct of <wincrypt.h>.
CRYPTO_FIELDS = """CERT_CHAIN_FIND_BY_ISSUER_PARA_HAS_EXTRA CERT_CHAIN_PARA_HAS_EXTRA CERT_REVOCATION_PARA_HAS_EXTRA
    CMSG_ENVELOPED_ENCODE_INFO_HAS_CMS CMSG_SIGNED_ENCODE_INFO_HAS_CMS CMSG_SIGNER_ENCODE_INFO_HAS_CMS
    CRYPT_DECRYPT_MESSAGE_PARA_HAS_EXTRA CRYPT_OID_INFO_HAS_EXTRA CRYPT_SIGN_MESSAGE_PARA_HAS_CMS
    CRYPT_VERIFY_MESSAGE_PARA_HAS_EXTRA""".split()
# <sdkddkver.h> derives the other versions from _WIN32_WINNT, unless the user has defined them.
OWN_VERSION = "!defined _INC_SDKDDKVER && defined {0} && {0} < {1}"


def switches(runtime: str) -> list[Switch]:
    """`runtime` includes the headers of the C runtime."""
    lean = LEAN + including("windows.h")
    other_version = " && ".join(f"_WIN32_WINNT != {version}" for version in [*VERSIONS, "0x0A00"])
    older = "a declaration of Windows under this "
    return [
        Switch("defined UNICODE", ["-DUNICODE"], concerns=lambda name: name != "tchar.h"),
        Switch("defined _UNICODE", ["-D_UNICODE"], source=including("tchar.h"),
               concerns=lambda name: name == "tchar.h", brings="wchar.h"),
        Switch("defined _USE_32BIT_TIME_T", ["-D_USE_32BIT_TIME_T"], source=runtime, abis=("win-x86",)),
        *[Switch(f"defined {name}", [f"-D{name}"], source=lean) for name in ["NOGDI", "NOUSER", "NOMINMAX"]],
        *[Switch(f"_WIN32_WINNT == {version}", [f"-D_WIN32_WINNT={version}"]) for version in VERSIONS],
        Switch(f"defined _WIN32_WINNT && {other_version}", ["-D_WIN32_WINNT=0x0500"], older + "_WIN32_WINNT"),
        Switch(OWN_VERSION.format("WINVER", "(_WIN32_WINNT ? _WIN32_WINNT : 0x0A00)"), ["-DWINVER=0x0400"],
               older + "WINVER"),
        Switch(OWN_VERSION.format("NTDDI_VERSION", "0x0A000000") + " && NTDDI_VERSION >> 16 != _WIN32_WINNT",
               ["-D_WIN32_WINNT=0x0501", "-DNTDDI_VERSION=0x05010000"], older + "NTDDI_VERSION"),
        Switch("defined FD_SETSIZE && FD_SETSIZE != 64", ["-DFD_SETSIZE=1024"], "fd_set under this FD_SETSIZE",
               source=LEAN + including("winsock2.h")),
        Switch("1", [], "a declaration that Microsoft's headers and mingw-w64's disagree on", keys=OTHERWISE_IN_MSVC),
        Switch(OWN_VERSION.format("NTDDI_VERSION", "0x0A000010") + " && NTDDI_VERSION >= 0x0A000000",
               ["-DNTDDI_VERSION=0x0A000000"], older + "NTDDI_VERSION"),
        Switch("defined STGOPTIONS_VERSION && STGOPTIONS_VERSION != 2", ["-DSTGOPTIONS_VERSION=1"],
               "STGOPTIONS under this STGOPTIONS_VERSION", source=lean + including("objbase.h")),
        Switch("defined MCI_USE_OFFEXT", ["-DMCI_USE_OFFEXT"], source=lean + including("mmsystem.h")),
        *[Switch(f"defined {name}_FIELDS", [f"-D{name}_FIELDS"], source=lean + including("wincrypt.h"))
          for name in CRYPTO_FIELDS],
    ]


def headers(folders: list[Path]) -> list[Header]:
    windows = including("windows.h")
    return [
        *plain_headers(STANDARD_C + RUNTIME + STAND_ALONE, folders),
        Header("winerror.h", including("vadefs.h", "winerror.h")),
        *[Header(f"mingw/{name}", including(name)) for name in MINGW_ONLY],
        Header("windows.h", LEAN + windows, "defined WIN32_LEAN_AND_MEAN"),
        Header("windows.h", "#define _WINSOCKAPI_\n" + windows, "defined _WINSOCKAPI_"),
        Header("windows.h", windows),
        *[Header(name, LEAN + including("windows.h", name), then="windows.h") for name in AFTER_WINDOWS],
        *[Header(name, "", then="windows.h") for name in WITHIN_WINDOWS],
    ]


def windows(root: Path) -> System:
    here = Path(__file__).parent
    folders = [root / "any-windows-any"]
    # mingw-w64's headers are written for GCC. The triple still chooses Microsoft's layout rules and its `long double`.
    mingw = here.parent / "include/mingw-w64"
    common = ["-isystem", str(mingw), "-imacros", str(mingw / "clrlayout_gcc_on.h")]
    # Each of Microsoft's headers brings the annotations.
    common += ["-include", "sal.h"]
    # Microsoft's <windows.h> does not include the compiler's intrinsics, so their include guards keep them out.
    common += ["--define-macro=__X86INTRIN_H", "--define-macro=__EMMINTRIN_H"]
    # This tells <uchar.h> that C++ has its own char16_t.
    cpp = ["-xc++", "--define-macro=__GXX_EXPERIMENTAL_CXX0X__"]
    configurations = [
        Configuration(abi, condition, [f"--target={processor}-pc-windows-msvc", *language, *common], folders)
        for abi, processor in [("win-x86", "i686"), ("win-x64", "x86_64"), ("win-arm64", "aarch64")]
        for condition, language in [("defined __cplusplus", cpp), ("1", ["-xc"])]
    ]
    runtime = plain_headers(STANDARD_C + RUNTIME, folders)
    return System(
        "windows",
        "mingw-w64 13 with the Universal C Runtime, for Windows 10, as zig ships those headers",
        configurations,
        headers(folders),
        switches("".join(header.source for header in runtime)),
        plain_headers([name for name in AFTER_WINDOWS if name != "winsock.h"], folders) + runtime,
        ignored_prefixes=MINGW_PREFIXES,
        empty_macros=r"DEFINE_ENUM_FLAG_OPERATORS\(",
        omissions=[
            Omission(NOT_IN_MSVC, MINGW_ONLY),
            Omission(NOT_IN_MSVC_RUNTIME, [*MINGW_ONLY, "windows.h", "sdkddkver.h", *AFTER_WINDOWS]),
            Omission(OWN_INTRINSICS, []),
            Omission(ONLY_RIGHT_IN_STDIO, ["stdio.h"]),
        ],
        absent_headers=frozenset(MINGW_ONLY + OTHER_MINGW_ONLY),
    )
