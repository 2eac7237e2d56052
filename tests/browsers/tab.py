"""A browser's tab, with a person's eyes, keyboard and finger."""

import os
import shutil
import time
from contextlib import suppress

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from serving import PATIENCE

DEVICES = {
    "desktop": (1366, 680),
    "tablet": (1024, 700),
    "phone": (390, 700),
}
# The text is drawn on a canvas, so it is read from the terminal, caught as textual.js makes it.
_CATCH = """() => Object.defineProperty(Object.prototype, "fitAddon", {set(value) {
    window.xterm = this.terminal;
    Object.defineProperty(this, "fitAddon", {value});
}})"""
_COUNT = """() => {
    window.sockets = 0;
    window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets++; } };
}"""
_ROWS = """return Array.from({length: window.xterm?.rows ?? 0},
    (_, y) => xterm.buffer.active.getLine(y).translateToString())"""
_RELOADED = 'return !window.isOld && document.readyState == "complete"'
_CELL = """const box = xterm.element.querySelector(".xterm-screen").getBoundingClientRect();
return [box.width / xterm.cols, box.height / xterm.rows]"""
_MIDDLE = """const key = document.querySelector(`[data-key="${arguments[0]}"]:enabled`);
key?.scrollIntoView({block: "nearest"});
const box = key?.getBoundingClientRect();
return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round)"""


def until(holds, explain=str):
    deadline = time.monotonic() + PATIENCE
    while not (found := holds()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)
    return found


def _chromium(width, height, touch):
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = shutil.which("chromium"), True
    for argument in (
        "--headless",
        "--disable-3d-apis",
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
    ):
        options.add_argument(argument)
    metrics = dict(width=width, height=height, pixelRatio=1, touch=touch, mobile=touch)
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def _firefox(width, height, touch):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.enable_bidi = True
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    for name in ("ui.primaryPointerCapabilities", "ui.allPointerCapabilities"):
        options.set_preference(name, 1 if touch else 6)  # coarse, or fine and hovering
    driver = webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    size = {"width": width, "height": height}
    driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
    return driver


class Tab:
    def __init__(self, browser, device):
        launch = _chromium if browser == "chromium" else _firefox
        self.driver = launch(*DEVICES[device], touch=device != "desktop")
        self.driver.script.pin(_CATCH)
        self.driver.script.pin(_COUNT)

    def rows(self):
        return self.driver.execute_script(_ROWS)

    def text(self):
        return "\n".join(self.rows())

    def notice(self):
        return self.driver.find_element("id", "notices").text

    def sees(self, text):
        until(lambda: text in self.text() and not self.notice(), self.text)

    def is_told(self, text):
        until(lambda: text in self.notice(), self.notice)

    def goes(self, back_or_forward):
        """The page then reloads itself, and WebDriver does not wait for that."""

        def has_reloaded():
            with suppress(WebDriverException):  # there is no page to ask just now
                return self.driver.execute_script(_RELOADED)

        self.driver.execute_script("window.isOld = true")
        back_or_forward()
        until(has_reloaded)

    def types(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def place_of(self, text):
        self.sees(text)
        y, row = until(lambda: next((at for at in enumerate(self.rows()) if text in at[1]), None))
        width, height = self.driver.execute_script(_CELL)
        return int((row.index(text) + len(text) / 2) * width), int((y + 0.5) * height)

    def taps(self, text):
        self.drags(self.place_of(text))

    def taps_key(self, key):
        self.drags(until(lambda: self.driver.execute_script(_MIDDLE, key), self.text))

    def drags(self, start, *path):
        actions = ActionBuilder(self.driver, mouse=PointerInput("touch", "finger"), duration=0)
        finger = actions.pointer_action.move_to_location(*start).pointer_down()
        for point in path:
            finger.move_to_location(*point).pause(0.05)
        finger.pointer_up()
        actions.perform()
