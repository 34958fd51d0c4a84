#!/usr/bin/env python3
"""Draws the ratios that `lofx-bench --json` prints as an SVG bar chart, or as a Markdown table.

example: build/bin/lofx-bench --json | tools/chart.py --only 'frame_*' > frames.svg
"""
import argparse
import json
import math
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from html import escape
from itertools import groupby
from typing import Iterator

WIDTH, MARGIN, TOP, ROW, HEADING = 760, 16, 72, 22, 28
BARS_LEFT, BARS_WIDTH = 246, 450
INK, FAINT, GRID, FASTER, SLOWER = "#1f2328", "#59636e", "#d8dee4", "#2f6fbd", "#c2571a"


@dataclass(frozen=True)
class Case:
    name: str
    baseline: str
    ratio: float
    ns: float
    item: str


def read_case(row: dict[str, str]) -> Case:
    ratio = float(row["baseline_ns"]) / float(row["ns"])
    if not 0 < ratio < math.inf:
        raise ValueError(f"{row['name']} has times that are not positive")
    return Case(str(row["name"]), str(row["baseline"]), ratio, float(row["ns"]),
                str(row.get("per", "item")))


def text(x: float, y: float, words: str, style: str = "", color: str = INK) -> str:
    return f'<text x="{x:.1f}" y="{y}" fill="{color}" {style}>{escape(words)}</text>'


def tick_step(largest: float) -> int:
    """The smallest round step that needs six ticks at most."""
    power = 10 ** max(math.floor(math.log10(largest / 6)), 0)
    return int(next(power * step for step in (1, 2, 5, 10) if largest / (power * step) <= 6))


def axis(largest: float, bottom: int) -> Iterator[str]:
    step = tick_step(largest)
    for tick in sorted({1, *range(step, math.floor(largest) + 1, step)}):
        x = BARS_LEFT + tick * BARS_WIDTH / largest
        stroke = f'"{INK}" stroke-dasharray="3 3"' if tick == 1 else f'"{GRID}"'
        yield f'<path d="M{x:.1f} {TOP}V{bottom}" stroke={stroke}/>'
        yield text(x, TOP - 6, f"{tick}×", 'text-anchor="middle"', FAINT)


def bar(case: Case, top: int, largest: float) -> Iterator[str]:
    length = case.ratio * BARS_WIDTH / largest
    color = FASTER if case.ratio >= 1 else SLOWER
    yield text(BARS_LEFT - 8, top + 15, case.name, 'text-anchor="end"')
    yield f'<rect x="{BARS_LEFT}" y="{top + 3}" width="{length:.1f}" height="16" fill="{color}"/>'
    yield f'<rect x="{BARS_LEFT + length:.1f}" y="{top + 3}" width="48" height="16" fill="#fff"/>'
    yield text(BARS_LEFT + length + 5, top + 15, f"{case.ratio:.1f}×", 'font-weight="bold"')


def chart(cases: list[Case]) -> str:
    largest = max(1, *(case.ratio for case in cases))
    rows: list[str] = []
    y = TOP - 8
    for baseline, group in groupby(cases, lambda case: case.baseline):
        y += HEADING
        rows.append(text(MARGIN, y - 5, f"against {baseline}", 'font-style="italic"', FAINT))
        for case in group:
            rows.extend(bar(case, y, largest))
            y += ROW
    title = "How many times as fast as its baseline lofx is"
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + MARGIN}" '
        f'viewBox="0 0 {WIDTH} {y + MARGIN}" font-family="sans-serif" font-size="12" role="img">',
        f"<title>{title}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(MARGIN, 26, title, 'font-size="16" font-weight="bold"'),
        text(MARGIN, 44, "Longer is better. The dashed line is the baseline.", color=FAINT),
        *axis(largest, y),
        *rows,
        "</svg>\n",
    ])


def cell(words: str) -> str:
    return escape(" ".join(words.split())).replace("|", "&#124;")


def duration(ns: float) -> str:
    size, unit = (1e6, "ms") if ns >= 1e6 else (1e3, "µs") if ns >= 1e3 else (1, "ns")
    return f"{ns / size:.{int(ns < 100 * size)}f} {unit}"


def table(cases: list[Case]) -> str:
    rows = [("case", "lofx", "baseline", "its time", "ratio"), ("---",) * 5]
    rows += [(cell(case.name), f"{duration(case.ns)} a {cell(case.item)}", cell(case.baseline),
              duration(case.ns * case.ratio), f"{case.ratio:.2f}x") for case in cases]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def matches(case: Case, globs: list[str]) -> bool:
    return any(fnmatchcase(case.name, glob) for glob in globs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--skip", metavar="GLOB", action="append", default=[],
                        help="leave out the cases that match")
    parser.add_argument("--only", metavar="GLOB", action="append",
                        help="leave out the cases that do not match")
    parser.add_argument("--table", action="store_true", help="write a table instead")
    options = parser.parse_args()
    try:
        cases = [read_case(row) for row in json.load(sys.stdin.buffer)]
    except (ValueError, KeyError, TypeError, ZeroDivisionError) as error:
        sys.exit(f"chart.py: the input is not that of lofx-bench --json: {error!r}")
    cases = [case for case in cases
             if matches(case, options.only or ["*"]) and not matches(case, options.skip)]
    if not cases:
        sys.exit("chart.py: there is no case to draw")
    sys.stdout.buffer.write((table if options.table else chart)(cases).encode())


if __name__ == "__main__":
    main()
