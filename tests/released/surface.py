"""What programs are written against, as one fact a line: the C interface, and the commands.

The environment gives LOFX and LOFX_BENCH, the two programs."""
import json
import os
import re
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "lib/include"
INTERFACE_RECORD = HERE / "interface.def"
COMMANDS_RECORD = HERE / "commands.txt"


def output(*command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8",
                          check=True).stdout


def macro_facts(definitions):
    """Include guards have no value, and the linkage macros are the headers' own."""
    for name, value in sorted(re.findall(r"^#define (LOFX_\w+) (.+)", definitions, re.M)):
        if name.endswith("_VERSION"):
            yield f"DEFINED({name})"
        elif name not in ("LOFX_API", "LOFX_LINKAGE"):
            yield f"VALUE({name}, {value})"


def children(node, kind):
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def enum_facts(node):
    value = -1
    for constant in children(node, "EnumConstantDecl"):
        written = children(constant, "ConstantExpr")
        value = int(written[0]["value"]) if written else value + 1
        yield f"VALUE({constant['name']}, {value})"


def field_facts(owner, node, prefix=""):
    """The members of a nested, unnamed union count as the owner's."""
    before = None
    nested = iter(children(node, "RecordDecl"))
    for field in children(node, "FieldDecl"):
        name, kind = prefix + field["name"], field["type"]["qualType"]
        if "(unnamed " in kind:
            yield from field_facts(owner, next(nested), f"{name}.")
        else:
            yield f"FIELD({owner}, {name}, {kind})"
        if not prefix:
            yield f"NEXT({owner}, {before}, {name})" if before else f"FIRST({owner}, {name})"
        before = name


def interface_facts():
    """Clang reads the headers, so only recording needs it. assertions.h gives each line its meaning."""
    includes = [f"#include <lofx/{path.name}>" for path in sorted(INCLUDE.glob("lofx/*.h"))]

    def clang(*flags):
        return output("clang", "-std=c11", f"-I{INCLUDE}", *flags, "-xc", "-", text="\n".join(includes))

    yield from includes
    yield from macro_facts(clang("-E", "-dM"))
    for node in json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        name = node.get("name", "")
        if node["kind"] == "EnumDecl":
            yield from enum_facts(node)
        elif name.startswith("lofx_") and node["kind"] == "RecordDecl":
            yield from field_facts(name, node)
        elif name.startswith("lofx_"):
            yield f"TYPE({name}, {node['type']['qualType']})"


def option_facts(command, help_text):
    """Each spelling of each option, whether it takes a value, and its choices."""
    rows = re.findall(r"^  (?:(-\w), |    )(--[\w-]+)( \S+)?  +(.*)", help_text, re.M)
    for short, long, value, summary in rows:
        for spelling in filter(None, (short, long)):
            yield f"{command} {spelling}{' VALUE' if value else ''}"
        if re.fullmatch(r"(\w+, )*\w+ or \w+", summary):
            yield from (f"{command} {long} {choice}" for choice in re.split(", | or ", summary))


def command_facts():
    lofx = os.environ["LOFX"]
    for name in re.findall(r"^  ([\w-]+)  ", output(lofx, "--help"), re.M):
        yield from option_facts(f"lofx {name}", output(lofx, name, "--help"))
    for heading, rows in re.findall(r"^(\S+):\n((?:  .*\n)+)", output(lofx, "list"), re.M):
        yield from (f"{heading}: {row.split()[0]}" for row in rows.splitlines())
    usage = output(os.environ["LOFX_BENCH"], "--help").splitlines()[0]
    yield from (f"lofx-bench {option}" for option in re.findall(r"--[\w-]+", usage))
