"""tools/chart.py draws bars in proportion, and refuses what it cannot draw."""
import json
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

CHART = Path(__file__).resolve().parents[2] / "tools/chart.py"


def case(name, ns, baseline_ns):
    return {"name": name, "ns": ns, "baseline": "plain <C>", "baseline_ns": baseline_ns}


def draw(cases, *options):
    return subprocess.run([sys.executable, CHART, *options], input=json.dumps(cases).encode(),
                          capture_output=True, check=False)


class Chart(unittest.TestCase):
    def test_bars_follow_the_ratios_and_names_stay_text(self):
        cases = [case("a & b", 2, 16), case("c", 3, 6), case("gl_d", 1, 99)]
        svg = ElementTree.fromstring(draw(cases, "--skip", "gl_*").stdout)
        bars = [float(e.get("width")) for e in svg if e.get("y") and e.get("fill") != "#fff"
                and e.tag.endswith("rect")]
        self.assertEqual([width / bars[0] for width in bars], [1, 0.25])
        self.assertLessEqual({"a & b", "8.0×", "2.0×", "against plain <C>"}, {e.text for e in svg})

    def test_a_table_has_the_chosen_cases_in_fitting_units(self):
        cases = [case("a|b", 2.5, 1500), case("c", 1, 1), {**case("ad", 4e7, 1.2e8), "per": "frame"}]
        self.assertEqual(draw(cases, "--table", "--only", "a*").stdout.decode().splitlines()[2:], [
            "| a&#124;b | 2.5 ns a item | plain &lt;C&gt; | 1.5 µs | 600.00x |",
            "| ad | 40.0 ms a frame | plain &lt;C&gt; | 120 ms | 3.00x |"])

    def test_bad_input_gets_a_message_and_no_picture(self):
        for cases in ([], {"a": 1}, [{}], [case("a", 0, 1)], [case("a", 1, -1)]):
            result = draw(cases)
            self.assertEqual((result.returncode, result.stdout), (1, b""))
            self.assertRegex(result.stderr.decode(), "^chart.py: .*\n$")


unittest.main()
