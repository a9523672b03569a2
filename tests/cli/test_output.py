"""Where output goes, and what happens when it cannot be written."""

import os
import pty
import resource
import shutil
import signal
import subprocess
import time
import unittest

from tests.cli.harness import PROGRAM, CliTest


class Output(CliTest):
    def setUp(self):
        super().setUp()
        self.write("a.cs", "".join(f"struct S{i} {{ byte a; long b; }}\n" for i in range(500)))

    def start(self, *arguments, **options):
        return subprocess.run(PROGRAM + ["show", "a.cs", *arguments], cwd=self.folder, stderr=subprocess.PIPE,
                              text=True, **options)

    def contents(self):
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in self.folder.rglob("*")
                if path.is_file()}

    def test_a_file_gets_what_standard_output_would(self):
        self.assertEqual(self.run_tool("show", "a.cs", "-o", "out.txt").stdout, "")
        self.assertEqual((self.folder / "out.txt").read_text(), self.run_tool("show", "a.cs").stdout)

    def test_an_input_is_never_overwritten(self):
        before = (self.folder / "a.cs").read_text()
        (self.folder / "link.txt").symlink_to("a.cs")
        for name in ("a.cs", "./a.cs", "link.txt"):
            self.assertIn("is an input", self.run_tool("show", ".", "-o", name, status=2).stderr)
        self.assertEqual((self.folder / "a.cs").read_text(), before)

    def test_code_that_this_run_does_not_read_is_safe_too(self):
        self.write("clrlayout.json", {"inputs": ["a.cs", "B/B.csproj", "types.json"]})
        for name in ("B/B.csproj", "B/b.cs", "types.json"):
            self.write(name, "mine")
            self.run_tool("show", "a.cs", "-o", name, status=2)
            self.assertEqual((self.folder / name).read_text(), "mine")

    def test_an_open_descriptor_is_written_through(self):
        report = self.run_tool("show", "a.cs").stdout
        (self.folder / "link").symlink_to("/dev/stdout")
        for name in ("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link"):
            for mode in ("a", "r+"):
                with self.subTest(name=name, mode=mode), open(self.write("log", "before\n"), mode) as log:
                    log.seek(0, os.SEEK_END)
                    self.assertEqual(self.start("-o", name, stdout=log).returncode, 0)
                    os.write(log.fileno(), b"after\n")
                    self.assertEqual((self.folder / "log").read_text(), f"before\n{report}after\n")

    def test_a_pipe_or_a_device_is_written_through(self):
        os.mkfifo(self.folder / "pipe")
        with subprocess.Popen(["cat", "pipe"], cwd=self.folder, stdout=subprocess.PIPE, text=True) as reader:
            self.run_tool("size", "int", "-o", "pipe")
            self.assertEqual(reader.stdout.read(), self.run_tool("size", "int").stdout)
        self.assertTrue((self.folder / "pipe").is_fifo())
        (self.folder / "null").symlink_to(os.devnull)
        self.run_tool("size", "int", "-o", "null")
        self.assertTrue((self.folder / "null").is_char_device())

    def test_no_command_overwrites_a_baseline_or_a_configuration(self):
        self.write("a.cs", "struct S { int a; }")
        self.write("clrlayout.json", {"baseline": "layouts.json"})
        self.write("ci/strict.json", {"failOnWarnings": True})
        self.run_tool("check", "--update-baseline")
        self.run_tool("check", "--baseline", "ci/other.json", "--update-baseline")
        (self.folder / "link").symlink_to("layouts.json")
        os.link(self.folder / "clrlayout.json", self.folder / "hard")
        before = self.contents()
        for command in (["show"], ["size", "S"], ["list"], ["check"], ["optimize"], ["diff", "a.cs", "a.cs"],
                        ["export", "--to", "json"], ["targets"], ["explain"], ["show", "--no-config"]):
            for name, kind in (("layouts.json", "baseline"), ("link", "baseline"), ("ci/other.json", "baseline"),
                               ("hard", "configuration"), ("ci/strict.json", "configuration"),
                               ("ci/clrlayout.json", "configuration")):
                with self.subTest(command=command, name=name):
                    self.assertIn(f"is a {kind}", self.run_tool(*command, "-o", name, status=2).stderr)
        self.assertEqual(self.contents(), before)

    def test_a_baseline_is_safe_even_when_damaged_or_not_yet_written(self):
        self.write("clrlayout.json", {"baseline": "layouts.json"})
        self.run_tool("check", "--update-baseline", "-o", "./layouts.json", status=2)
        self.run_tool("check", "--baseline", "new.json", "--update-baseline", "-o", "new.json", status=2)
        self.assertEqual(sorted(self.contents()), ["a.cs", "clrlayout.json"])
        self.write("layouts.json", "<<<<<<< HEAD")
        self.run_tool("targets", "-o", "layouts.json", status=2)

    def test_an_earlier_report_is_replaced(self):
        for command in (["show"], ["check"], ["list"], ["explain"], ["targets"], ["show"]):
            self.run_tool(*command, "--format", "json", "-o", "out.json")
        self.assertIn('"layouts"', (self.folder / "out.json").read_text())

    def test_a_baseline_and_its_report_are_written_together_or_not_at_all(self):
        for report in ("no/out.txt", "x" * 300, "/dev/full"):
            self.run_tool("check", "--baseline", "layouts.json", "--update-baseline", "-o", report, status=2)
            self.assertEqual(sorted(self.contents()), ["a.cs"])

    def test_a_missing_folder_is_an_error(self):
        self.assertIn("cannot write no/out.txt", self.run_tool("show", "a.cs", "-o", "no/out.txt", status=2).stderr)

    def test_a_write_that_fails_leaves_the_old_file_whole(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.write("out.txt", "old")
        result = self.start("-o", "out.txt", preexec_fn=limit_file_size)
        self.assertEqual(result.returncode, 2)
        self.assertIn("cannot write out.txt", result.stderr)
        self.assertEqual((self.folder / "out.txt").read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.cs", "out.txt"])

    def test_a_signal_in_the_middle_of_a_write_leaves_nothing_behind(self):
        self.write("out.txt", "old")
        result = self.start("-o", "out.txt", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)))
        self.assertEqual(result.returncode, -signal.SIGXFSZ)
        self.assertEqual((self.folder / "out.txt").read_text(), "old")
        self.assertEqual(sorted(self.contents()), ["a.cs", "out.txt"])

    def test_an_interrupt_at_any_time_leaves_the_old_file_or_the_new(self):
        command = ["show", "a.cs", "--target", "all", "--format", "json"]
        whole = self.run_tool(*command).stdout
        for step in range(30):
            self.write("out.txt", "old")
            with subprocess.Popen(PROGRAM + command + ["-o", "out.txt"], cwd=self.folder) as process:
                time.sleep(0.001 * 1.22 ** step)
                process.send_signal((signal.SIGINT, signal.SIGTERM, signal.SIGHUP)[step % 3])
            self.assertEqual(sorted(self.contents()), ["a.cs", "out.txt"])
            self.assertTrue((self.folder / "out.txt").read_text() in ("old", whole))
            if process.returncode == 0:
                break

    def test_a_closed_pipe_ends_quietly(self):
        for restores_sigpipe in (True, False):
            reader, writer = os.pipe()
            os.close(reader)
            self.assertEqual(self.start(stdout=writer, restore_signals=restores_sigpipe).stderr, "")
            os.close(writer)

    def test_colour_is_for_a_terminal_only(self):
        def on_terminal(**environment):
            ours, theirs = pty.openpty()
            variables = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
            self.start("--type", "S1", stdout=theirs, env=variables)
            text = os.read(ours, 4096)
            os.close(ours)
            os.close(theirs)
            return text

        self.assertIn(b"\x1b[", on_terminal())
        self.assertNotIn(b"\x1b[", on_terminal(NO_COLOR="1"))
        self.assertNotIn("\x1b", self.run_tool("show", "a.cs").stdout)

    def test_control_characters_do_not_reach_the_terminal(self):
        self.write("b\x1b[2J.cs", b"struct A { Gone g; } // \x1b]0;title\x07 \xff")
        result = self.run_tool("show", "b\x1b[2J.cs", status=1)
        self.assertNotRegex(result.stdout + result.stderr, "[\x07\x1b]")
        self.assertIn("b\\u001b[2J.cs", result.stderr)


