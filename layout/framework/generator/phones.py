"""Derives the libraries of Android and iOS, whose packs cannot be had, from those of browsers, Linux and macOS.

A type is taken from Linux on the same processor if it varies neither between Linux and macOS nor between Linux and the
browser, which has the pointer size of linux-arm. Nothing else is known, except the few types that Mono itself defines.
"""

from derive import without_fields
from dumps import CORE_LIBRARIES, Dump

_LINUX = {"android-arm": "linux-arm", "android-arm64": "linux-arm64", "android-x64": "linux-x64",
          "ios-arm64": "linux-arm64"}
# Mono's native code shares these with its core library, and declares them once for all targets, mostly in
# object-internals.h. A handle is one word.
_MONO_TYPES = """~Exception ~Delegate ~MulticastDelegate ~Type ~TypedReference ~ArgIterator ~RuntimeArgumentHandle
    ~RuntimeTypeHandle ~RuntimeMethodHandle ~RuntimeFieldHandle ~ModuleHandle ~Runtime.DependentHandle
    ~Runtime.InteropServices.SafeHandle""".split()
# These classes have a source file of their own for Android or iOS.
_PHONE_TYPES = """~Globalization.CompareInfo ~Globalization.TextInfo ~Globalization.JapaneseCalendar
    ~TimeZoneInfo""".split()


def derive_phone(target: str, packs: dict[str, Dump], runs_mono: bool) -> Dump:
    """`packs` has the browser, Linux and macOS, all of one version of .NET."""
    linux, browser = packs[_LINUX[target]], packs["browser-wasm"]

    def agree(identifier: str, *targets: str) -> bool:
        return len({packs[each].definitions.get(identifier) for each in targets}) == 1

    def definition_of(identifier: str, on_linux: str) -> str:
        if runs_mono and identifier in _MONO_TYPES:
            return browser.definitions[identifier]
        # What the browser's core library changes may be due to Mono alone, and so says nothing about CoreCLR.
        is_coreclr = not runs_mono and linux.declarations[identifier].startswith(CORE_LIBRARIES)
        is_known = (identifier not in _PHONE_TYPES and agree(identifier, "linux-x64", "osx-x64")
                    and (is_coreclr or agree(identifier, "linux-arm", "browser-wasm")))
        return on_linux if is_known else without_fields(on_linux)

    definitions = {identifier: definition_of(identifier, each) for identifier, each in linux.definitions.items()}
    return Dump(browser.declarations | linux.declarations, definitions)
