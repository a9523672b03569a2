"""Reads from LLVM's machine code, just after instruction selection, where a function's values come from.

Each virtual register is given the set of its sources. `%3 = COPY $edi` has the source edi, and a register that is
computed from others has all of theirs. So a store of `%7` into the global `seen2` tells where parameter 2 arrived.
"""

import re
from collections.abc import Sequence
from typing import Any

X86_NAMES = {'di': 'rdi', 'si': 'rsi', 'dx': 'rdx', 'd': 'rdx', 'cx': 'rcx', 'c': 'rcx', 'ax': 'rax', 'a': 'rax'}

WASM_TYPES = r'\n  (params|results): +\[([^]]*)\]'

# A kind, such as 'register', 'stack' or 'through', and then a name, an offset or another source.
Source = tuple[str, Any]


def whole_register(name: str, target: str) -> str:
    """Names a register as clrlayout does: `$w3` is x3."""
    if target.endswith('arm64'):
        return ('x' if name[0] in 'wx' else 'v') + name[1:]
    if target.endswith(('arm', 'wasm')) or name.startswith('xmm'):
        return name
    if re.match(r'r\d', name):
        return name.rstrip('dwb')
    wide = X86_NAMES[re.sub('^[re]|l$', '', name)]
    return 'e' + wide[1:] if target == 'win-x86' else wide


def number_in(pattern: str, text: str) -> int:
    found = re.search(pattern, text)
    if not found:
        raise ValueError(f'{pattern} is not in {text}')
    return int(found[1])


class Body:
    def __init__(self, text: str, target: str) -> None:
        self.target = target
        self.is_wasm = target.endswith('wasm')
        # WebAssembly's own types of the arguments and the result.
        self.types = {name: re.findall(r'[ifv]\d+', listed) for name, listed in re.findall(WASM_TYPES, text)}
        objects = re.findall(r'id: (\d+), type: [\w-]+, offset: (-?\d+)', text.split('\nstack:')[0])
        self.fixed = {number: int(offset) for number, offset in objects}
        self.sources: dict[str, set[Source]] = {}
        self.locals: dict[str, set[Source]] = {}
        # For each global, the sources of each store into it.
        self.stores: dict[str, list[set[Source]]] = {}
        # What a caller has put into each register and each stack slot, up to its call.
        self.outgoing: list[tuple[Source, set[Source]]] = []
        self.has_called = False
        self.exit = ''
        for line in text.split('\nbody:')[1].splitlines():
            self.step(line.strip())

    def inputs(self, operands: str) -> set[Source]:
        found: set[Source] = set()
        for name in re.findall(r'%\d+', operands):
            found |= self.sources.get(name, set())
        found |= {('address', self.fixed[each]) for each in re.findall(r'%fixed-stack\.(\d+)', operands)}
        found |= {('local', each) for each in re.findall(r'%stack\.(\d+)', operands)}
        return found | {('global', each) for each in re.findall(r'@(sent\d+)', operands)}

    def load(self, addresses: set[Source]) -> set[Source]:
        found: set[Source] = set()
        for kind, what in addresses:
            if kind == 'local':
                found |= self.locals.get(what, set())
            else:
                found.add({'address': ('stack', what), 'global': (kind, what)}.get(kind, ('through', (kind, what))))
        return found

    def step(self, line: str) -> None:
        code, _, memory = line.partition(' :: ')
        results, _, operands = code.rpartition(' = ')
        found = self.inputs(operands)
        if copied := re.fullmatch(r'COPY (?:killed )?\$(\w+)', operands):
            found = {('register', copied[1])}
        if argument := re.match(r'ARGUMENT_(\w+) (\d+)', operands):
            found = {('register', f'{argument[1]} argument {int(argument[2]) + 1}')}
        if 'load ' in memory:
            found = self.load(found) | {('global', each) for each in re.findall(r'@(sent\d+)', memory)}
        if 'store ' in memory:
            self.store(operands, memory, found)
        for name in re.findall(r'%\d+', results):
            self.sources[name] = found
        if results.startswith('$') and operands.startswith('COPY') and not self.has_called:
            self.outgoing.append((('register', results[1:]), found))
        self.has_called |= '@callee' in operands
        if re.match(r'RET|BX_RET|MOVPCLR', operands):
            self.exit = operands

    def store(self, operands: str, memory: str, found: set[Source]) -> None:
        stack_pointer = {('register', name) for name in ('rsp', 'esp', 'sp')}
        if seen := re.search(r'into @(seen\w+)', memory):
            self.stores.setdefault(seen[1], []).append(found)
        elif slot := re.search(r'into stack(?: \+ (\d+))?', memory):
            self.outgoing.append((('stack', int(slot[1] or 0)), found))
        elif found & stack_pointer:
            self.outgoing.append((('stack', number_in(r', 1, \$noreg, (\d+), \$noreg', operands)), found))
        else:
            for number in [what for kind, what in found if kind == 'local']:
                self.locals.setdefault(number, set()).update(each for each in found if each[0] != 'local')

    def describe(self, places: Sequence[Source], is_indirect: bool = False) -> str:
        names = []
        for kind, what in places:
            if kind == 'register':
                names.append(whole_register(what, self.target))
        if slots := [what for kind, what in places if kind == 'stack']:
            # On linux-arm the callee stores the first part of a large struct just below the rest.
            names += [f'r{4 + offset // 4}' for offset in range(min(slots), 0, 4)] + [f'stack+{max(min(slots), 0)}']
        return '*' * is_indirect + ','.join(dict.fromkeys(names))

    def parameter(self, index: int) -> str:
        places = [each for store in self.stores[f'seen{index}'] for each in sorted(store)]
        addresses = [what for kind, what in places if kind == 'through']
        return self.describe(addresses or places, bool(addresses))

    def result(self) -> str:
        addresses = [each for each in self.stores.get('seen_result', [set()])[0] if each[0] != 'local']
        if addresses:
            return self.describe(addresses, True)
        if self.is_wasm:
            return ','.join(f'{each} result' for each in self.types['results']) or '-'
        if '%' in self.exit:
            return 'st0'
        return self.describe([('register', each) for each in re.findall(r'\$(?!noreg)(\w+)', self.exit)]) or '-'

    def buffer(self) -> str:
        """Tells where a variadic function of WebAssembly has the address of its extra arguments."""
        return f'*{self.types["params"][-1]} argument {len(self.types["params"])}'

    def popped(self) -> str:
        return str(number_in(r'^RET (\d+)', self.exit)) if self.target == 'win-x86' else '0'

    def argument(self, index: int) -> str:
        """Tells where a caller puts the global `sent<index>`."""
        sent = ('global', f'sent{index}')
        copies = {('local', number) for number, held in self.locals.items() if sent in held}
        addresses = [place for place, found in self.outgoing if found & copies]
        places = addresses or [place for place, found in self.outgoing if sent in found]
        # On win-x64 a `double` goes in two registers, and the callee reads the integer one, which is filled last.
        return self.describe(places[-1:] if self.target == 'win-x64' else places, bool(addresses))


def read_bodies(text: str, target: str) -> dict[tuple[str, int], Body]:
    """Gives the text of each function by the number in its name, for the callees and for the callers."""
    bodies = {}
    for part in text.split('\n---\n')[1:]:
        if name := re.match(r'name: .*?(receiver|sender)(\d+)_', part):
            bodies[name[1], int(name[2])] = Body(part, target)
    return bodies