@unittest.skipUnless(os.geteuid() == 0, "only root can act as another user")
class OtherUsers(CliTest):
    """The program runs as an ordinary user, whom the system holds to the permissions."""

    USER = 12345
    WASTEFUL = "struct %s { byte a; long b; byte c; }"

    def run_as_user(self, *arguments):
        self.folder.chmod(0o777)
        program = shutil.copy(PROGRAM[-1], self.folder / "program")
        return subprocess.run([program, *arguments], cwd=self.folder, user=self.USER, group=self.USER, extra_groups=[],
                              capture_output=True, text=True)

    def test_one_folder_that_is_not_writable_stops_every_edit(self):
        for name in ("A", "B", "C"):
            path = self.write(f"src/{name}/{name}.cs", self.WASTEFUL % name)
            for owned in (path, path.parent):
                os.chown(owned, self.USER, self.USER)
        (self.folder / "src/B").chmod(0o555)
        result = self.run_as_user("optimize", "src", "--type", "*", "--write")
        self.assertEqual(result.returncode, 2)
        self.assertRegex(result.stderr, "(?s)src/B/B.cs.*No file was changed")
        self.assertEqual({path.name: path.read_text() for path in (self.folder / "src").glob("*/*")},
                         {f"{name}.cs": self.WASTEFUL % name for name in "ABC"})

    def test_a_file_of_another_owner_keeps_its_owner_or_is_refused(self):
        shared = self.write("shared.txt", "old")
        shared.chmod(0o666)
        private = self.write("private.txt", "old")
        private.chmod(0o644)
        self.assertEqual(self.run_as_user("size", "int", "-o", "shared.txt").returncode, 0)
        self.assertEqual((shared.stat().st_uid, shared.read_text()), (0, self.run_tool("size", "int").stdout))
        self.assertEqual(self.run_as_user("size", "int", "-o", "private.txt").returncode, 2)
        self.assertEqual(private.read_text(), "old")
