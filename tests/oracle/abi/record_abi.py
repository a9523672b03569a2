"""Records where Clang's generated code has the values of random functions, on every target.

    python3 tests/oracle/abi/record_abi.py FOLDER [--count N] [--seed N]

This writes declarations.txt and places.txt, which tests/unit/native/abi/clang_code_test.cpp reads from its own folder,
or from the one that CLRLAYOUT_ABI_SAMPLE names. It needs clang-19 and llc-19.

A line of places.txt has the function, whether it is a method, the target, the bytes that the callee pops, and the
places of the result and of each argument. A `*` marks the place of an address.
"""

import argparse
import random
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from machine_code import read_bodies
from signatures import Function, Generator

TRIPLES = {
    'win-x86': 'i686-pc-windows-msvc',
    'win-x64': 'x86_64-pc-windows-msvc',
    'win-arm64': 'aarch64-pc-windows-msvc',
    'linux-x64': 'x86_64-linux-gnu',
    'linux-arm': 'armv7-linux-gnueabihf',
    'linux-arm64': 'aarch64-linux-gnu',
    'osx-x64': 'x86_64-apple-macosx11',
    'osx-arm64': 'arm64-apple-macosx11',
    'linux-musl-x64': 'x86_64-linux-musl',
    'linux-musl-arm64': 'aarch64-linux-musl',
    'browser-wasm': 'wasm32-unknown-emscripten',
    'android-arm': 'armv7a-linux-androideabi35',
    'android-arm64': 'aarch64-linux-android35',
    'android-x64': 'x86_64-linux-android35',
    'ios-arm64': 'arm64-apple-ios12.2',
}

# Every fourth byte of a parameter is stored into a global, up to a length that no ABI has in registers.
PROBES = '''
#define SEE_AT(seen, p, at) if constexpr (sizeof p > at) seen = ((char*)&p)[at];
#define SEE(seen, p) ''' + ' '.join(f'SEE_AT(seen, p, {at})' for at in range(0, 64, 4)) + '''
extern "C" {
extern volatile char ''' + ', '.join(f'seen{i}' for i in range(16)) + ''';
extern void* volatile seen_result;
}
'''


def receiver(number: int, function: Function) -> str:
    """Defines the function. Its result is built in place, so the address of that is the hidden pointer, if any."""
    body = 'void* p0 = this;' if function.is_method else ''
    body += ''.join(f'SEE(seen{i}, p{i})' for i in range(len(function.parameters)))
    if function.result != 'void':
        body += f'{function.result} r; seen_result = &r; asm volatile("" ::: "memory"); return r;'
    name = f'receiver{number}_'
    if not function.is_method:
        return f'{function.head(name)} {{ {body} }}\n'
    return f'struct C{number} {{ {function.head(name, 1)}; }};\n{function.head(f"C{number}::{name}", 1)} {{ {body} }}\n'


def sender(number: int, function: Function) -> str:
    """Calls a variadic function with globals, since only a caller shows where the extra arguments go."""
    types = function.parameters + function.extras
    names = [f'sent{number * 100 + i}' for i in range(len(types))]
    return (''.join(f'extern "C" {kind} {name};\n' for kind, name in zip(types, names))
            + f'extern "C" {function.head(f"callee{number}")};\n'
            + f'void sender{number}_() {{ callee{number}({", ".join(names)}); }}\n')


def compile_for(triple: str, source: str) -> tuple[str, set[int]]:
    """Gives the machine code, and the numbers of the functions whose arguments LLVM treats as one block."""
    clang = ['clang-19', '-target', triple, '-xc++', '-std=c++17', '-w', '-O1', '-fno-exceptions', '-fno-pic',
             '-fno-stack-protector', '-fno-optimize-sibling-calls', '-S', '-emit-llvm', '-o-', '-']
    code = subprocess.run(clang, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout
    llc = ['llc-19', '-O1', '-stop-after=finalize-isel', '-o', '-']
    machine = subprocess.run(llc, input=code, stdout=subprocess.PIPE, text=True, check=True).stdout
    return machine, {int(each) for each in re.findall(r'define .*receiver(\d+)_.*inalloca', code)}


def places_on(target: str, source: str, functions: list[Function]) -> Iterator[tuple[int, str]]:
    machine, opaque = compile_for(TRIPLES[target], source)
    bodies = read_bodies(machine, target)
    for number, function in enumerate(functions):
        # Clang does not build a complex result in place, so its address tells nothing.
        if number in opaque or function.result.startswith('_Complex'):
            continue
        callee = bodies['receiver', number]
        fixed = len(function.parameters)
        places = [callee.parameter(i) for i in range(fixed)]
        for i in range(fixed, fixed + len(function.extras)):
            places.append(callee.buffer() if callee.is_wasm else bodies['sender', number].argument(number * 100 + i))
        kind = 'method' if function.is_method else 'function'
        yield number, ' '.join([function.name, kind, target, callee.popped(), callee.result()] + places)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument('folder', type=Path)
    parser.add_argument('--count', type=int, default=200)
    parser.add_argument('--seed', type=int, default=1)
    options = parser.parse_args()
    generator = Generator(random.Random(options.seed))
    for i in range(options.count // 2 + 20):
        generator.add_struct(f'S{i}')
    functions = [generator.function(f'f{i}') for i in range(options.count)]
    source = generator.text + PROBES + ''.join(receiver(*each) for each in enumerate(functions))
    source += ''.join(sender(*each) for each in enumerate(functions) if each[1].extras)
    lines = sorted((line for target in TRIPLES for line in places_on(target, source, functions)), key=lambda x: x[0])
    options.folder.mkdir(parents=True, exist_ok=True)
    (options.folder / 'declarations.txt').write_text(generator.text + ''.join(f.declarations() for f in functions))
    (options.folder / 'places.txt').write_text(''.join(line + '\n' for _, line in lines))


if __name__ == '__main__':
    main()
