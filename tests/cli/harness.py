"""Runs the real program for the command-line tests."""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
GOLDEN = ROOT / "tests/cli/golden"
# CLRLAYOUT_RUNNER is a command to put in front, such as wine.
PROGRAM = shlex.split(os.environ.get("CLRLAYOUT_RUNNER", "")) + [
    os.environ.get("CLRLAYOUT", str(ROOT / "build/bin/clrlayout"))
]

# No test may see the shared frameworks and packages of the machine that it runs on.
for _name in [name for name in os.environ if name.startswith(("DOTNET_ROOT", "NUGET_"))]:
    del os.environ[_name]
os.environ.update(DOTNET_ROOT=str(GOLDEN), NUGET_PACKAGES=str(GOLDEN))


def validate(document, schema):
    jsonschema.validate(document, json.loads((ROOT / f"schemas/{schema}.schema.json").read_text()))


class CliTest(unittest.TestCase):
    """Each test has an empty folder of its own, which is where the program runs."""

    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, (dict, list)):
            content = json.dumps(content, indent=1)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run_tool(self, *args, status=0, stdin="", cwd=None):
        """Returns the finished process, with its output as text, after checking the exit status."""
        result = subprocess.run(
            PROGRAM + [str(arg) for arg in args], input=stdin.encode(), capture_output=True,
            cwd=cwd or self.folder, timeout=120)
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        self.assertEqual(result.returncode, status, result.stdout[-3000:] + result.stderr[-3000:])
        return result

    def run_json(self, *args, **options):
        return json.loads(self.run_tool(*args, "--format", "json", **options).stdout)

    def layouts(self, *args, target="linux-x64", **options):
        """What `show` gives for one target, by type name."""
        document = self.run_json("show", *args, "--target", target, **options)
        return {entry["type"]: entry for entry in document["layouts"]}

    def assert_golden(self, name, text):
        """UPDATE_GOLDEN=1 rewrites the file; read the difference before committing it."""
        path = GOLDEN / name
        if os.environ.get("UPDATE_GOLDEN"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        self.assertEqual(text, path.read_bytes().decode())
