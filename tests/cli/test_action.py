"""Runs the steps of action.yml as GitHub's runner would.

The shell text, the scripts that it calls, `dev` and the program are real. The package manager, sudo and CMake are
mocks, and the cache is a folder.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import unittest

import yaml

from tests.cli.harness import PROGRAM, ROOT, CliTest
from tests.cli.test_crosscheck import HAS_CLANG

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
CLANG_PACKAGES = {"libclang-cpp19", "libclang-common-19-dev"}
# The runner starts `shell: bash` in this way.
BASH = ["bash", "--noprofile", "--norc", "-e", "-o", "pipefail"]

MOCKS = {
    "sudo": 'exec "$@"',
    "apt-get": """
        [[ -z $BREAK_APT ]] || exit 100
        [[ $1 != install ]] || printf '%s\\n' "${@:2}" | grep -v '^-' >>"$MACHINE/packages" """,
    "dpkg-query": """
        for package in "${@:4}"; do grep -qxF -- "$package" "$MACHINE/packages" && echo "$package installed"; done""",
    "cmake": """
        case $1 in
          -S) mkdir -p "$4" ;;
          --build)
            [[ -z $BREAK_BUILD ]] || exit 1
            echo built >>"$MACHINE/builds"
            install -D "$MACHINE/program" "$2/bin/clrlayout" ;;
          --install) install -D "$2/bin/clrlayout" "${@: -1}/bin/clrlayout" ;;
        esac""",
}
# What the mock build makes. It records its arguments, and becomes the real program.
BUILT_PROGRAM = f"""printf '%s\\0' "$@" >"$MACHINE/arguments"; exec {shlex.join(PROGRAM)} "$@" """

PACKET = "struct Packet { public byte Kind; public int Length; }"


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/bash\n{body}\n")
    path.chmod(0o755)


class Job:
    """A fresh machine, with no packages and an empty RUNNER_TEMP. Jobs share the test's checkout and cache."""

    def __init__(self, test, **environment):
        test.job_count += 1
        self.test = test
        self.machine = test.folder / f"machine {test.job_count}"
        self.temp = self.machine / "temp"
        self.temp.mkdir(parents=True)
        for record in ("packages", "builds", "arguments"):
            (self.machine / record).touch()
        for name, body in MOCKS.items():
            write_script(self.machine / "bin" / name, body)
        write_script(self.machine / "program", BUILT_PROGRAM)
        self.environment = {
            **os.environ, **environment, "PATH": f"{self.machine / 'bin'}:{os.environ['PATH']}",
            "MACHINE": str(self.machine), "RUNNER_TEMP": str(self.temp), "RUNNER_ARCH": "X64",
            "GITHUB_ACTION_PATH": str(test.action), "GITHUB_OUTPUT": str(self.machine / "output")}

    def use_action(self, **inputs):
        """Runs the steps until one fails, since none of them has a condition such as `always()`."""
        self.context = {f"inputs.{name}": each["default"] for name, each in ACTION["inputs"].items()}
        self.context.update({f"inputs.{name.replace('_', '-')}": value for name, value in inputs.items()})
        self.context["runner.temp"] = str(self.temp)
        self.log, self.status = "", 0
        for step in ACTION["runs"]["steps"]:
            # A key that this runner does not imitate, such as continue-on-error, could hide a failure.
            self.test.assertLessEqual(set(step), {"name", "id", "if", "uses", "with", "shell", "run", "env",
                                                  "working-directory"})
            if self.status == 0 and self.holds(step.get("if")):
                outputs = self.run_script(step) if "run" in step else self.use_cache(step)
                self.context.update({f"steps.{step.get('id')}.outputs.{key}": value for key, value in outputs.items()})
        return self

    def expand(self, text):
        """An unknown name is an error here, where GitHub would give an empty string."""
        return re.sub(r"\$\{\{ *(.*?) *\}\}", lambda match: self.context[match[1]], text)

    def holds(self, condition):
        if condition is None:
            return True
        name, operator, literal = re.fullmatch(r"(\S+) ([!=]=) '(.*)'", condition).groups()
        return (self.context[name].lower() == literal.lower()) == (operator == "==")

    def run_script(self, step):
        self.test.assertEqual(step["shell"], "bash")
        (self.machine / "step.sh").write_text(self.expand(step["run"]))
        (self.machine / "output").write_text("")
        result = subprocess.run(
            BASH + [self.machine / "step.sh"], cwd=self.test.checkout / self.expand(step.get("working-directory", "")),
            env={**self.environment, **{name: self.expand(value) for name, value in step.get("env", {}).items()}},
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=120)
        self.log += result.stdout
        self.status = result.returncode
        return dict(line.split("=", 1) for line in (self.machine / "output").read_text().splitlines())

    def use_cache(self, step):
        self.test.assertEqual(set(step["with"]), {"path", "key"})
        path, entry = self.expand(step["with"]["path"]), self.test.cache / self.expand(step["with"]["key"])
        if step["uses"] == "actions/cache/save@v4":
            shutil.copytree(path, entry)
            return {}
        self.test.assertEqual(step["uses"], "actions/cache/restore@v4")
        if entry.exists():
            shutil.copytree(entry, path, dirs_exist_ok=True)
        return {"cache-hit": "true" if entry.exists() else ""}

    @property
    def packages(self):
        return set((self.machine / "packages").read_text().split())

    @property
    def builds(self):
        return len((self.machine / "builds").read_text().split())

    @property
    def arguments(self):
        """Those of the program's last run."""
        return (self.machine / "arguments").read_text().split("\0")[:-1]


