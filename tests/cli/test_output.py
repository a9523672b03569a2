"""Where output goes, and what happens when it cannot be written."""

import os
import pty
import resource
import signal
import subprocess

from tests.cli.harness import PROGRAM, CliTest


class Output(CliTest):
    def setUp(self):
        super().setUp()
        self.write("a.cs", "".join(f"struct S{i} {{ byte a; long b; }}\n" for i in range(500)))

    def start(self, *arguments, **options):
        return subprocess.run(PROGRAM + ["show", "a.cs", *arguments], cwd=self.folder, stderr=subprocess.PIPE,
                              text=True, **options)

    def test_a_file_gets_what_standard_output_would(self):
        self.assertEqual(self.run_tool("show", "a.cs", "-o", "out.txt").stdout, "")
        self.assertEqual((self.folder / "out.txt").read_text(), self.run_tool("show", "a.cs").stdout)

    def test_an_input_is_never_overwritten(self):
        before = (self.folder / "a.cs").read_text()
        (self.folder / "link.txt").symlink_to("a.cs")
        for name in ("a.cs", "./a.cs", "link.txt"):
            self.assertIn("is an input", self.run_tool("show", ".", "-o", name, status=2).stderr)
        self.assertEqual((self.folder / "a.cs").read_text(), before)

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
