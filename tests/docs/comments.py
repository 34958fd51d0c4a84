"""Every public name, field and enum value has a comment, and docs/api.md is what those comments give."""
import re
import sys
import unittest

from manual import ROOT

sys.path.append(str(ROOT / "tools/reference"))
from api import Page  # noqa: E402
from headers import FOLDER, parse, public_headers  # noqa: E402


def uncommented(header):
    names = [item.name for item in header.declarations if not item.comment]
    names += [member.code for item in header.declarations for member in item.members if not member.comment]
    return names if header.comment else [header.name, *names]


def sample(text):
    return parse("sample.h", f"/* A sample. */\n#ifndef LOFX_SAMPLE_H\n#define LOFX_SAMPLE_H\n\n{text}\n\n#endif\n")


class Comments(unittest.TestCase):
    def test_every_public_name_has_one(self):
        self.assertEqual([name for header in public_headers() for name in uncommented(header)], [])

    def test_the_page_is_current(self):
        page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
        self.assertTrue(page == Page(public_headers()).text(), "Stale: run `ninja -C build reference`")

    def test_the_reader_misses_no_name(self):
        for header in public_headers():
            code = re.sub(r"/\*.*?\*/", "", (FOLDER / header.name).read_text(encoding="utf-8"), flags=re.S)
            names = {*re.findall(r"\b(lofx_\w+)\)?\(", code), *re.findall(r"^(?:}|typedef .*) (lofx_\w+);", code, re.M),
                     *re.findall(r"^#define (\w+) ", code, re.M)}
            self.assertLessEqual(names, {item.name for item in header.declarations}, header.name)

    def test_a_missing_comment_is_caught(self):
        for text, name in [
            ("LOFX_API void lofx_a(void);", "lofx_a"),
            ("/* Only the first. */\nLOFX_API void lofx_a(void);\nLOFX_API const char *\nlofx_b(int n);", "lofx_b"),
            ("/* A heading */\n\nLOFX_API void lofx_a(void);", "lofx_a"),
            ("#define LOFX_A 1 /* Only the first. */\n#define LOFX_B 2", "LOFX_B"),
            ("typedef struct lofx_a lofx_a;", "lofx_a"),
            ("/* NOLINTNEXTLINE(check) */\ntypedef int lofx_a;", "lofx_a"),
            ("typedef struct lofx_a {\n    int n; /* Only a field; { */\n} lofx_a;", "lofx_a"),
            ("typedef enum lofx_a {\n    LOFX_A, /* Only a value. */\n} lofx_a;", "lofx_a"),
            ("enum {\n    LOFX_A = 1, /* Only a value. */\n};", "LOFX_A"),
            ("/* A. */\ntypedef struct lofx_a {\n    int m; /* M. */\n    int n;\n} lofx_a;", "int n"),
            ("/* A. */\ntypedef struct lofx_a {\n    /* M. */\n    int m;\n    int n;\n} lofx_a;", "int n"),
            ("/* A. */\ntypedef struct lofx_a {\n    /* A heading */\n    int n;\n} lofx_a;", "int n"),
            ("/* A. */\nenum { LOFX_A, /* A. */ LOFX_B };", "LOFX_B"),
            ("typedef void (*lofx_a)(void);", "lofx_a"),
        ]:
            with self.subTest(text):
                self.assertEqual(uncommented(sample(text)), [name])

    def test_an_unknown_declaration_is_refused(self):
        self.assertRaisesRegex(ValueError, "lofx_count", sample, "extern int lofx_count;")

    def test_a_comment_stays_text(self):
        page = Page([sample("/* As lofx_a(), a * b <i> | `c * d`. */\nLOFX_API void lofx_a(void);")]).text()
        self.assertIn(r"As [`lofx_a`](#lofx_a), a \* b \<i> \| `c * d`.", page)


if __name__ == "__main__":
    unittest.main()
