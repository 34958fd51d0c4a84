"""No files of the libraries call one another in a circle. The environment gives NM, and OBJECTS,
a file that lists the object files."""
import graphlib
import os
import subprocess
import unittest
from pathlib import Path


def read_symbols():
    """Each object file's global symbols, as (file, symbol, whether it is defined there)."""
    objects = Path(os.environ["OBJECTS"]).read_text(encoding="utf-8").splitlines()
    listing = subprocess.run([os.environ["NM"], "-gPA", *filter(None, objects)], check=True,
                             stdout=subprocess.PIPE, encoding="utf-8").stdout
    for line in listing.splitlines():
        file, _, rest = line.rpartition(": ")
        symbol, kind = rest.split()[:2]
        if "lofx_" in symbol:
            yield file, symbol, kind != "U"


def find_circle(symbols):
    """The calls that make one circle, or an empty list."""
    homes = {symbol: file for file, symbol, is_defined in symbols if is_defined}
    calls = {}
    for file, symbol, is_defined in symbols:
        if not is_defined and symbol in homes:
            calls.setdefault(file, {})[homes[symbol]] = symbol
    try:
        graphlib.TopologicalSorter(calls).prepare()
    except graphlib.CycleError as error:
        files = error.args[1]
        return [f"{caller} uses {calls[caller][home]}" for home, caller in zip(files, files[1:])]
    return []


class Calls(unittest.TestCase):
    symbols = list(read_symbols())

    def test_they_run_one_way(self):
        self.assertEqual(find_circle(self.symbols), [])

    def test_a_circle_is_caught(self):
        context = next(file for file, symbol, is_defined in self.symbols
                       if is_defined and symbol.endswith("lofx_context_create"))
        update = next(symbol for _, symbol, _ in self.symbols if symbol.endswith("lofx_world_update"))
        self.assertIn(f"{context} uses {update}", find_circle([*self.symbols, (context, update, False)]))


if __name__ == "__main__":
    unittest.main()
