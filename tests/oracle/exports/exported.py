"""Runs `clrlayout export --to cs`, and reads from its output which declaration is for a target, and what it admits."""

import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass

import compare

_NAMESPACE_OR_GROUP = re.compile(
    r"^\s*namespace (?P<namespace>[\w.@]+)"
    r"|^\s*// clrlayout-targets: (?P<targets>.*)\n(?:\s*(?:\[|//).*\n)*"
    r"\s*public [\w ]*?(?:struct|enum) @?(?P<name>\w+)",
    re.MULTILINE,
)
# A diagnostic that is not for all the platforms lists its own below the quoted source.
_INEXPRESSIBLE = re.compile(
    r"warning CL3101: '(?P<name>[^']+)': (?P<reason>.*)\n(?:    (?!for: ).*\n)*(?:    for: (?P<targets>.*) on )?"
)


@dataclass
class Export:
    namespace: str
    source: str
    log: str

    def groups(self, target: str) -> dict[str, str]:
        """The full name of the target's declaration, for each type that has several."""
        names, namespace = {}, self.namespace
        for found in _NAMESPACE_OR_GROUP.finditer(self.source):
            if found["namespace"]:
                namespace = f"{self.namespace}.{found['namespace'].rpartition('.')[2]}"
                namespace = self.namespace if found["namespace"] == self.namespace else namespace
            elif target in re.findall(r"[\w-]+", found["targets"]):
                names[found["name"]] = f"{namespace}.{found['name']}"
        return names

    def admissions(self, target: str) -> dict[str, list[str]]:
        """For each type, what the export says that C# cannot express on the target."""
        reasons = defaultdict(list)
        for found in _INEXPRESSIBLE.finditer(self.log):
            if target in (found["targets"] or target).split(", ") or found["targets"].startswith("all"):
                reasons[found["name"]].append(found["reason"])
        return reasons


def export(namespace: str, arguments: list[str]) -> Export:
    command = [*compare.clrlayout_command(), "export", "--to", "cs", "--namespace", namespace, *arguments]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    if run.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command)} ended with status {run.returncode}:\n{run.stderr}")
    return Export(namespace, run.stdout, run.stderr)
