"""Reads the public headers into their declarations and comments. It relies on clang-format's layout, and raises an
error at anything that it does not understand, so that no name is missed."""
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "lib/include/lofx"

COMMENT = r"/\*(?:(?!\*/).)*\*/"
# A statement runs to its semicolon, over any comments and one level of braces.
STATEMENT = rf"(?:{COMMENT}|\{{(?:{COMMENT}|[^{{}}]|\{{[^{{}}]*\}})*\}}|[^;{{}}])+;"
DIRECTIVE = r"#(?:\\\n|(?!/\*)[^\n])*"


@dataclass
class Member:
    """A line of a struct, or a value of an enum."""
    code: str
    comment: str


@dataclass
class Declaration:
    sort: str  # function, struct, enum, type or macro
    name: str  # for an enum with no name, its first value
    code: str
    comment: str
    members: list[Member] = field(default_factory=list)


@dataclass
class Header:
    name: str
    comment: str
    declarations: list[Declaration]


def comment_text(comment: str) -> str:
    return " ".join(comment.removeprefix("/*").removesuffix("*/").split())


def code_text(code: str) -> str:
    return " ".join(re.sub(COMMENT, " ", code, flags=re.S).split()).replace("( ", "(")


def commented(text: str, pattern: str) -> Iterator[tuple[str, str]]:
    """Each piece of code, with the comment that follows it on its line, or else the one directly above it.
    A comment above that does not end with a full stop is a heading, and describes no one piece."""
    piece = re.compile(rf"\s*(?:({COMMENT})([ \t]*\n\s*\n)?|({pattern})[ \t]*({COMMENT})?)", re.S)
    text, at, above = text.rstrip(), 0, ""
    while at < len(text):
        found = piece.match(text, at)
        if not found:
            raise ValueError(f"cannot read: {text[at:].strip()[:80]}")
        comment, blank_line, code, beside = found.groups()
        at = found.end()
        if comment:
            is_heading = blank_line or not comment_text(comment).endswith(".")
            above = above if "NOLINT" in comment else "" if is_heading else comment
        elif not code.startswith("#if"):  # a comment above a condition describes the macro inside it
            yield code, comment_text(beside or above)
            above = ""


def compound(code: str, comment: str) -> Declaration:
    head, _, rest = code.partition("{")
    body, _, tail = rest.rpartition("}")
    is_enum = "enum" in head.split()
    pieces = commented(body, r"(?:(?!/\*)[^,])+,?" if is_enum else STATEMENT)
    members = [Member(code_text(text).rstrip(",;"), note) for text, note in pieces]
    names = re.findall(r"\blofx_\w+", head + tail) or members[0].code.split()
    return Declaration("enum" if is_enum else "struct", names[0], code_text(head), comment, members)


def declaration(code: str, comment: str) -> Declaration:
    text = code_text(code)
    if macro := re.match(r"#define (\w+) ?(.*)", text):
        return Declaration("macro", macro[1], macro[2], comment)
    if "{" in text:
        return compound(code, comment)
    if text.startswith("LOFX_API ") and (function := re.search(r"(\w+)\(", text)):
        return Declaration("function", function[1], text.removeprefix("LOFX_API ").replace("* ", "*"), comment)
    if text.startswith("typedef ") and (alias := re.search(r"\b(lofx_\w+)(\)?\(|;)", text)):
        return Declaration("type", alias[1], text, comment)
    raise ValueError(f"cannot read: {text[:80]}")


def parse(name: str, text: str) -> Header:
    top = re.match(rf"({COMMENT})?\s*#ifndef (\w+)\n#define \2\n", text, re.S)
    if not top:
        raise ValueError(f"{name} must begin with a comment and an include guard")
    found: dict[str, Declaration] = {}
    for code, comment in commented(text[top.end():], f"{DIRECTIVE}|{STATEMENT}"):
        if code.startswith("#") and not code.startswith("#define"):
            continue
        new = declaration(code, comment)
        # A struct may be named before it is defined, and a macro defined once for each platform.
        if old := found.pop(new.name, None):
            new.comment = new.comment or old.comment
            new.code = "" if new.sort == "macro" else new.code
        found[new.name] = new
    return Header(name, comment_text(top[1] or ""), list(found.values()))


def public_headers() -> list[Header]:
    return [parse(path.name, path.read_text(encoding="utf-8")) for path in sorted(FOLDER.glob("*.h"))]
