"""Starts examples/inspector, which the first argument names, and works its page in headless Chromium.

The page is redrawn several times a second and the machine may be busy, so each step waits for what it needs.
"""

import os
import shutil
import subprocess
import sys
import unittest
from functools import partial
from typing import Any, Callable, TypeVar

from selenium.common import exceptions
from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

T = TypeVar("T")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--window-size=1280,860"]
REDRAWN = [exceptions.StaleElementReferenceException, exceptions.ElementClickInterceptedException,
           exceptions.ElementNotInteractableException]


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is not on the PATH")


def start_browser() -> WebDriver:
    options: Options = Options()
    options.binary_location = program("chromium")
    options.arguments.extend(FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []))
    return WebDriver(service=Service(program("chromedriver")), options=options)


class Page(unittest.TestCase):
    browser: WebDriver

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def launch(self, *arguments: str) -> str:
        """Returns the URL that the game prints."""
        self.game = self.enterContext(subprocess.Popen([sys.argv[1], *arguments], stdout=subprocess.PIPE, text=True))
        self.addCleanup(self.game.terminate)
        assert self.game.stdout
        url: str = self.game.stdout.readline().split()[-1]
        return url

    def start(self, *arguments: str, entities: int = 100_000) -> None:
        self.browser.get(self.launch("--entities", str(entities), *arguments))
        self.see("#entities", f"{entities:,}")
        self.see(".item", "Ceres")

    def until(self, condition: Callable[[], T], what: str) -> T:
        wait = WebDriverWait(self.browser, 90, 0.1, REDRAWN)
        result: T = wait.until(lambda _: condition(), what)
        return result

    def run_script(self, script: str, *arguments: object) -> Any:
        run: Callable[..., Any] = self.browser.execute_script
        return run(script, *arguments)

    def see(self, selector: str, text: str = "") -> WebElement:
        """Waits for an element that shows the text."""
        script = "return [...document.querySelectorAll(arguments[0])].find(e => e.textContent.includes(arguments[1]))"
        find: Callable[[], WebElement] = partial(self.run_script, script, selector, text)
        return self.until(find, f"no {selector} shows {text!r}")

    def click(self, selector: str, text: str = "") -> None:
        def attempt() -> bool:
            self.see(f"{selector}:not(:disabled)", text).click()
            return True

        self.until(attempt, f"{selector} cannot be clicked")

    def miss(self, selector: str) -> None:
        self.until(lambda: not self.browser.find_elements(By.CSS_SELECTOR, selector), f"{selector} stays")

    def holds(self, selector: str, value: str) -> None:
        self.until(lambda: self.see(selector).get_property("value") == value, f"{selector} is not {value!r}")

    def press(self, *keys: str) -> None:
        self.browser.switch_to.active_element.send_keys(*keys)

    def enter(self, selector: str, text: str) -> None:
        self.see(selector).send_keys(Keys.CONTROL, "a", Keys.NULL, text, Keys.ENTER)

    def choose(self, name: str) -> None:
        self.press("/")
        self.press(Keys.CONTROL, "a", Keys.NULL, name, Keys.ENTER)
        self.holds("#name", name)
