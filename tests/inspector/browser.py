"""Uses each panel of the inspector in headless Chromium, as a person would.

Usage: browser.py EXAMPLE [FOLDER]: EXAMPLE is the built examples/inspector. A FOLDER gets screenshots.
"""

import os
import shutil
import subprocess
import sys
import unittest
from typing import Callable, TypeVar

from selenium.common.exceptions import StaleElementReferenceException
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


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"{name} is not on the PATH")


def start_browser() -> WebDriver:
    options: Options = Options()
    options.binary_location = program("chromium")
    options.arguments.extend(FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []))
    return WebDriver(service=Service(program("chromedriver")), options=options)


class Inspector(unittest.TestCase):
    browser: WebDriver

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def start(self, *arguments: str) -> None:
        self.game = self.enterContext(subprocess.Popen([sys.argv[1], *arguments], stdout=subprocess.PIPE, text=True))
        self.addCleanup(self.game.terminate)
        assert self.game.stdout
        self.browser.get(self.game.stdout.readline().split()[-1])
        self.see("#entities", "100,000")

    def until(self, condition: Callable[[], T], what: str) -> T:
        wait = WebDriverWait(self.browser, 30, 0.1, [StaleElementReferenceException])
        result: T = wait.until(lambda _: condition(), what)
        return result

    def see(self, selector: str, text: str = "") -> WebElement:
        """Waits for an element that shows the text."""
        script = "return [...document.querySelectorAll(arguments[0])].filter(e => e.textContent.includes(arguments[1]))"
        find: Callable[[str, str, str], list[WebElement]] = self.browser.execute_script
        return self.until(lambda: find(script, selector, text), f"no {selector} shows {text!r}")[0]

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

    def shoot(self, name: str) -> None:
        if len(sys.argv) > 2:
            self.browser.save_screenshot(os.path.join(sys.argv[2], f"{name}.png"))

    def test_the_tree_is_walked_by_keyboard_and_paged(self) -> None:
        self.start()
        self.see("[aria-label=Clock]", "1 is the usual rate of time.")
        self.see(".item", "Ceres").click()
        for name in ["Fleet 1", "Flagship 1-0"]:
            self.press(Keys.RIGHT)
            self.see(".item", name)
            self.press(Keys.DOWN)
            self.holds("#name", name)
        self.see(".pairs", "1–12 of 39")
        self.see(".pairs a", "Corvette 1-12")
        position = self.see("[aria-label=Position] input").get_property("value")
        self.until(lambda: self.see("[aria-label=Position] input").get_property("value") != position, "it stands")
        self.shoot("entities")
        self.see(".pairs a", "Corvette 1-2").click()
        self.see(".pairs a", "Flagship 1-0")

        self.see(".item", "The belt").find_element(By.CLASS_NAME, "twist").click()
        self.see(".pager button", "Next").click()
        self.see(".item", "#4143")
        self.assertLess(len(self.browser.find_elements(By.CLASS_NAME, "item")), 200)

    def test_edits_are_made_refused_and_undone(self) -> None:
        self.start()
        self.press("p")
        self.choose("Corvette 3-1")
        armour = "[aria-label=armour]"
        self.enter(armour, "300")
        self.see("[aria-label=Hull] .refusal", "from 0 to 255")
        self.shoot("refusal")
        self.enter(armour, "7")
        self.miss(".refusal")
        self.see("#undo:enabled").click()
        self.holds(armour, "0")

        self.see("[aria-label='Remove Position']").click()
        self.see("[aria-label=Position] .refusal", "requires")
        self.see("[aria-label='Remove Hull']").click()
        self.miss("[aria-label=Hull]")
        self.enter("#add", "Market")
        self.see("[aria-label=Market]")

        markup = "<img src=x onerror=alert(1)> é"
        self.see("#child").click()
        self.holds("#name", "")
        self.enter("#name", markup)
        self.see("#undo[title*=rename]")
        self.enter("#search", "<img")
        self.see(".item:focus", markup)
        self.miss("main img")
        self.see("#destroy").click()
        self.see(".hint", "has been destroyed")
        self.press("u")
        self.holds("#name", markup)

    def test_the_graph_is_walked(self) -> None:
        self.start()
        self.choose("Pallas")
        self.press("2")
        self.see(".node", "Psyche")
        self.see(".node", "Fleet 33")
        self.shoot("relations")
        self.see(".node", "Fleet 33").click()
        self.see(".node", "Flagship 33-0").send_keys(Keys.ENTER)
        self.see(".middle", "Flagship 33-0")
        self.see("#trail", "Pallas›Fleet 33›Flagship 33-0")

    def test_a_query_shows_its_plan_and_the_clause_that_fails(self) -> None:
        self.start()
        self.press("3")
        self.see(".item", "Pilots3,840")
        self.see(".item", "Convoys").click()
        self.see("#plan", "From station")
        self.see("#matches", "Corvette 1-1")
        self.enter("#candidate", "Corvette 1-4")
        self.see("#why .verdict", "not as guardfailsguard has Shield")
        self.shoot("queries")

    def test_a_query_is_typed(self) -> None:
        self.start()
        self.press("3")
        self.see("#typed").send_keys("a tra")
        self.see("#completions button", "TradesWith")
        self.press(Keys.TAB, " b, once, b has Markt")
        self.see(".fault", " " * len("a TradesWith b, once, b has ") + "^")
        self.press(Keys.BACKSPACE, "et")
        self.see("#results h3", "15 rows")
        self.see("#results td", "Psyche")
        self.press(", b has S")
        self.see("#completions button", "Shield")
        self.shoot("typed")

    def test_systems_are_timed_compared_and_switched(self) -> None:
        self.start()
        self.press("4")
        self.see("#timeline .call", "move")
        self.see(".system", "steer").click()
        self.see(".system", "move").click()
        self.see("#apart", "steer writes Velocity, which move reads.")
        self.see("[aria-label='Run fleets.trade']").click()
        self.see("tr.off", "trade")
        self.miss(".call[title^='fleets.trade']")
        self.shoot("systems")

    def test_frames_are_recorded_compared_and_returned_to(self) -> None:
        self.start()
        self.press("p5")
        self.see("#pause", "Resume")
        self.see("#record").click()
        self.see("#record", "Stop")
        first = int(self.see("#frame").text)
        self.press("ss")
        self.see("#changes h3", f"to frame {first + 2}")
        self.see("#changes tr", f"frames{first + 1}→{first + 2}")
        self.shoot("time")
        self.see("#scrub").send_keys(Keys.HOME)
        self.see("#frame", str(first))
        self.press("1")
        self.holds("[aria-label=frames]", str(first))

    def test_memory_is_shown_in_both_themes(self) -> None:
        self.start()
        self.press("6")
        self.see("[aria-label=Archetypes] tr", "96,057")
        self.see("[aria-label=Relations] tr", "PartOf")
        ground = self.see("body").value_of_css_property("background-color")
        self.press("t")
        self.assertNotEqual(self.see("body").value_of_css_property("background-color"), ground)
        self.shoot("memory")

    def test_a_read_only_game_that_ends(self) -> None:
        self.start("--read-only")
        self.see(".chip", "read-only")
        self.see("#pause:disabled")
        self.see("[aria-label=speed][readonly]")
        self.see(".item", "Ceres")
        self.game.terminate()
        self.see(".trouble", "The game has ended.")
        self.see(".item", "Ceres")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1], verbosity=2)
