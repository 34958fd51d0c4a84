"""Includes run one way: viewer -> io, gl -> scene -> effects -> particles -> level -> draw -> core."""
import graphlib
import posixpath
import re
import unittest
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parents[2]

# What each part of the libraries may include, besides itself.
BELOW = {
    "core": set(),
    "draw": {"core"},
    "level": {"core", "draw"},
    "particles": {"core", "draw", "level"},
    "effects": {"core", "draw", "level", "particles"},
    "scene": {"core", "draw", "level", "particles", "effects"},
    "io": {"core", "draw", "level", "particles", "scene"},
    "models": {"core", "draw", "io"},
    "gl": {"core", "draw", "scene"},
}

# These may include their own files and the public headers.
PROGRAMS = ("viewer", "examples", "tools", "media")

# The part that each public header speaks for. Any other is an effect's.
PUBLIC = {
    "core": "archive base context light params quality",
    "draw": "camera draw geometry mesh model program texture",
    "level": "level",
    "particles": "effect environment kind world",
    "scene": "composite cue lofx particles scene",
    "io": "io",
    "models": "models",
    "gl": "gl",
}
PUBLIC_FOLDER = "lib/include/lofx/"

# Headers from outside the tree that only one part of the libraries may include.
FOREIGN = {"gl": r"glad/|E?GL\w*/", "io": r"jansson|stb_", "models": r"tiny_obj"}


def part_of(path):
    if path.startswith(PUBLIC_FOLDER):
        name = PurePosixPath(path).stem
        return next((part for part, names in PUBLIC.items() if name in names.split()), "effects")
    top, second = path.split("/")[:2]
    return second if top == "lib" else top


def resolve(sources, path, name):
    """The file in the tree that an include names, on any target's search path; or None."""
    for folder in (posixpath.dirname(path), path.split("/")[0], "lib/include", "lib", "effects",
                   *PROGRAMS, "tests", ""):
        found = posixpath.normpath(posixpath.join(folder, name))
        if found in sources:
            return found
    return None


def may_include(path, name, found):
    part = part_of(path)
    if not found:
        owners = [owner for owner, pattern in FOREIGN.items() if re.match(pattern, name)]
        return part in PROGRAMS or owners in ([], [part])
    is_public = found.startswith(PUBLIC_FOLDER)
    if path.startswith(PUBLIC_FOLDER) and not is_public:
        return False
    return part_of(found) == part or (is_public if part in PROGRAMS else part_of(found) in BELOW[part])


def faults(sources):
    """`sources` has each file's text, by its path."""
    found_faults, graph = [], {}
    for path, text in sources.items():
        if part_of(path) == "tests":
            continue
        for name in re.findall(r'^\s*#\s*include\s*["<]([^">]+)', text, re.M):
            found = resolve(sources, path, name)
            graph.setdefault(path, []).append(found)
            if not may_include(path, name, found):
                found_faults.append(f"{path} includes {name}")
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        found_faults.append(f"a cycle: {' '.join(error.args[1])}")
    return found_faults


def read_tree():
    return {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
            for folder in ("lib", "effects", "tests", *PROGRAMS)
            for path in (ROOT / folder).rglob("*") if path.suffix in (".c", ".h", ".cpp")}


class Includes(unittest.TestCase):
    sources = read_tree()

    def test_they_run_one_way(self):
        self.assertEqual(faults(self.sources), [])

    def test_one_header_includes_all_of_the_main_library(self):
        public = {path.removeprefix("lib/include/") for path in self.sources
                  if path.startswith(PUBLIC_FOLDER)}
        included = re.findall(r"#include <(.*)>", self.sources[PUBLIC_FOLDER + "lofx.h"])
        self.assertEqual(public - set(included), {"lofx/lofx.h", "lofx/gl.h", "lofx/io.h", "lofx/models.h"})

    def test_a_wrong_one_is_caught(self):
        empty = dict.fromkeys(self.sources, "")
        for path, name in [
            ("lib/core/new.c", "lofx/draw.h"),
            ("lib/draw/new.c", "particles/world.h"),
            ("lib/particles/new.c", "chain/pass.h"),
            ("lib/gl/new.c", "lofx/water.h"),
            ("effects/water/new.c", "lofx/gl.h"),
            ("effects/water/new.c", "glad/gl.h"),
            ("lib/io/new.c", "../../viewer/picture.h"),
            ("lib/include/lofx/new.h", "core/vector.h"),
            ("viewer/new.c", "core/vector.h"),
            ("examples/new.c", "picture.h"),
        ]:
            self.assertEqual(faults({**empty, path: f"#include <{name}>"}), [f"{path} includes {name}"])
        cycle = {"viewer/a.h": '#include "b.h"', "viewer/b.h": '#include "a.h"'}
        self.assertRegex(faults(cycle)[0], "a cycle")


if __name__ == "__main__":
    unittest.main()
