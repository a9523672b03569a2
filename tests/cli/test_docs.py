"""Runs the examples in the README and the manual, so that they cannot go stale."""

import os
import re
import shutil
import subprocess

from tests.cli.harness import PROGRAM, ROOT, CliTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    """Each `$ command` of a console block, with the output shown under it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.S | re.M):
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, _, output = example.partition("\n")
            yield command, output.rstrip("\n")


def pattern(shown):
    """`...` alone on a line stands for any lines."""
    return "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in shown.splitlines())


class Docs(CliTest):
    def test_examples_print_what_they_show(self):
        environment = {**os.environ, "PATH": os.path.dirname(PROGRAM[-1]) + os.pathsep + os.environ["PATH"]}
        count = 0
        for page in PAGES:
            folder = self.folder / page.name
            shutil.copytree(ROOT / "samples", folder / "samples")
            for command, shown in examples(page):
                count += 1
                with self.subTest(page=page.name, command=command):
                    printed = subprocess.run(command, shell=True, cwd=folder, env=environment, text=True,
                                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
                    printed = printed.rstrip("\n") + "\n" if printed else ""
                    self.assertTrue(re.fullmatch(pattern(shown), printed), f"shown:\n{shown}\nprinted:\n{printed}")
        self.assertGreater(count, 5)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name} links to {target}")

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"docs/{page.name}", PAGES[0].read_text())
