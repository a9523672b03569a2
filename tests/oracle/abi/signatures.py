"""Makes random C++ structs, and functions that take and give them by value."""

from dataclasses import dataclass, field
from random import Random

INTEGERS = ['char', 'bool', 'short', 'int', 'int', 'long', 'long long', 'void*']
FLOATS = ['float', 'double']
RARE = ['long double', 'vector', '_Complex float', '_Complex double']
MIXES = [['float'], ['double'], FLOATS, INTEGERS, ['char', 'short'], INTEGERS + FLOATS * 4]
PROMOTED = ['int', 'long long', 'void*', 'double', 'double']
CONVENTIONS = ['cdecl', 'cdecl', 'stdcall', 'stdcall', 'fastcall', 'thiscall']

PRELUDE = '''\
typedef float vector __attribute__((vector_size(16)));
#ifdef __i386__
#define ON_X86(convention) __attribute__((convention))
#else
#define ON_X86(convention)
#endif
'''


@dataclass
class Function:
    name: str
    result: str
    parameters: list[str]
    convention: str = 'cdecl'
    is_method: bool = False
    # The types that a call passes for `...`. There are none unless the function is variadic.
    extras: list[str] = field(default_factory=list)

    def head(self, name: str, skip: int = 0) -> str:
        parameters = [f'{each} p{i}' for i, each in enumerate(self.parameters)][skip:] + ['...'] * bool(self.extras)
        return f'{self.result} ON_X86({self.convention}) {name}({", ".join(parameters)})'

    def declarations(self) -> str:
        """A method is declared as a function that takes `this`, and the extras as the parameters of a second one."""
        extras = f'void {self.name}_extras({", ".join(self.extras)});\n' if self.extras else ''
        return f'{self.head(self.name)};\n{extras}'


class Generator:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.text = PRELUDE
        self.plain: list[str] = []
        # These hold only a few numbers, so that structs of them stay small enough for registers.
        self.small: list[str] = []
        self.classes: list[str] = []

    def member(self, index: int, numbers: list[str], nested: list[str]) -> str:
        roll = self.random.random()
        if roll < 0.08 and 'int' in numbers:
            name = '' if roll < 0.01 and index > 0 else f'm{index}'
            return f'{self.random.choice(["int", "short", "long long"])} {name}:{self.random.randint(1, 15)};'
        kind = self.random.choice(nested if nested and roll > 0.7 else RARE if 0.08 < roll < 0.1 else numbers)
        length = f'[{self.random.choice([1, 2, 2, 3, 3, 4, 5, 17])}]' if self.random.random() < 0.15 else ''
        return f'{kind} m{index}{length};'

    def add_struct(self, name: str) -> None:
        numbers = self.random.choice(MIXES)
        nested = self.small if self.random.random() < 0.5 else []
        members = [self.member(i, numbers, nested) for i in range(self.random.choice([1, 1, 2, 2, 2, 3, 3, 4, 5]))]
        keyword = 'union' if self.random.random() < 0.15 else 'struct'
        roll = self.random.random()
        if roll < 0.08:
            members.append(self.random.choice([f'{name}();', f'~{name}();', f'{name}(); {name}(const {name}&);']))
        aligned = f'__attribute__((aligned({self.random.choice([8, 16])}))) ' if 0.08 < roll < 0.12 else ''
        text = f'{keyword} {aligned}{name} {{ {" ".join(members)} }};\n'
        if 0.12 < roll < 0.25:
            text = f'#pragma pack(push, {self.random.choice([1, 2, 4])})\n{text}#pragma pack(pop)\n'
        self.text += text
        (self.classes if roll < 0.08 else self.plain).append(name)
        if roll >= 0.08 and len(members) <= 2 and not nested and '[' not in text:
            self.small.append(name)

    def function(self, name: str) -> Function:
        choice = self.random.choice
        numbers = choice([INTEGERS, FLOATS, INTEGERS + FLOATS * 3])

        def any_type() -> str:
            roll = self.random.random()
            return choice(RARE if roll < 0.01 else self.plain + self.classes if roll < 0.45 else numbers)

        function = Function(name, choice(['void', any_type(), any_type(), choice(self.plain + self.classes)]),
                            [any_type() for _ in range(choice([0, 1, 2, 3, 4, 6, 8, 10, 13]))], choice(CONVENTIONS))
        if self.random.random() < 0.15:
            function.convention = 'cdecl'
            function.parameters = ['int'] + function.parameters[:4]
            count = self.random.randint(1, 9)
            function.extras = [choice(choice([PROMOTED, PROMOTED, self.small])) for _ in range(count)]
        elif function.convention == 'thiscall' or self.random.random() < 0.1:
            function.is_method = self.random.random() < 0.8
            function.parameters.insert(0, 'void*')
        return function
