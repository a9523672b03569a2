"""Gets the real runtimes, and says how to start a program on each.

    python3 tests/oracle/runtimes.py [RUNTIME-RID ...]

Each runtime is unpacked once, into $XDG_CACHE_HOME/clrlayout/runtimes/<runtime>-<rid>/. CoreCLR comes from NuGet's
runtime packs, as does the Mono of browsers, and classic Mono from Debian. Windows runtimes start under Wine, Arm ones
under qemu-user, and those of browsers under Node.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "clrlayout"
MONO_VERSION = "6.8.0.105"

# The patch release that is modelled, by runtime and target.
_TARGETS = ("linux-x64", "win-x64", "win-x86", "linux-arm64", "osx-x64", "osx-arm64", "win-arm64")
_PATCHES: dict[str, dict[str, str]] = {
    "netcoreapp2.0": {"win-x64": "2.0.0"},
    "netcoreapp3.1": dict.fromkeys(_TARGETS[1:3], "3.1.32"),
    "net6.0": dict.fromkeys(_TARGETS, "6.0.36"),
    "net7.0": dict.fromkeys(_TARGETS, "7.0.20"),
    "net8.0": dict.fromkeys(_TARGETS, "8.0.34")
    | dict.fromkeys(("linux-arm64", "osx-arm64", "win-arm64"), "8.0.31")
    | {"linux-arm": "8.0.6"},
    "net9.0": dict.fromkeys(_TARGETS, "9.0.23") | {"win-arm64": "9.0.20"},
    "net10.0": dict.fromkeys(_TARGETS, "10.0.15") | dict.fromkeys(("osx-arm64", "win-arm64"), "10.0.14"),
    "net11.0": dict.fromkeys(_TARGETS[:-1], "11.0.0"),
    "mono": dict.fromkeys(("linux-x64", "linux-arm", "linux-arm64"), MONO_VERSION),
}
for _runtime in ("net8.0", "net9.0", "net10.0", "net11.0"):
    _PATCHES[_runtime]["browser-wasm"] = _PATCHES[_runtime]["linux-x64"]
# NativeAOT's programs run on the first target. For the others, what its compiler emits is read.
_AOT_TARGETS = ("linux-x64", "linux-arm64", "win-x64", "win-arm64", "linux-arm", "win-x86")
_PATCHES["nativeaot8.0"] = dict.fromkeys(_AOT_TARGETS[:4], "8.0.34")
for _version in ("9.0.23", "10.0.16", "11.0.0"):
    _PATCHES[f"nativeaot{_version.rpartition('.')[0]}"] = dict.fromkeys(_AOT_TARGETS, _version)
# Of Mono's System.*.dll, those whose counterparts are in .NET's shared framework, and what they need to load.
_MONO_PARTS = """core numerics xml xml-linq data drawing net-http runtime-serialization io-compression configuration
    io-compression-filesystem componentmodel-dataannotations transactions security enterpriseservices""".split()
_DEBIAN_ARCHITECTURE = {"linux-x64": "amd64", "linux-arm": "armhf", "linux-arm64": "arm64"}
_EMULATOR = {
    "linux-arm": ["qemu-arm", "-L", "/usr/arm-linux-gnueabihf"],
    "linux-arm64": ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
}
# What the SDK replaces with the program's file name when it makes an executable out of the application host.
_HOST_PLACEHOLDER = b"c3ab8ff13720e8ad9047dd39466b3c8974e592c2fa383d4a3960714caef0c4f2"


@dataclass(frozen=True)
class Platform:
    """One real runtime: `Platform("net8.0", "win-x86", "8.0.34")`."""

    runtime: str
    rid: str
    version: str

    @property
    def name(self) -> str:
        return f"{self.runtime}-{self.rid}"

    @property
    def is_windows(self) -> bool:
        return self.rid.startswith("win-")

    @property
    def is_browser(self) -> bool:
        return self.rid == "browser-wasm"

    @property
    def is_native_aot(self) -> bool:
        return self.runtime.startswith("nativeaot")

    @property
    def is_only_compiled(self) -> bool:
        return self.is_native_aot and self.rid != "linux-x64"

    @property
    def dialect(self) -> str:
        """Platforms of one dialect are asked about the same types, and share a recording: `net8.0`, `net8.0+mono`."""
        return self.runtime + "+mono" * self.is_browser + "+emitted" * self.is_only_compiled

    @property
    def can_run(self) -> bool:
        return self.is_native_aot or not self.rid.startswith("osx-") and self.rid != "win-arm64"

    @property
    def root(self) -> Path:
        is_modelled_patch = _PATCHES[self.runtime][self.rid] == self.version
        return CACHE / "runtimes" / (self.name if is_modelled_patch else f"{self.name}@{self.version}")


def ships_mono(runtime: str, rid: str) -> bool:
    """Whether a release of .NET runs on Mono there: in browsers, and on phones before .NET 11."""
    is_phone = rid.startswith(("android-", "ios-"))
    return rid == "browser-wasm" or is_phone and runtime in ("net8.0", "net9.0", "net10.0")


def platforms() -> list[Platform]:
    return [Platform(runtime, rid, version) for runtime, rids in _PATCHES.items() for rid, version in rids.items()]


def find(name: str) -> Platform:
    """The platform called `net8.0-win-x86`; `net10.0-linux-x64@10.0.15` names another patch of it."""
    name, _, version = name.partition("@")
    for platform in platforms():
        if platform.name == name:
            return Platform(platform.runtime, platform.rid, version or platform.version)
    raise SystemExit(f"unknown platform {name}; known: {', '.join(p.name for p in platforms())}")


def framework_folder(platform: Platform) -> Path:
    """The folder of the platform's implementation assemblies. Gets the runtime if need be."""
    install(platform)
    if platform.runtime == "mono":
        return platform.root / "usr/lib/mono/4.5"
    return platform.root / "shared/Microsoft.NETCore.App" / platform.version


