"""Writes the manual's blocks of code for one engine into the current folder, as PAGE-N.lua or PAGE-N.c.

Usage: PYTHONPATH=tests/docs blocks.py love|raylib"""
import sys
from pathlib import Path

from manual import engine_of, pages

for page in pages():
    for number, block in enumerate([each for each in page.blocks if engine_of(each) == sys.argv[1]], 1):
        Path(f"{page.path.stem}-{number}.{block.language}").write_text(block.text, encoding="utf-8")
