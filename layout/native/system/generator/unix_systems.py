"""What to measure of glibc, musl and macOS. `root` is zig's lib/zig/libc/include."""

from pathlib import Path

from system import STANDARD_C, Configuration, Header, Switch, System, including, plain_headers

POSIX = """aio.h arpa/inet.h cpio.h dirent.h dlfcn.h fcntl.h fmtmsg.h fnmatch.h ftw.h glob.h grp.h iconv.h langinfo.h
    libgen.h monetary.h mqueue.h ndbm.h net/if.h netdb.h netinet/in.h netinet/tcp.h nl_types.h poll.h pthread.h pwd.h
    regex.h sched.h search.h semaphore.h spawn.h strings.h sys/ipc.h sys/mman.h sys/msg.h sys/resource.h sys/select.h
    sys/sem.h sys/shm.h sys/socket.h sys/stat.h sys/statvfs.h sys/time.h sys/times.h sys/types.h sys/uio.h sys/un.h
    sys/utsname.h sys/wait.h syslog.h tar.h termios.h ulimit.h unistd.h utime.h utmpx.h wordexp.h""".split()
USUAL = """alloca.h err.h execinfo.h getopt.h ifaddrs.h memory.h netinet/in_systm.h netinet/ip.h netinet/udp.h paths.h
    sys/cdefs.h sys/errno.h sys/fcntl.h sys/file.h sys/ioctl.h sys/mount.h sys/param.h sys/poll.h sys/queue.h
    sys/random.h sys/signal.h sys/timex.h sys/ucontext.h sys/unistd.h sysexits.h""".split()
LINUX = """byteswap.h elf.h endian.h features.h libintl.h link.h malloc.h mntent.h net/ethernet.h net/if_arp.h
    netinet/icmp6.h netinet/if_ether.h netinet/ip6.h netinet/ip_icmp.h netpacket/packet.h pty.h stdc-predef.h
    sys/epoll.h sys/eventfd.h sys/inotify.h sys/prctl.h sys/sendfile.h sys/signalfd.h sys/statfs.h sys/syscall.h
    sys/sysinfo.h sys/sysmacros.h sys/timerfd.h sys/vfs.h sys/xattr.h ucontext.h utmp.h""".split()
KERNEL = """asm/byteorder.h asm/ioctl.h asm/types.h linux/can.h linux/can/raw.h linux/fb.h
    linux/filter.h linux/gpio.h linux/hidraw.h linux/i2c-dev.h linux/i2c.h linux/if_ether.h linux/if_packet.h
    linux/input.h linux/ioctl.h linux/joystick.h linux/limits.h linux/netlink.h linux/serial.h linux/sockios.h
    linux/spi/spidev.h linux/types.h linux/uinput.h linux/usbdevice_fs.h linux/version.h linux/videodev2.h""".split()
MACOS = """Availability.h AvailabilityMacros.h ConditionalMacros.h MacTypes.h TargetConditionals.h
    libkern/OSByteOrder.h libproc.h mach/mach.h mach/mach_time.h machine/endian.h malloc/malloc.h net/if_dl.h
    os/availability.h os/lock.h sys/_types.h sys/attr.h sys/event.h sys/filio.h sys/ioccom.h sys/sockio.h sys/sysctl.h
    sys/syslimits.h sys/ucred.h uuid/uuid.h xlocale.h""".split()
# zig has only a part of Apple's SDK.
MACOS_UNSEEN = """Accelerate/Accelerate.h CoreFoundation/CoreFoundation.h CoreServices/CoreServices.h
    Foundation/Foundation.h IOKit/IOKitLib.h OpenGL/gl.h Security/Security.h net/bpf.h net/ethernet.h net/if_arp.h
    netinet/icmp6.h netinet/if_ether.h netinet/ip6.h netinet/ip_icmp.h os/log.h sys/syscall.h sys/xattr.h
    util.h""".split()
# These count their arguments to choose attributes, none of which bears on a layout.
AVAILABILITY = r"_*(API|SPI|OSX|IOS|TVOS|WATCHOS|OS_EXTENSION|SWIFT)_(AVAILABLE|DEPRECATED|UNAVAILABLE|OBSOLETED)\w*\("

C, CPP = ["-xc"], ["-xc++"]
STRICT = "(defined __STRICT_ANSI__ || defined _POSIX_SOURCE || defined _POSIX_C_SOURCE || defined _XOPEN_SOURCE)"
ASKS_FOR_DEFAULT = "(defined _DEFAULT_SOURCE || defined _BSD_SOURCE)"

