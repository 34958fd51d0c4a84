"""What the manual refers to exists: pages, headings, pictures, paths, and names in the code."""
import re
import unittest

from manual import ROOT, engine_of, pages, parse

CODE_FOLDERS = "bindings lib effects shaders viewer examples tests tools media cmake".split()
PAGES = {page.path: page for page in pages()}


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", page.prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each target in the repository, as a path and an anchor."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.prose)
    return [((page.path.parent / path).resolve() if path else page.path, at) for path, at in found]


def broken_links(page):
    return [f"{path.name}#{at}" for path, at in links(page)
            if not path.exists() or (at and at not in anchors(PAGES[path]))]


def quoted(page):
    return " ".join(re.findall(r"`([^`]+)`", page.prose))


def missing_paths(page):
    paths = re.findall(rf"(?<![\w/.])(?:{'|'.join(CODE_FOLDERS)})/[\w./*-]*", quoted(page))
    return [path for path in paths if not any(ROOT.glob(path))]


def names_in(text):
    return set(re.findall(r"\b(?:lofx|LOFX)_\w*[^\W_]\b", text))


def names_in_code():
    files = [path for folder in CODE_FOLDERS for path in (ROOT / folder).rglob("*")
             if path.is_file() and path.suffix not in (".png", ".py") and "node_modules" not in path.parts]
    return names_in(" ".join(path.read_text("latin-1") for path in [ROOT / "CMakeLists.txt", *files]))


class References(unittest.TestCase):
    def expect_none(self, faults_of):
        faults = {page.path.name: faults_of(page) for page in PAGES.values()}
        self.assertFalse({name: found for name, found in faults.items() if found})

    def test_links_lead_somewhere(self):
        self.expect_none(broken_links)

    def test_paths_exist(self):
        self.expect_none(missing_paths)

    def test_no_table_was_wrapped_like_a_paragraph(self):
        self.expect_none(lambda page: re.findall(r"^.*(?:\| \| ---|--- \| \|).*", page.prose, re.M))

    def test_names_exist(self):
        known = names_in_code()
        self.expect_none(lambda page: names_in(quoted(page)) - known)

    def test_the_readme_and_the_index_link_every_page(self):
        readme, index = PAGES[ROOT / "README.md"], PAGES[ROOT / "docs/README.md"]
        for page in readme, index:
            self.assertFalse(set(PAGES) - {readme.path, page.path} - {path for path, _ in links(page)}, page.path)

    def test_the_readme_quotes_each_engines_page(self):
        """Those pages' first programs are run in the real engines."""
        quoted_code = {block.text for block in PAGES[ROOT / "README.md"].blocks}
        for name in "raylib", "love", "javascript":
            first = next(block for block in PAGES[ROOT / f"docs/{name}.md"].blocks if engine_of(block))
            self.assertIn(first.text, quoted_code, name)

    def test_every_picture_is_shown(self):
        shown = {path for page in PAGES.values() for path, _ in links(page)}
        self.assertFalse(set(ROOT.glob("docs/pictures/*")) - shown)

    def test_a_wrong_reference_is_caught(self):
        page = parse(ROOT / "docs/new.md", "[a](gone.md) [b](gl.md#gone) [c](gl.md#paths) "
                                           "`lib/gone.c` `lib/core` `lofx_gone()` `lofx_play`")
        self.assertEqual(broken_links(page), ["gone.md#", "gl.md#gone"])
        self.assertEqual(missing_paths(page), ["lib/gone.c"])
        self.assertEqual(names_in(quoted(page)) - names_in_code(), {"lofx_gone"})


if __name__ == "__main__":
    unittest.main()
