#!/usr/bin/env python3
"""Runs every scene and preset on six real drivers, and holds what they cost to the record."""
import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import drivers
import record
from drivers import DRIVERS, Case, Findings

WAYS = ("gles2 shader", "gl2 shader", "gles2 fallback", "gles1 fallback", "gl1 fallback")

# Below quality 1 these draw their soft particles into a small target.
SMOKY = ("wall", "smoke", "showcase")
LOW_QUALITIES = (0.75, 0)

FIVE = ["tilt_shift", "glow", "fisheye", "chromatic_aberration", "vignette"]
# The screens that those may shade and copy, by path and quality. With the game's texture it is one less.
BUDGETS = {"shader": {1: 4, 0: 3}, "fallback": {1: 10, 0: 7}}
WARPS = ("fisheye", "shockwave", "heat_haze", "screen_shake")
# The longest shaders that a chain can put together: each kind of warp in every slot, and a full palette.
LONGEST = [["tilt_shift", "glow", *[warp] * 8, *["chromatic_aberration"] * fringes,
            "color_grade", "vignette", "vignette", "flash"]
           for warp in WARPS for fringes in (0, 1)]
LONGEST += [["tilt_shift", "glow", *["chromatic_aberration"] * 8, *["color_grade"] * 5],
            ["tilt_shift", "glow", *WARPS, *WARPS, "chromatic_aberration", "vignette", "vignette", *["flash"] * 3]]
PLAIN_WATER = "water.mirror=0 water.absorption=0 water.caustics=0 water.foam=0"


def scene(name: str, quality: float = 1) -> Case:
    return {"name": name if quality == 1 else f"{name} at quality {quality}", "scene": name, "quality": quality}


def five(quality: int, has_input: bool) -> Case:
    name = "five post-effects" + (" at quality 0" if quality == 0 else "") + (" with an input" if has_input else "")
    return {"name": name, "chain": FIVE, "quality": quality, "input": has_input}


FIVES = [five(quality, has_input) for has_input in (False, True) for quality in (1, 0)]


def all_cases() -> list[Case]:
    return [*map(scene, drivers.catalogue()),
            *(scene(name, quality) for name in SMOKY for quality in LOW_QUALITIES),
            *FIVES,
            {"name": "a grade with saturation", "chain": ["color_grade"], "set": "color_grade.saturation=1.5"},
            {"name": "2 hazes and aberration", "chain": 2 * ["heat_haze"] + ["chromatic_aberration"]},
            {"name": "6 shockwaves and aberration", "chain": 6 * ["shockwave"] + ["chromatic_aberration"]},
            *({"name": "the longest chains", "chain": chain} for chain in LONGEST),
            # Programs that no scene uses as it stands.
            scene("pool", 0),
            scene("pool", 0.25),
            {"name": "pool with no mirror", "scene": "pool", "set": "water.mirror=0"},
            *(scene("plain pool", quality) | {"scene": "pool", "set": PLAIN_WATER} for quality in (1, 0)),
            {"name": "pool with a mask", "scene": "pool", "set": "water.masks_foreground=true"},
            *({"name": "the longest chains", "chain": ["glow"], "set": f"glow.{setting}"}
              for setting in ("threshold=0.5", "power=7")),
            *({"name": f"street_lamp by {method}", "scene": "street_lamp", "set": f"snow_shadows.method={method}"}
              for method in ("buffer", "baked"))]


def added_reloads(figures: record.Figures) -> list[str]:
    """Saving fill must never cost a reload of the screen, whatever the record says."""
    faults = []
    for full, count in figures.items():
        if full.kind == "reloads" and full.subject in SMOKY:
            for quality in LOW_QUALITIES:
                low = full._replace(subject=scene(full.subject, quality)["name"])
                # With no framebuffer objects, this target is so large that the copy into it counts.
                copied = low.subject == "wall at quality 0.75" and low.way in ("gl1 fallback", "gles1 fallback")
                if figures.get(low, 0) > count + copied:
                    faults.append(f"{low.driver}, {low.way}, {low.subject}: {figures[low]} reloads, "
                                  f"but {count} at quality 1")
    return faults


def over_budget(found: Findings) -> list[str]:
    """Prints each figure beside its budget, and gives the faults."""
    faults = []
    for case in FIVES:
        for way in WAYS:
            screens = found.screens.get((case["name"], way))
            if screens is not None:
                budget = BUDGETS[way.split()[1]][case["quality"]] - case["input"]
                line = f"{way}, {case['name']}: {screens:.2f} screens, of {budget}"
                print(line)
                faults += [line] if screens > budget else []
    return faults


def measure(cases: list[Case]) -> Findings:
    drivers.mesa()
    found = Findings()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        runs = [pool.submit(drivers.run, driver, way, cases) for driver in DRIVERS.values() for way in WAYS]
    for run in runs:
        found.figures.update(run.result().figures)
        found.faults += run.result().faults
        for key, screens in run.result().screens.items():
            found.screens[key] = max(screens, found.screens.get(key, 0))
    return found


def judge(found: Findings, recorded: record.Figures) -> int:
    """Prints the verdict, and gives the exit status."""
    faults = found.faults + added_reloads(found.figures) + over_budget(found)
    # After a driver's fault, the figures mean little.
    risen, welcome = ([], []) if found.faults else record.compare(recorded, found.figures)
    for line in welcome:
        print(line)
    for line in faults + risen:
        print("FAILED:", line)
    if risen or welcome:
        print("To record the new figures, run: .ci/run record_drivers")
    return 1 if faults or risen else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="rewrite record.csv and the manual's tables")
    rewrite = parser.parse_args().record
    cases = all_cases()
    found = measure(cases)
    print(f"{len(cases)} cases in {len(WAYS)} ways on {len(DRIVERS)} drivers: {len(found.figures)} figures")
    status = judge(found, found.figures if rewrite else record.read())
    if rewrite and not found.faults:
        record.write(found.figures)
    return status


if __name__ == "__main__":
    sys.exit(main())
