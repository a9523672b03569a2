"""Surprises that people have reported. NAME.jsonl is what .NET 10 on linux-x64 answered for NAME.cs."""

import json
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "oracle"))

import compare  # noqa: E402


class ReportedTest(unittest.TestCase):
    def test_each_case_agrees(self):
        sources = sorted(Path(__file__).parent.glob("reported/*.cs"))
        self.assertTrue(sources)
        for source in sources:
            with self.subTest(source.name):
                lines = map(json.loads, source.with_suffix(".jsonl").read_text().splitlines())
                answers = {answer["type"]: answer for answer in lines}
                entries = compare.show([str(source)], "net10.0", ["linux-x64"])["linux-x64"]
                self.assertEqual(compare.Verdict(compared=len(entries)), compare.compare(answers, entries, "net10.0"))
