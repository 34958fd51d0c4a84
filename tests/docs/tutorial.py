"""Follows docs/tutorial.md in the current folder, as a reader would.

It leaves each step in a folder of its own, from step-1, with the program built."""
import re
import shutil
import subprocess
from pathlib import Path

from manual import ROOT, parse

PAGE = ROOT / "docs" / "tutorial.md"
FILES = {"c": Path("main.c"), "json": Path("game.json")}
WARNINGS = " -Wall -Wextra -Wpedantic -Werror"


def side_of(diff, marks):
    return "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] in marks)


def patch(diff):
    """A reader must find just one place that the diff fits."""
    old, new = side_of(diff, " -"), side_of(diff, " +")
    texts = {path: path.read_text() for path in FILES.values()}
    places = sum(text.count(old) for text in texts.values())
    assert places == 1, f"this fits in {places} places:\n{diff}"
    for path, text in texts.items():
        path.write_text(text.replace(old, new))


def follow(section):
    """Gives the command that builds the game, if the section has it."""
    build = None
    for block in parse(PAGE, section).blocks:
        if block.language in FILES:
            FILES[block.language].write_text(block.text)
        elif block.language == "diff":
            patch(block.text)
        elif block.text.startswith("cc "):
            build = block.text.strip() + WARNINGS
        elif block.language == "sh":
            subprocess.run(block.text, shell=True, check=True)
    return build


def main():
    build = None
    for section in re.split(r"^## ", PAGE.read_text(encoding="utf-8"), flags=re.M):
        build = follow(section) or build
        step = re.match(r"(\d+)\. ", section)
        if step:
            subprocess.run(build, shell=True, check=True)
            shutil.copytree(".", f"step-{step[1]}", ignore=shutil.ignore_patterns("step-*"))


if __name__ == "__main__":
    main()