# These decide which names a header shows. Each standard is measured in its latest version.
LINUX_FEATURES = [
    ("defined __cplusplus", CPP),
    ("defined _GNU_SOURCE", C + ["-D_GNU_SOURCE"]),
    (
        f"defined _LARGEFILE64_SOURCE || ({ASKS_FOR_DEFAULT} && defined _XOPEN_SOURCE)",
        C + ["-D_DEFAULT_SOURCE", "-D_XOPEN_SOURCE=700", "-D_LARGEFILE64_SOURCE"],
    ),
    (f"{ASKS_FOR_DEFAULT} || !{STRICT}", C),
    ("defined _XOPEN_SOURCE", C + ["-D_XOPEN_SOURCE=700"]),
    ("defined _POSIX_SOURCE || defined _POSIX_C_SOURCE", C + ["-D_POSIX_C_SOURCE=200809L"]),
    ("1", C + ["-std=c17"]),
]
ARM_WIDTHS: list[tuple[str, list[str]]] = [
    ("_TIME_BITS == 64", ["-D_TIME_BITS=64", "-D_FILE_OFFSET_BITS=64"]),
    ("_FILE_OFFSET_BITS == 64", ["-D_FILE_OFFSET_BITS=64"]),
    ("1", []),
]
MACOS_FEATURES = [
    ("defined __cplusplus && defined _XOPEN_SOURCE && defined _DARWIN_C_SOURCE",
     CPP + ["-D_XOPEN_SOURCE=700", "-D_DARWIN_C_SOURCE"]),
    ("defined __cplusplus && defined _XOPEN_SOURCE", CPP + ["-D_XOPEN_SOURCE=700"]),
    ("defined __cplusplus", CPP),
    ("defined _XOPEN_SOURCE && defined _DARWIN_C_SOURCE", C + ["-D_XOPEN_SOURCE=700", "-D_DARWIN_C_SOURCE"]),
    ("defined _XOPEN_SOURCE", C + ["-D_XOPEN_SOURCE=700"]),
    ("defined _POSIX_C_SOURCE && !defined _DARWIN_C_SOURCE", C + ["-D_POSIX_C_SOURCE=200809L"]),
    ("1", C),
]

SHORT_WCHAR = Switch("__SIZEOF_WCHAR_T__ == 2", ["-fshort-wchar"])


def kernel_folders(root: Path, processor: str) -> list[Path]:
    return [root / f"{processor}-linux-any", root / "any-linux-any"]


def glibc_configurations(root: Path) -> list[Configuration]:
    configurations = []
    for abi, triple, processor, widths in [
        ("linux-x64", "x86_64-linux-gnu", "x86", ARM_WIDTHS[-1:]),
        ("linux-arm64", "aarch64-linux-gnu", "aarch64", ARM_WIDTHS[-1:]),
        ("linux-arm", "arm-linux-gnueabihf", "arm", ARM_WIDTHS),
    ]:
        folders = [root / f"{processor}-linux-gnu", root / "generic-glibc", *kernel_folders(root, processor)]
        # zig's headers serve every version of glibc, and must be told which.
        common = [f"--target={triple}", "-include", str(Path(__file__).with_name("glibc_version.h"))]
        configurations += [
            Configuration(abi, f"({width}) && ({features})", [*common, *asked, *wide], folders)
            for width, wide in widths
            for features, asked in LINUX_FEATURES
        ]
    return configurations


def musl_configurations(root: Path) -> list[Configuration]:
    configurations = []
    for abi, processor, kernel in [("linux-musl-x64", "x86_64", "x86"), ("linux-musl-arm64", "aarch64", "aarch64")]:
        folders = [root / f"{processor}-linux-musl", root / "generic-musl", *kernel_folders(root, kernel)]
        configurations += [
            Configuration(abi, features, [f"--target={processor}-linux-musl", *asked], folders)
            for features, asked in LINUX_FEATURES
        ]
    return configurations


def linux(root: Path) -> System:
    """The two C libraries share a file, since they agree on most constants and have the same kernel headers."""
    configurations = glibc_configurations(root) + musl_configurations(root)
    folders = configurations[0].folders
    own = plain_headers(STANDARD_C + POSIX + USUAL + LINUX, folders)
    headers = own + plain_headers(KERNEL, folders)
    origin = "glibc 2.36, musl 1.2.5 and Linux 6.13, as zig ships those headers"
    return System("linux", origin, configurations, headers, [SHORT_WCHAR], own)


def macos(root: Path) -> System:
    folders = [root / "any-macos-any"]
    configurations = [
        Configuration(abi, features, [f"--target={processor}-apple-macosx11", *asked], folders)
        for abi, processor in [("osx-x64", "x86_64"), ("osx-arm64", "arm64")]
        for features, asked in MACOS_FEATURES
    ]
    headers = plain_headers(STANDARD_C + POSIX + USUAL + MACOS, folders)
    switches = [
        SHORT_WCHAR,
        Switch("defined _DARWIN_NO_64_BIT_INODE", ["-D_DARWIN_NO_64_BIT_INODE"], abis=("osx-x64",)),
        Switch("defined __APPLE_USE_RFC_3542", ["-D__APPLE_USE_RFC_3542"]),
        Switch("defined FD_SETSIZE && FD_SETSIZE != 1024", ["-DFD_SETSIZE=4096"], "fd_set under this FD_SETSIZE"),
    ]
    return System(
        "macos",
        "the macOS 15.5 SDK, for macOS 11, as zig ships those headers",
        configurations,
        headers + [Header("ucontext.h", including("ucontext.h"))],
        switches,
        headers,
        ignored_prefixes="__AVAILABILITY_INTERNAL __DARWIN_ALIAS_STARTING __API_AVAILABLE_ __API_DEPRECATED_P".split(),
        empty_macros=AVAILABILITY,
        extra_headers=frozenset(MACOS_UNSEEN),
    )
