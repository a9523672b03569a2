"""Fills in the platforms whose own assemblies cannot be had, type by type, and only where the evidence agrees."""

from pathlib import Path

from dumps import DESKTOPS, DOT_NET, Dump, Platform

# Lists the neighbours that each target may borrow from. With each come two targets that differ in the same way.
NEIGHBOURS = {
    "linux-arm": {"linux-x64": ("win-x64", "win-x86"), "win-x86": ("win-x64", "linux-x64")},
    "win-arm64": {"win-x64": ("linux-x64", "linux-arm64")},
}


def without_fields(definition: str) -> str:
    """Makes a definition with unknown fields. It keeps the layout kind and the base, which are still known."""
    return "unknown;" + definition.split("\t")[0]


def derive_core(dumps: dict[Platform, Dump], runtime: str, target: str) -> Dump:
    """`runtime` has no pack for `target`, but some other runtime has: the nearest of those is the witness."""
    witness = min(
        (other for other in DOT_NET if (other, target) in dumps),
        key=lambda other: abs(DOT_NET.index(other) - DOT_NET.index(runtime)),
    )
    siblings = [other for other in DESKTOPS if (runtime, other) in dumps]
    nearest = dumps[runtime, next(iter(NEIGHBOURS[target]))]

    def definition_of(identifier: str) -> str | None:
        now = {other: dumps[runtime, other].definitions.get(identifier) for other in siblings}
        then = {other: dumps[witness, other].definitions.get(identifier) for other in [*siblings, target]}
        # The witness's packs may be of different patches, so a difference that no other target shows proves nothing.
        is_explained = any(then[target] == then[neighbour] or then[one] != then[other]
                           for neighbour, (one, other) in NEIGHBOURS[target].items())
        if is_explained and all(now[other] == then[other] for other in siblings):
            return then[target]
        for neighbour, (one, other) in NEIGHBOURS[target].items():
            if now[one] is not None and now[one] == now[other] and then[target] == then[neighbour]:
                return now[neighbour]
        return None

    derived = Dump(ready_to_run=nearest.ready_to_run)
    for neighbour in reversed(NEIGHBOURS[target]):
        derived.declarations |= dumps[runtime, neighbour].declarations
    for identifier in derived.declarations:
        definition = definition_of(identifier)
        if definition is None and identifier in nearest.definitions:
            definition = without_fields(nearest.definitions[identifier])
        if definition is not None:
            derived.definitions[identifier] = definition
    return derived


def derive_mono(linux: Dump, core_here: Dump, core_on_linux: Dump) -> Dump:
    """Mono's libraries are the same for every processor. A class that CoreCLR varies by system may vary here too."""
    definitions = dict(linux.definitions)
    for identifier, definition in definitions.items():
        varies = core_here.definitions.get(identifier) != core_on_linux.definitions.get(identifier)
        if varies and not linux.is_value_type(identifier):
            definitions[identifier] = without_fields(definition)
    return Dump(linux.declarations, definitions, linux.members)


def derive_framework(reference: Dump) -> Dump:
    """.NET Framework's reference assemblies keep every field of a struct, but not of a class."""
    lines = Path(__file__).with_name("net48_classes.txt").read_text().splitlines()
    known = dict(line.partition("\t")[::2] for line in lines if not line.startswith("#"))
    definitions = {}
    for identifier, definition in reference.definitions.items():
        options = definition.split("\t")[0]
        if reference.is_value_type(identifier):
            definitions[identifier] = definition
        elif identifier in known:
            definitions[identifier] = f"{options}\t{known[identifier]}".rstrip("\t")
        else:
            definitions[identifier] = without_fields(definition)
    return Dump(reference.declarations, definitions, reference.members)
