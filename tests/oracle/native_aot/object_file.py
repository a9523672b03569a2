"""Reads the data and the debug information in an ELF or COFF object file, through LLVM's tools."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path


def _dump(*command: str | Path) -> str:
    # For x86, the reader of CodeView gives up after the types, at the symbols.
    run = subprocess.run(command, check="--codeview" not in command, capture_output=True, text=True)
    return run.stdout


@dataclass
class DebugType:
    base: str | None
    # Those of the type itself. In a class they count from the type pointer.
    offsets: list[tuple[str, int]]


class ObjectFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.content = path.read_bytes()
        self.is_elf = self.content.startswith(b"\x7fELF")
        text = _dump("llvm-readobj-19", "--sections", "--symbols", "--relocations", path)
        sections, _, rest = text.partition("\nRelocations [")
        relocations, _, symbols = rest.partition("\nSymbols [")
        self._relocations = dict(re.findall(r"\n  Section \((\d+)\).*((?:\n    .*)*)", relocations))
        self._starts: dict[int, int] = {}
        # In ELF, a section's relocations are in another, which names it as its Info.
        self._relocated_by: dict[int, str] = {}
        pattern = r"(?:Index|Number): (\d+)\n(?s:.*?)(?: Offset|PointerToRawData): (\w+)\n(?:.*\n.*\n +Info: (\d+))?"
        for number, start, info in re.findall(pattern, sections):
            self._starts[int(number)] = int(start, 0)
            if number in self._relocations:
                self._relocated_by[int(info or number)] = number
        pattern = r"Name: (\S+).*\n +Value: (\w+)\n(?s:.*?)Section: .*?(?:\((-?\w+)\))?\n"
        # The section and the offset of each symbol that is defined.
        self.symbols = {
            name: (int(section, 0), int(value, 0))
            for name, value, section in re.findall(pattern, symbols)
            if section and int(section, 0) > 0
        }

    def data_at(self, symbol: str) -> memoryview:
        section, offset = self.symbols[symbol]
        return memoryview(self.content)[self._starts[section] + offset:]

    def references_from(self, symbol: str) -> dict[int, str]:
        """What is referred to at each distance from `symbol`, within its section."""
        section, start = self.symbols[symbol]
        listing = self._relocations[self._relocated_by[section]] if section in self._relocated_by else ""
        return {int(offset, 0) - start: name for offset, name in re.findall(r"\n +(0x\w+) \S+ (\S+)", listing)}

    def debug_types(self) -> dict[str, DebugType]:
        return self._dwarf_types() if self.is_elf else self._codeview_types()

    def _dwarf_types(self) -> dict[str, DebugType]:
        types = {}
        text = _dump("llvm-dwarfdump-19", "--debug-info", self.path)
        head = r'DW_TAG_(?:class|structure)_type\n.*\("(.*)"\)\n +DW_AT_byte_size.*\n'
        for name, members in re.findall(head + r"((?:\n0x\w+: {5}DW_TAG.*\n(?: .*\n)*)*)", text):
            base = re.search(r'DW_TAG_inheritance\n.*"(.*)"', members)
            offsets = re.findall(r'DW_TAG_member\n.*\("(.*)"\)\n.*\n +DW_AT_data_member_location\s+\((\w+)', members)
            types[name] = DebugType(base[1] if base else None, [(n, int(at, 0)) for n, at in offsets])
        return types

    def _codeview_types(self) -> dict[str, DebugType]:
        text = _dump("llvm-readobj-19", "--codeview", self.path)
        lists = dict(re.findall(r"\n  FieldList \((\w+)\) \{((?:\n   .*)*)", text))
        types = {}
        for number, name in re.findall(r"FieldList: .*\((\w+)\)\n.*\n.*\n +SizeOf: \d+\n +Name: (.*)", text):
            if number in lists:
                base = re.search(r"BaseType: (\S+)", lists[number])
                offsets = re.findall(r"FieldOffset: (\w+)\n +Name: (.*)", lists[number])
                types[name] = DebugType(base[1] if base else None, [(n, int(at, 0)) for at, n in offsets])
        return types
