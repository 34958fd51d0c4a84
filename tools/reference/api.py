"""Prints docs/api.md, from the comments in the public headers."""
import re
import sys
from collections.abc import Iterator

from headers import Declaration, Header, public_headers

INTRODUCTION = """\
# API reference

This page lists every public function, type and macro, by header. Most games need only [scene.h](#sceneh),
[io.h](#ioh), [gl.h](#glh), [camera.h](#camerah) and [context.h](#contexth). [The C interface](interface.md) has the
conventions for errors, memory and units, and [Parameters](parameters.md) has the default and range of each setting.

`ninja -C build reference` generates this page from the comments in `lib/include/lofx`, so make any changes there.
"""


class Page:
    def __init__(self, headers: list[Header]) -> None:
        self.headers = headers
        self.linked = {item.name for header in headers for item in header.declarations
                       if item.sort != "macro" and item.name.islower()}

    def word(self, found: re.Match[str]) -> str:
        text = found[0]
        if page := found["page"]:
            return f"[{page}]({page})"
        if name := found["name"]:
            return f"[`{name}`](#{name})" if name in self.linked else f"`{name}`"
        if found["library"]:
            return f"`{text}`"
        return text if text.startswith("`") else "\\" + text

    def prose(self, comment: str) -> str:
        """Links the names and pages in a comment, and escapes what Markdown would take for markup."""
        special = (r"`[^`]*`|docs/(?P<page>[\w-]+\.md)|(?P<library><lofx/\w+\.h>|lofx::\w+)"
                   r"|\b(?P<name>(?:lofx|LOFX)_\w+(?:\.[a-z_]+)?)(?:\(\))?|[*<|\[]")
        return re.sub(special, self.word, comment)

    def table(self, titles: list[str], rows: list[tuple[str, str]]) -> Iterator[str]:
        yield f"| {' | '.join(titles)} |\n| --- | --- |"
        for code, comment in rows:
            cell = code.replace("|", "\\|")
            yield f"| `{cell}` | {self.prose(comment)} |"
        yield ""

    def entry(self, item: Declaration) -> Iterator[str]:
        yield f"### {item.name}\n" if item.name.islower() else f"### {item.name} and the like\n"
        if not item.members:
            yield f"`{item.code}`\n"
        yield self.prose(item.comment) + "\n"
        if item.members:
            rows = [(member.code, member.comment) for member in item.members]
            yield from self.table(["value" if item.sort == "enum" else "field", "meaning"], rows)

    def section(self, header: Header) -> Iterator[str]:
        yield f"## {header.name}\n\n{self.prose(header.comment)}\n"
        macros = [(f"{item.name} {item.code}".strip(), item.comment)
                  for item in header.declarations if item.sort == "macro"]
        if macros:
            yield from self.table(["macro", "meaning"], macros)
        for item in header.declarations:
            if item.sort != "macro":
                yield from self.entry(item)

    def lines(self) -> Iterator[str]:
        yield INTRODUCTION
        yield "| header | contents |\n| --- | --- |"
        for header in self.headers:
            summary = re.split(r"(?<=\.) ", header.comment)[0]
            yield f"| [{header.name}](#{header.name.replace('.', '')}) | {self.prose(summary)} |"
        yield ""
        for header in self.headers:
            yield from self.section(header)

    def text(self) -> str:
        return "\n".join(self.lines())


if __name__ == "__main__":
    sys.stdout.buffer.write(Page(public_headers()).text().encode("utf-8"))
