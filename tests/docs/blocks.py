"""Every block of code in the manual goes through its compiler.

The environment gives LOFX (the program), CC, CFLAGS and CMAKE."""
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from manual import INDENTED, ROOT, engine_of, pages, parse

ASSUMED = Path(__file__).with_name("assumed")

# A fragment need not use what it declares.
WARNINGS = "-Wall -Wextra -Wpedantic -Wconversion -Werror -Wno-unused-variable".split()


def complaint(*command, text=None):
    """What the command says if it fails, and otherwise nothing."""
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          encoding="utf-8", check=False)
    return (done.stdout or "it failed") if done.returncode else ""


def c_source(page, block):
    """A whole program stays as it is. A fragment becomes the body of a function."""
    place = f'#line {block.line} "{page.path}"\n'
    if re.search(r"^int main\(", block.text, re.M):
        return place + block.text
    include = re.compile(r"^#include .*", re.M)
    headers = [ASSUMED / "common.h", ASSUMED / f"{page.path.stem}.h"]
    lines = include.findall(block.text) + [f'#include "{h}"' for h in headers if h.exists()]
    return "\n".join(lines + ["void fragment(void) {", place + include.sub("", block.text), "}\n"])


def check_c(page, block):
    return complaint(os.environ["CC"], "-std=c99", "-fsyntax-only", *WARNINGS,
                     *shlex.split(os.environ["CFLAGS"]), "-xc", "-", text=c_source(page, block))


def check_json(_, block):
    """A whole effect or scene file, or some keys of one emitter. It may name what a preset can."""
    whole = block.text.lstrip().startswith("{")
    text = block.text if whole else '{"lofx": 1, "emitters": [{' + block.text + "}]}"
    with tempfile.TemporaryDirectory() as folder:
        media = shutil.copytree(ROOT / "media", Path(folder, "media"))
        effect = media / "presets" / "block.json"
        effect.write_text(text, encoding="utf-8")
        return complaint(os.environ["LOFX"], "check", effect)


def check_glsl(page, block):
    """Statements of a fragment shader, after the one function that lofx offers to games."""
    offered = (ROOT / "shaders/hemisphere/light.glsl").read_text()
    assumed = (ASSUMED / f"{page.path.stem}.glsl").read_text()
    text = f"#version 100\nprecision mediump float;\n{offered}{assumed}void main() {{\n{block.text}}}\n"
    return complaint("glslangValidator", "--stdin", "-S", "frag", text=text)


def check_cmake(_, block):
    """Its syntax only: tests/package builds games in these ways."""
    with tempfile.NamedTemporaryFile("w", suffix=".cmake") as script:
        script.write(f"function(never_called)\n{block.text}endfunction()\n")
        script.flush()
        return complaint(os.environ["CMAKE"], "-P", script.name)


def check_shell(_, block):
    return complaint("bash", "-n", text=block.text)


def check_plain(_, block):
    """Commands, output and formulas. Code must not hide among them."""
    is_code = re.search(r'^\s*[{"#]|[;{}]\s*(/\*.*)?$', block.text, re.M)
    return "it looks like code, so it needs a fence that names its language" if is_code else ""


CHECKS = {"c": check_c, "json": check_json, "glsl": check_glsl, "cmake": check_cmake,
          "sh": check_shell, "text": check_plain, INDENTED: check_plain}


def fault(page, block):
    if engine_of(block):
        return ""
    check = CHECKS.get(block.language)
    return check(page, block) if check else f'no check knows the language "{block.language}"'


class Blocks(unittest.TestCase):
    def test_the_manual(self):
        # The tutorial's blocks build on each other, so tests/examples follows it from top to bottom.
        blocks = [(page, block) for page in pages() if page.path.stem != "tutorial" for block in page.blocks]
        self.assertLessEqual({"c", "json"}, {block.language for _, block in blocks})
        for page, block in blocks:
            with self.subTest(f"{page.path}:{block.line}"):
                said = fault(page, block)
                self.assertFalse(said, f"\n{said}")

    def test_a_wrong_block_is_caught(self):
        effect = '{"lofx": 1, "emitters": [{"colour": "#ffffff"}]}'
        for text, cause in [
            ("```c\nlofx_world_step(world, dt);\n```", "lofx_world_step"),
            ("```c\nlofx_world_draw(world, camera, list);\n```", "hemisphere.md:2"),
            ("```c\nint main(void) { return !ctx; }\n```", "ctx"),
            (f"```json\n{effect}\n```", "colour"),
            ('```json\n{"lofx_scene": 1, "effects": [{"kind": "watr"}]}\n```', "no kind of effect"),
            ('```json\n"rate": -1\n```', "out of range"),
            ("```glsl\ngl_FragColor = vec4(lofx_hemisphere(u_up), 1.0);\n```", "lofx_hemisphere"),
            ("```cmake\nfind_package(lofx\n```", "Parse error"),
            ("```sh\necho 'open\n```", "unexpected EOF"),
            ("```\nlofx_stop(world, id);\n```", "no check knows"),
            ("    lofx_stop(world, id); /* why */", "looks like code"),
        ]:
            page = parse(Path("hemisphere.md"), text)
            with self.subTest(text):
                self.assertIn(cause, fault(page, page.blocks[0]))


if __name__ == "__main__":
    unittest.main()