def install(platform: Platform) -> None:
    if platform.root.exists():
        return
    platform.root.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=platform.root.parent, prefix=".") as work:
        root = Path(work) / "root"
        root.mkdir()
        _unpacker_of(platform)(platform, Path(work), root)
        root.rename(platform.root)


def _unpacker_of(platform: Platform) -> Callable[[Platform, Path, Path], None]:
    if platform.is_browser:
        return _unpack_browser
    if platform.is_native_aot:
        return _unpack_native_aot
    return _unpack_mono if platform.runtime == "mono" else _unpack_coreclr


def download_packages(packs: list[tuple[str, str]], folder: Path) -> None:
    """Unpacks NuGet packages, each given as (name in lower case, version), into `folder`/name/version."""
    downloads = "".join(f'<PackageDownload Include="{name}" Version="[{version}]"/>' for name, version in packs)
    with tempfile.TemporaryDirectory() as work:
        Path(work, "get.csproj").write_text(
            '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><NuGetAudit>false</NuGetAudit>'
            "<TargetFramework>net10.0</TargetFramework></PropertyGroup>"
            f"<ItemGroup>{downloads}</ItemGroup></Project>"
        )
        restore = ["dotnet", "restore", "--disable-build-servers", "-v", "q", "--packages", str(folder)]
        subprocess.run(restore, cwd=work, check=True)


def cached_package(name: str, version: str) -> Path:
    folder = CACHE / "packages" / name / version
    if not folder.exists():
        download_packages([(name, version)], CACHE / "packages")
    return folder


def _unpack_coreclr(platform: Platform, work: Path, root: Path) -> None:
    # Before 3.0 the packs had other names. The host of 3.1 starts those runtimes too.
    is_early = platform.version.startswith("2.")
    host_version = _PATCHES["netcoreapp3.1"][platform.rid] if is_early else platform.version
    packs = [(f"microsoft.netcore.app.{kind}.{platform.rid}", host_version) for kind in ("host", "runtime")]
    packs += [(f"runtime.{platform.rid}.microsoft.netcore.app", platform.version)] * is_early
    download_packages(packs, work / "packages")
    host, *_, runtime = folders = [work.joinpath("packages", *pack, "runtimes", platform.rid) for pack in packs]

    framework = root / "shared/Microsoft.NETCore.App" / platform.version
    resolver = root / "host/fxr" / platform.version
    framework.mkdir(parents=True)
    resolver.mkdir(parents=True)
    for file in {*runtime.glob("lib/*/*"), *runtime.glob("native/*"), *folders[1].glob("native/*host*")}:
        file.rename((resolver if "hostfxr" in file.name else framework) / file.name)
    next(host.glob("native/apphost*")).rename(root / "apphost")
    manifest = framework / "Microsoft.NETCore.App.deps.json"
    if not manifest.exists():
        assemblies: dict[str, dict[str, str]] = {file.name: {} for file in framework.glob("*.dll")}
        native: dict[str, dict[str, str]] = {file.name: {} for file in framework.glob("*clr*")}
        targets = {"all": {"framework/1": {"runtime": assemblies, "native": native}}}
        libraries = {"framework/1": {"type": "package", "serviceable": False, "sha512": ""}}
        manifest.write_text(json.dumps({"runtimeTarget": {"name": "all"}, "targets": targets, "libraries": libraries}))


