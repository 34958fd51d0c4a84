#!/usr/bin/env python3
"""Each fault that check.py looks for is made on purpose, on a real driver, and must fail it."""
import contextlib
import io
import unittest

import check
import drivers
import record
from drivers import DRIVERS, Figure

WAY = "gles2 shader"

VERTEX = "attribute vec4 a_position; varying vec4 v; void main() { v = a_position; %s gl_Position = v; }"
FRAGMENT = "varying vec4 v; void main() { vec4 c = v; %s gl_FragColor = c; }"


def program(vertex_steps=0, fragment_steps=0):
    """No compiler can fold these steps together."""
    return {"name": "trial", "vertex": VERTEX % ("v = v * v.yzwx + v.wxyz;" * vertex_steps),
            "fragment": FRAGMENT % ("c = c * c.yzwx + c.wxyz;" * fragment_steps)}


def run(driver, *cases):
    return drivers.run(DRIVERS[driver], WAY, list(cases))


def renamed(found, name):
    return {figure._replace(subject=name): count for figure, count in found.figures.items()
            if figure.kind in ("jobs", "reloads")}


class Faults(unittest.TestCase):
    def expect(self, status, pattern, found, recorded=None):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            actual = check.judge(found, found.figures if recorded is None else recorded)
        self.assertRegex(printed.getvalue(), pattern)
        self.assertEqual(actual, status, printed.getvalue())

    def test_a_short_program_passes_and_is_counted(self):
        for name, driver in DRIVERS.items():
            with self.subTest(name):
                found = run(name, program(2, 2))
                self.expect(0, "^$", found)
                for stage in driver.stages:
                    self.assertGreaterEqual(found.figures[Figure(stage, "trial", WAY, name)], 2)

    def test_a_driver_that_does_not_load_fails_by_the_renderers_name(self):
        for name, driver in DRIVERS.items():
            with self.subTest(name):
                software = driver._replace(built=False, environment={"LIBGL_ALWAYS_SOFTWARE": "true",
                                                                     "MESA_LOADER_DRIVER_OVERRIDE": "swrast"})
                self.expect(1, 'the renderer is "llvmpipe', drivers.run(software, WAY, []))

    def test_another_gpu_fails_by_the_renderers_name(self):
        newer = DRIVERS["panfrost"]._replace(environment={"PAN_GPU_ID": "7212"})
        self.expect(1, 'the renderer is "Mali-G52', drivers.run(newer, WAY, []))

    def test_a_rejected_shader_fails(self):
        for name in DRIVERS:
            with self.subTest(name):
                self.expect(1, "does not compile", run(name, program() | {"fragment": FRAGMENT % "c = 1;"}))

    def test_a_vertex_shader_that_links_but_is_too_long_fails(self):
        for name in "lima", "r300":
            with self.subTest(name):
                self.expect(1, 'skipped: the vertex shader of "trial"', run(name, program(vertex_steps=300)))

    def test_a_fragment_shader_that_is_too_long_fails(self):
        for name in "i915", "r300":
            with self.subTest(name):
                self.expect(1, 'skipped: the fragment shader of "trial"', run(name, program(fragment_steps=70)))

    def test_more_instructions_fail_and_fewer_pass_with_a_hint(self):
        for name, driver in DRIVERS.items():
            short, long = run(name, program(2, 2)), run(name, program(12, 12))
            for stage in driver.stages:
                with self.subTest(name, stage=stage):
                    self.expect(1, f"{stage} instructions rose", long, short.figures)
                    self.expect(0, f"(?s){stage} instructions fell.*record_drivers", short, long.figures)

    def test_more_jobs_and_reloads_fail(self):
        for name in "vc4", "lima":
            dry = renamed(run(name, check.scene("smoke")), "frame")
            wet = drivers.Findings(renamed(run(name, check.scene("pool")), "frame"))
            with self.subTest(name):
                self.expect(1, "jobs rose from 1 to", wet, dry)
                self.expect(1, "reloads rose from 0 to", wet, dry)

    def test_a_reload_that_low_quality_adds_fails_even_if_recorded(self):
        for name in "vc4", "lima":
            with self.subTest(name):
                found = run(name, check.scene("smoke"), check.scene("smoke", 0) | {"scene": "pool"})
                self.expect(1, r"smoke at quality 0: \d+ reloads, but 0 at quality 1", found)

    def test_a_chain_over_its_budget_fails(self):
        found = run("vc4", check.five(1, True) | {"chain": check.FIVE * 2})
        self.expect(1, "FAILED: .*with an input: .* screens, of 3", found)

    def test_a_figure_that_is_not_recorded_fails(self):
        self.expect(1, "not in the record", run("vc4", program()), {})

    def test_the_manual_shows_the_record(self):
        self.assertEqual(record.MANUAL.read_text(), record.manual_with(record.read()))


if __name__ == "__main__":
    unittest.main()
