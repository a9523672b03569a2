"""clrlayout against what the real runtimes answered. `./dev oracle record` makes the recordings."""

import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "oracle"))

import compare  # noqa: E402
import evidence  # noqa: E402
import recording  # noqa: E402
import runtimes  # noqa: E402

RECORDINGS = recording.load_all()


class RecordingsTest(unittest.TestCase):
    maxDiff = None

    def assert_agree(self, runtime, answers_by_target, entries_by_target, most_unpredicted):
        for rid, answers in answers_by_target.items():
            with self.subTest(runtime=runtime, target=rid):
                verdict = compare.compare(answers, entries_by_target[rid], runtime)
                self.assertEqual([], verdict.disagreements[:10])
                self.assertLess(verdict.unpredicted, most_unpredicted * verdict.compared)
                self.assertLess(verdict.declined, 0.01 * verdict.compared)

    def test_random_types(self):
        for recorded in RECORDINGS:
            program = recorded.program()
            with tempfile.TemporaryDirectory() as folder:
                source = Path(folder, "types.cs")
                source.write_text(program.source)
                entries = compare.show_sized([str(source)], recorded.runtime, list(recorded.random), program.sized)
            # Mono misreports the marshaled offsets of extended layouts, which .NET 11's types often have.
            most = 0.06 if recorded.runtime == "net11.0+mono" else 0.03
            self.assert_agree(recorded.runtime, recorded.random, entries, most_unpredicted=most)

    def test_written_cases(self):
        for recorded in RECORDINGS:
            symbols = [f"-D{name}" for name in ("MONO", "NATIVEAOT") if name in recording.symbols_of(recorded.runtime)]
            entries = compare.show([*map(str, recording.CASES), *symbols], recorded.runtime, list(recorded.cases))
            self.assert_agree(recorded.runtime, recorded.cases, entries, most_unpredicted=0.1)
            for rid, answers in recorded.cases.items():
                self.assertEqual(set(answers), set(entries[rid]), "./dev oracle record --cases-only")

    def test_every_runtime_that_can_run_is_recorded_at_its_patch(self):
        recorded = {(r.runtime, rid, version) for r in RECORDINGS for rid, version in r.versions.items()}
        self.assertEqual({(p.dialect, p.rid, p.version) for p in runtimes.platforms() if p.can_run}, recorded)

    def test_the_evidence_table_is_current(self):
        self.assertEqual(evidence.table(RECORDINGS), evidence.TABLE.read_text())

    def test_a_wrong_answer_is_noticed(self):
        entries = compare.show([*map(str, recording.CASES)], "net10.0", ["linux-x64"])["linux-x64"]
        name = "Cases.GenericReferenceArgument.NumberShelf"
        wrong_answers = [
            {"size": 14},
            {"heapSize": 24},
            {"fields": [12, 2, 0]},
            {"marshaled": None},
            {"marshaled": {"size": 13, "fields": [12, 2, 0]}},
            {"blittable": False},
            {"equalsComparesBits": True},
            {"error": "TypeLoadException"},
            {"crashed": "marshal"},
        ]
        for answer in wrong_answers:
            self.assertEqual(1, len(compare.compare({name: answer}, entries, "net10.0").disagreements), answer)
