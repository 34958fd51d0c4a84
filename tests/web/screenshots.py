#!/usr/bin/python3
"""Holds the web page, in headless Chromium, to the pictures that the native program draws.

usage: screenshots.py NATIVE_LOFX SITE_FOLDER PICTURE_FOLDER [UNITTEST OPTIONS]
"""

import functools
import http.server
import pathlib
import subprocess
import sys
import threading
import unittest
import urllib.parse

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

LOFX, SITE, PICTURES = (pathlib.Path(path).resolve() for path in sys.argv[1:4])
PATHS = ("shader", "fallback")
LEAST_PSNR = 40  # between two rasterisers: SwiftShader and Mesa's
# The two differ at lone pixels along edges, and these two are all edges. Misplaced cars give 30 dB.
LEAST_PSNR_OF = {"miniature": 38, "courtyard": 38}


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def lofx(*arguments):
    return subprocess.run([LOFX, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def psnr(a, b):
    return float(lofx("diff", a, b).split()[1])


def open_browser():
    options = webdriver.ChromeOptions()
    for flag in (
        "--headless",
        "--no-sandbox",  # which cannot start as root
        "--disable-dev-shm-usage",
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--window-size=1400,700",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    return webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        PICTURES.mkdir(exist_ok=True)
        handler = functools.partial(QuietHandler, directory=SITE)
        cls.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=cls.server.serve_forever, daemon=True).start()
        cls.addClassCleanup(cls.server.server_close)
        cls.browser = open_browser()
        cls.addClassCleanup(cls.browser.quit)

    def element(self, name):
        return self.browser.find_element(By.ID, name)

    def visit(self, **query):
        self.browser.get(f"http://127.0.0.1:{self.server.server_port}/?{urllib.parse.urlencode(query)}")
        WebDriverWait(self.browser, 60).until(lambda _: self.element("scene").text)

    def shoot(self, path, name):
        picture = PICTURES / f"{name}-{path}-web.png"
        self.element(path).screenshot(str(picture))
        return picture

    def expect_no_complaint(self):
        """WebGL tells the console of each call that it refuses."""
        self.assertEqual(self.element("errors").text, "")
        messages = [entry["message"] for entry in self.browser.get_log("browser")]
        self.assertEqual([text for text in messages if "CONTEXT_LOST_WEBGL" not in text], [])

    def test_every_scene_and_preset_looks_as_it_does_natively(self):
        self.visit(still="")
        viewable = lofx("list").partition("Post-effects:")[0]
        for name in (line.split()[0] for line in viewable.splitlines() if line[0] == " "):
            if name not in self.element("scene").text.split():
                self.fail(f"the page lacks {name}")
            Select(self.element("scene")).select_by_visible_text(name)
            for path in PATHS:
                with self.subTest(scene=name, path=path):
                    native = PICTURES / f"{name}-{path}-native.png"
                    lofx("render", name, "--gl=gles2", f"--path={path}", "--size=640x360", "-o", native)
                    measured = psnr(self.shoot(path, name), native)
                    print(f"{name} {path}: {measured} dB", flush=True)
                    self.assertGreaterEqual(measured, LEAST_PSNR_OF.get(name, LEAST_PSNR))
                    self.expect_no_complaint()

    def test_a_restored_context_shows_the_same_picture(self):
        self.visit(still="")
        for path in PATHS:
            before = self.shoot(path, "before-loss")
            self.browser.execute_async_script(
                """const [canvas, done] = arguments;
                const loser = canvas.getContext('webgl').getExtension('WEBGL_lose_context');
                canvas.addEventListener('webglcontextlost', () => setTimeout(() => loser.restoreContext()));
                canvas.addEventListener('webglcontextrestored', () => done());
                loser.loseContext();""",
                self.element(path),
            )
            self.assertEqual(psnr(before, self.shoot(path, "after-loss")), float("inf"))
        self.expect_no_complaint()

    def test_it_moves_unless_told_to_be_still(self):
        self.visit(scene="fire")
        first = self.shoot("shader", "first")
        WebDriverWait(self.browser, 60).until(lambda _: psnr(first, self.shoot("shader", "later")) < LEAST_PSNR)
        self.expect_no_complaint()

    def test_dragging_turns_the_view(self):
        self.visit(still="")
        before = self.shoot("fallback", "before-drag")
        webdriver.ActionChains(self.browser).drag_and_drop_by_offset(self.element("shader"), 60, 0).perform()
        self.assertLess(psnr(before, self.shoot("fallback", "after-drag")), 30)
        self.expect_no_complaint()

    def test_an_unknown_name_is_reported_as_text(self):
        self.visit(scene="<b>fire</b>", still="")
        self.assertEqual(self.element("errors").text, 'There is no scene called "<b>fire</b>".')


unittest.main(argv=sys.argv[:1] + sys.argv[4:])