def _unpack_browser(platform: Platform, work: Path, root: Path) -> None:
    pack = cached_package(f"microsoft.netcore.app.runtime.mono.{platform.rid}", platform.version)
    framework = root / "shared/Microsoft.NETCore.App" / platform.version
    framework.mkdir(parents=True)
    for pattern in ("lib/*/*.dll", "native/*.dll", "native/*.js", "native/*.wasm", "native/package.json"):
        for file in pack.glob(f"runtimes/{platform.rid}/{pattern}"):
            shutil.copy(file, framework)


def native_aot_files(version: str, rid: str) -> list[Path]:
    """The libraries of NativeAOT, managed and native. Before .NET 10 they came with the compiler."""
    if version.startswith(("8.", "9.")):
        pack = cached_package(f"runtime.{rid}.microsoft.dotnet.ilcompiler", version)
        return [*pack.glob("sdk/*"), *pack.glob("framework/*")]
    pack = cached_package(f"microsoft.netcore.app.runtime.nativeaot.{rid}", version)
    return [*pack.glob(f"runtimes/{rid}/native/*"), *pack.glob(f"runtimes/{rid}/lib/*/*")]


def _unpack_native_aot(platform: Platform, work: Path, root: Path) -> None:
    """The libraries for x64 serve every processor, since most of the others are not to be had."""
    framework = root / "shared/Microsoft.NETCore.App" / platform.version
    framework.mkdir(parents=True)
    for file in native_aot_files(platform.version, "win-x64" if platform.is_windows else "linux-x64"):
        if not (framework / file.name).exists():
            (framework / file.name).symlink_to(file)


def _unpack_mono(platform: Platform, work: Path, root: Path) -> None:
    architecture = _DEBIAN_ARCHITECTURE[platform.rid]
    libraries = ["corlib4.5-dll", "system4.0-cil", "security4.0-cil", "system-servicemodel-internals0.0-cil"]
    libraries += [f"system-{part}4.0-cil" for part in _MONO_PARTS]
    packages = ["mono-runtime-sgen", "mono-runtime-common", "zlib1g", "libgssapi-krb5-2", "libkrb5-3", "libk5crypto3"]
    packages += ["libkrb5support0", "libcom-err2", "libkeyutils1"]
    packages += [f"libmono-{name}" for name in libraries]
    # Package lists of our own, so that the system need not know the foreign architecture.
    (work / "lists/partial").mkdir(parents=True)
    apt = ["apt-get", "-qq", "-o", f"Dir::State::lists={work}/lists", "-o", f"Dir::Cache={work}"]
    apt += ["-o", f"APT::Architecture={architecture}", "-o", f"APT::Architectures={architecture}"]
    subprocess.run([*apt, "update"], check=False)  # An unrelated source may lack this architecture.
    subprocess.run([*apt, "download", *packages], cwd=work, check=True)
    for package in work.glob("*.deb"):
        subprocess.run(["dpkg-deb", "-x", package, root], check=True)


def _write_if_changed(path: Path, content: bytes) -> None:
    """Another run may be using the file."""
    if not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)


