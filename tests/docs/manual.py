"""Splits the pages of the manual into prose and blocks of code."""
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INDENTED = "indented"


@dataclass
class Block:
    language: str  # the word after its fence, or INDENTED
    line: int
    text: str = ""


@dataclass
class Page:
    path: Path
    prose: str
    blocks: list


def parse(path, text):
    prose, blocks = [], []
    fenced = False
    above = ""
    for number, line in enumerate(text.splitlines(), 1):
        fence = re.match(r"\s*(?:```|~~~)+\s*(\S*)", line)
        if fence:
            fenced = not fenced
            if fenced:
                blocks.append(Block(fence[1], number + 1))
        elif fenced:
            blocks[-1].text += line + "\n"
        elif line.startswith("    ") and not above.strip():
            blocks.append(Block(INDENTED, number, line + "\n"))
        else:
            prose.append(line)
            above = line
    if fenced:
        raise ValueError(f"{path}:{blocks[-1].line}: the block does not end")
    return Page(path, "\n".join(prose), blocks)


def engine_of(block):
    """The engine that a block is for, if any. That engine's step of CI checks it."""
    is_raylib = block.language == "c" and re.search(r"Lofx[A-Z]|lofx_raylib", block.text)
    return "raylib" if is_raylib else {"lua": "love", "js": "web", "html": "web"}.get(block.language)


def pages():
    paths = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    return [parse(path, path.read_text(encoding="utf-8")) for path in paths]
