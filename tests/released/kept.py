"""Nothing in the records is gone or changed. The environment gives CC, and what surface.py needs."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from surface import COMMANDS_RECORD, HERE, INCLUDE, INTERFACE_RECORD, command_facts


def complaint(include):
    """What the compiler holds against the headers in this folder."""
    done = subprocess.run([os.environ["CC"], "-std=c11", "-fsyntax-only", f"-I{include}",
                           "-include", HERE / "assertions.h", "-xc", INTERFACE_RECORD],
                          stderr=subprocess.PIPE, encoding="utf-8", check=False)
    return (done.stderr or "it failed") if done.returncode else ""


class Released(unittest.TestCase):
    def complaint_after(self, header, old, new):
        with tempfile.TemporaryDirectory() as folder:
            path = shutil.copytree(INCLUDE / "lofx", Path(folder, "lofx")) / header
            self.assertIn(old, path.read_text())
            path.write_text(path.read_text().replace(old, new))
            return complaint(folder)

    def test_the_interface_is_kept(self):
        said = complaint(INCLUDE)
        self.assertFalse(said, f"\n{said}")

    def test_the_commands_are_kept(self):
        recorded = set(COMMANDS_RECORD.read_text().splitlines())
        self.assertIn("lofx render --gl gles1", recorded)
        self.assertFalse(recorded - set(command_facts()), "these are gone")

    def test_a_change_is_caught(self):
        for header, old, new, cause in [
            ("world.h", "lofx_stop(", "lofx_halt(", "lofx_stop"),
            ("world.h", "float dt", "double dt", "lofx_world_update has another type"),
            ("world.h", "const float *x,", "float *x,", "lofx_ground_query.x has another type"),
            ("base.h", "float min, max;", "float max, min;", "lofx_range.min moved"),
            ("draw.h", "bool npot;", "bool npot, in_padding;", "lofx_caps.max_texture_size moved"),
            ("draw.h", "lofx_clearing clear;", "", "clear"),
            ("base.h", "LOFX_OK,", "LOFX_OK, LOFX_NEW,", "LOFX_ERROR_MEMORY has another value"),
            ("effect.h", "EMITTERS 64", "EMITTERS 32", "LOFX_MAX_EMITTERS has another value"),
        ]:
            with self.subTest(new):
                self.assertIn(cause, self.complaint_after(header, old, new))

    def test_an_addition_passes(self):
        for header, old, new in [
            ("base.h", "} lofx_result;", "LOFX_NEW } lofx_result; void lofx_new(void);"),
            ("camera.h", "} lofx_fog;", "float height; } lofx_fog;"),
        ]:
            with self.subTest(new):
                self.assertEqual(self.complaint_after(header, old, new), "")


if __name__ == "__main__":
    unittest.main()