def command(platform: Platform, program: Path) -> tuple[list[str], dict[str, str]]:
    """The command line and the environment that run the assembly `program`. Writes a host beside it."""
    framework = framework_folder(platform)
    environment = dict(os.environ)
    emulator = _EMULATOR.get(platform.rid, [])
    if platform.is_browser:
        # Optimizing the runtime's code would double the cost of each start.
        node = ["node", "--liftoff-only", *["--experimental-wasm-exnref"] * (platform.runtime == "net11.0")]
        node += [str(Path(__file__).with_name("wasm_host.mjs"))]
        return [*node, str(framework), str(program)], environment
    if platform.runtime == "mono":
        environment["MONO_PATH"] = str(framework)
        environment["MONO_CFG_DIR"] = str(platform.root / "etc")
        environment["MONO_DEBUG"] = "no-gdb-backtrace"
        environment["LD_LIBRARY_PATH"] = ":".join(map(str, platform.root.glob("**/lib/*-linux-*")))
        return [*emulator, str(platform.root / "usr/bin/mono-sgen"), str(program)], environment

    host = program.with_suffix(".exe" if platform.is_windows else "")
    name = program.name.encode().ljust(len(_HOST_PLACEHOLDER), b"\0")
    _write_if_changed(host, (platform.root / "apphost").read_bytes().replace(_HOST_PLACEHOLDER, name))
    host.chmod(0o755)
    options = {"framework": {"name": "Microsoft.NETCore.App", "version": platform.version}}
    _write_if_changed(program.with_suffix(".runtimeconfig.json"), json.dumps({"runtimeOptions": options}).encode())
    environment = {key: value for key, value in environment.items() if not key.startswith("DOTNET_ROOT")}
    environment["DOTNET_ROOT"] = native_path(platform, platform.root)
    environment["DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"] = "1"
    environment["DOTNET_EnableDiagnostics"] = environment["COMPlus_EnableDiagnostics"] = "0"
    environment["DOTNET_EnableWriteXorExecute"] = "0"
    environment["DOTNET_gcConcurrent"] = "0"
    if emulator:
        environment["DOTNET_GCHeapHardLimit"] = "30000000"
    if platform.is_windows:
        # A 32-bit host before .NET 6 reads a variable whose name does not survive Wine's shell script.
        old_root = ["cmd", "/c", "set", f"DOTNET_ROOT(x86)={environment['DOTNET_ROOT']}&"]
        needs_old_root = platform.name == "netcoreapp3.1-win-x86"
        return ["wine", *old_root * needs_old_root, native_path(platform, host)], _wine_environment(environment)
    return [*emulator, str(host)], environment


def native_path(platform: Platform, path: Path) -> str:
    """`path` as a program on the platform must spell it."""
    return "Z:" + str(path.resolve()).replace("/", "\\") if platform.is_windows else str(path.resolve())


def _wine_environment(environment: dict[str, str]) -> dict[str, str]:
    prefix = CACHE / "wine"
    # Without the debugger a crash ends the process, where it would otherwise wait for an answer.
    environment |= {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "winedbg.exe=d"}
    if not prefix.exists():
        no_downloads = environment | {"WINEDLLOVERRIDES": "mscoree=d;mshtml=d"}
        subprocess.run(["wineboot", "-i"], env=no_downloads, check=True)
    return environment


def compile_csharp(platform: Platform, sources: list[Path], output: Path, options: list[str]) -> None:
    """Compiles against the platform's own assemblies, calling the SDK's compiler directly."""
    dotnet = shutil.which("dotnet")
    if dotnet is None:
        raise SystemExit("the oracle needs the .NET 10 SDK: dotnet is not on PATH")
    compiler = max(Path(dotnet).resolve().parent.glob("sdk/*/Roslyn/bincore/csc.dll"), key=os.path.getmtime)
    patterns = ("System.dll", "System.*.dll", "mscorlib.dll", "netstandard.dll", "Microsoft.Win32.Primitives.dll")
    assemblies = [path for pattern in patterns for path in framework_folder(platform).glob(pattern)]
    references = [f"-r:{path}" for path in assemblies if ".Native." not in path.name and path.exists()]
    fixed = ["-nologo", "-noconfig", "-nostdlib", "-unsafe", "-langversion:latest", "-warn:0", f"-out:{output}"]
    subprocess.run([dotnet, str(compiler), *fixed, *references, *options, *map(str, sources)], check=True)


if __name__ == "__main__":
    for wanted in [find(name) for name in sys.argv[1:]] or platforms():
        print(wanted.name, wanted.version, framework_folder(wanted), flush=True)
