"""crosscheck against what happened in real calls. `./dev oracle calls record` makes the recording."""

import sys
import unittest
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "oracle"))

from calls import judge  # noqa: E402
from calls.pairs import Form  # noqa: E402
from calls.spellings import TARGETS  # noqa: E402
from tests.cli.test_crosscheck import HAS_CLANG  # noqa: E402


@unittest.skipUnless(HAS_CLANG, "this build has no Clang part")
class RealCallsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.recording = judge.load(judge.RECORDING)
        cls.pairs = cls.recording.pairs()
        cls.opinions = judge.ask(cls.pairs, list(TARGETS))

    def test_each_call_that_misbehaved_is_an_error_and_no_right_one_has_a_finding(self):
        disagreements = judge.disagreements(self.pairs, self.recording, self.opinions)
        self.assertFalse(disagreements, "\n" + "\n".join(disagreements))

    def test_each_target_has_many_right_calls_many_that_misbehaved_and_few_skipped(self):
        for target in TARGETS:
            counts = judge.counts(self.pairs, target, self.recording.outcomes[target], self.opinions[target])
            self.assertGreater(min(counts["right"], counts["misbehaved"]), len(self.pairs) / 3, target)
            self.assertLess(counts["skipped"], len(self.pairs) / 100, target)

    def test_a_miss_and_a_false_alarm_are_noticed(self):
        target = "linux-x64"
        outcomes, opinions = self.recording.outcomes[target], self.opinions[target]
        right = next(pair for pair in self.pairs if target in pair.right_on)
        wrong = next(pair for pair in self.pairs if outcomes[pair.index] != judge.WORKED)
        warned = replace(opinions[right.index], findings=["warning: something"])
        self.assertEqual("false alarm", judge.disagreement(right, target, judge.WORKED, warned))
        self.assertIn("no error", judge.disagreement(wrong, target, outcomes[wrong.index], warned))

    def test_the_other_forms_of_call_agree_too(self):
        for form in set(Form) - {Form.PLAIN}:
            with self.subTest(form):
                recording = judge.load(judge.recording_of(form))
                pairs = recording.pairs()
                disagreements = judge.disagreements(pairs, recording, judge.ask(pairs, list(recording.outcomes)))
                self.assertFalse(disagreements, "\n" + "\n".join(disagreements))