@unittest.skipUnless(sys.platform == "linux" and len(PROGRAM) == 1, "the action is for Linux")
class ActionTest(CliTest):
    def setUp(self):
        super().setUp()
        self.job_count = 0
        self.action, self.checkout, self.cache = (self.folder / name for name in ("the action", "checkout", "cache"))
        shutil.copytree(ROOT / "packaging/action", self.action / "packaging/action")
        shutil.copy(ROOT / "dev", self.action)
        self.write("the action/layout/engine.cpp", "// version 1")
        self.write("checkout/.git/HEAD", "")
        self.write("checkout/src/a.cs", PACKET)
        self.run_tool("check", "src", "--baseline", "layouts.json", "--update-baseline", cwd=self.checkout)

    def change_the_layout(self):
        self.write("checkout/src/a.cs", PACKET.replace("int", "long"))

    def expect(self, job, status):
        self.assertEqual(job.status, status, job.log)
        return job

    def run_job(self, arguments="src --baseline layouts.json", status=0, **inputs):
        return self.expect(Job(self).use_action(arguments=arguments, **inputs), status)


class CacheTest(ActionTest):
    def test_a_miss_builds_and_a_hit_does_not(self):
        self.assertEqual([self.run_job().builds for _ in range(2)], [1, 0])

    def test_a_changed_layout_fails_on_a_miss_and_on_a_hit(self):
        self.change_the_layout()
        for builds in (1, 0):
            job = self.run_job("src\n--baseline layouts.json\n", status=1)
            self.assertEqual(job.builds, builds)
            self.assertRegex(job.log, r"(?m)^::error file=src/a.cs,line=1,.*CL2004")

    def test_clang_is_installed_on_a_miss_and_on_a_hit(self):
        for _ in range(2):
            self.assertLessEqual(CLANG_PACKAGES | {"g++"}, self.run_job().packages)

    def test_packages_that_are_there_are_left_alone(self):
        self.run_job()
        job = Job(self, BREAK_APT="1")
        (job.machine / "packages").write_text("\n".join(CLANG_PACKAGES | {"g++"}))
        self.expect(job.use_action(), 0)

    @unittest.skipUnless(HAS_CLANG, "this build has no Clang part")
    def test_headers_are_compared_on_a_miss_and_on_a_hit(self):
        self.write("checkout/a.h", "struct Packet { char Kind; long long Length; };")
        self.write("checkout/clrlayout.json", {"inputs": ["src"], "crosscheck": {"headers": ["a.h"]}})
        for _ in range(2):
            self.assertIn("CL3001", self.run_job("--target linux-x64", status=1).log)

    def test_any_change_to_the_source_gives_another_key(self):
        source = self.action / "layout/engine.cpp"
        self.run_job()
        for name, change in {
                "an edit": lambda: source.write_text("// version 2"),
                "a new name": lambda: source.rename(source.with_suffix(".h")),
                "a new folder": lambda: self.write("the action/other/a.cpp", ""),
                "the packaging": lambda: self.write("the action/packaging/CMakeLists.txt", "")}.items():
            with self.subTest(name):
                change()
                self.assertEqual(self.run_job().builds, 1)

    def test_a_damaged_entry_is_not_trusted(self):
        self.run_job()
        self.change_the_layout()
        [program] = self.cache.glob("*/bin/clrlayout")
        for damage in ("", "#!/bin/sh\necho clrlayout 0.0.1\n"):
            program.write_text(damage)
            self.assertEqual(self.run_job(status=1).builds, 1)

    def test_another_version_in_the_same_job_is_replaced(self):
        job = self.run_job()
        self.write("the action/layout/engine.cpp", "// version 2")
        self.assertEqual(self.expect(job.use_action(), 0).builds, 2)

    def test_a_failure_to_install_fails_the_step_and_caches_nothing(self):
        empty = Job(self)
        (empty.machine / "program").write_text("")
        for job in (Job(self, BREAK_APT="1"), Job(self, BREAK_BUILD="1"), empty):
            self.assertNotEqual(job.use_action().status, 0)
            self.assertFalse(self.cache.exists())


class ArgumentsTest(ActionTest):
    def test_every_way_to_write_them_reaches_the_baseline(self):
        self.change_the_layout()
        for text in ["src --baseline layouts.json", "src\n--baseline\nlayouts.json\n",
                     "src\r\n--baseline layouts.json\r\n", "src\r--baseline layouts.json",
                     "\n\n  src\t--baseline   layouts.json  \n\n", "src \\\n  --baseline layouts.json",
                     "src \\ --baseline layouts.json", "'src' \"--baseline\" lay'out's.json",
                     "# what's checked\nsrc # the \"sources\n--baseline layouts.json"]:
            with self.subTest(text):
                self.assertEqual(self.run_job(text, status=1).arguments,
                                 ["check", "--format", "github", "src", "--baseline", "layouts.json"])

    def test_quotes_keep_spaces_and_other_marks(self):
        names = ["My Game/é.cs", "it's #1/b.cs", "C#/c.cs"]
        for number, name in enumerate(names):
            self.write(f"checkout/{name}", f"struct S{number} {{ int a; }}")
        job = self.run_job("'My Game/é.cs' \"it's #1/b.cs\"\nC#/c.cs --type='S*'")
        self.assertEqual(job.arguments[3:], names + ["--type=S*"])
        self.assertIn("Checked 3 types", job.log)

    def test_nothing_is_expanded_or_executed(self):
        words = ["$(touch${IFS}ran)", "`touch${IFS}ran`", ";touch", "ran", "$HOME", "~", "{a,b}", ">ran", "a\\b", "*"]
        self.assertEqual(self.run_job(" ".join(words), status=2).arguments[3:], words)
        self.assertEqual(self.run_job('"$(touch ran)"', status=2).arguments[3:], ["$(touch ran)"])
        self.assertEqual(list(self.folder.rglob("ran")), [])

    def test_a_glob_is_for_types_and_fails_as_a_path(self):
        self.write("checkout/Pack.txt", "")
        self.assertIn("Checked 1 type", self.run_job("src --type Pack*").log)
        self.assertIn("src/*.cs", self.run_job("src/*.cs", status=2).log)

    def test_no_arguments_use_the_configuration(self):
        self.write("checkout/clrlayout.json", {"inputs": ["src"], "baseline": "layouts.json"})
        self.change_the_layout()
        self.expect(Job(self).use_action(), 1)
        for text in ("", " \r\n\n"):
            self.assertEqual(self.run_job(text, status=1).arguments, ["check", "--format", "github"])

    def test_what_would_check_less_than_was_meant_is_refused(self):
        for text in ["src --help", "-h", "-hj2", "src 'My Game", 'src "a\nb"', 'src --config ""',
                     "src # as YAML's > joins it: --baseline layouts.json\n", "# all of it\n",
                     "src -o --fail-on-warnings"]:
            with self.subTest(text):
                job = self.run_job(text, status=2)
                self.assertIn("::error title=clrlayout::arguments: ", job.log)
                self.assertEqual(job.arguments, ["--version"])

    def test_the_programs_own_refusals_fail_the_step(self):
        for text in ["src --baseline", "src --baseline missing.json", "src --basline layouts.json", "missing"]:
            with self.subTest(text):
                self.assertIn("clrlayout: error: ", self.run_job(text, status=2).log)

    def test_a_comparison_that_is_turned_off_is_a_warning(self):
        for text in ["src\n# --baseline layouts.json", "src --baseline layouts.json --update-baseline"]:
            with self.subTest(text):
                self.assertIn("::warning title=clrlayout::", self.run_job(text).log)
        self.assertNotIn("::warning", self.run_job("src\n# a well-known folder - ours").log)

    def test_another_format_takes_the_place_of_annotations(self):
        self.change_the_layout()
        self.run_job("src --baseline layouts.json --format sarif -o out.sarif", status=1)
        [run] = json.loads((self.checkout / "out.sarif").read_text())["runs"]
        self.assertEqual([result["ruleId"] for result in run["results"]], ["CL2004"])

    def test_annotations_start_at_the_root_from_any_working_directory(self):
        self.change_the_layout()
        job = self.run_job("a.cs --baseline ../layouts.json", working_directory="src", status=1)
        self.assertIn("::error file=src/a.cs,", job.log)


class HookTest(CliTest):
    def test_the_pre_commit_hook_checks_everything_on_every_commit(self):
        [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
        self.assertEqual((hook["always_run"], hook["pass_filenames"]), (True, False))
        self.write("a.cs", "struct S { Missing a; }")
        self.assertIn("CL1002", self.run_tool(*shlex.split(hook["entry"])[1:], status=1).stdout)
