"""Uses each panel of the inspector in headless Chromium, as a person would.

Usage: browser.py EXAMPLE [FOLDER]: EXAMPLE is the built examples/inspector. A FOLDER gets screenshots.
"""

import os
import sys
import unittest

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from inspector_page import Page


class Inspector(Page):
    def shoot(self, name: str) -> None:
        for theme in ["light", "dark"] if len(sys.argv) > 2 else []:
            self.run_script("document.documentElement.classList.toggle('dark', arguments[0])", theme == "dark")
            self.browser.save_screenshot(os.path.join(sys.argv[2], f"{name}-{theme}.png"))

    def frame(self) -> int:
        return int(self.see("#frame").text.replace(",", ""))

    def test_the_tree_is_walked_by_keyboard_and_paged(self) -> None:
        self.start()
        self.see("[aria-label=Clock]", "1 is the usual rate of time.")
        self.click(".item", "Ceres")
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
        self.click(".pairs a", "Corvette 1-2")
        self.see(".pairs a", "Flagship 1-0")
        self.click(".detail a", "show")
        self.holds("#name", "Vesta")

    def test_a_link_opens_the_tree_and_left_climbs_it(self) -> None:
        self.start()
        self.press("3")
        self.click(".item", "Pilots")
        self.click("#matches a", "Corvette 2-7")
        self.click(".item[aria-selected=true]", "Corvette 2-7")
        self.press(Keys.LEFT)
        self.holds("#name", "Fleet 2")

    def test_a_million_entities_are_paged_and_searched(self) -> None:
        self.start(entities=1_000_000)
        self.click(".item", "The belt996,057")
        self.press(Keys.RIGHT)
        self.click(".pager button", "Next")
        self.see(".item", "#4143")
        self.assertLess(len(self.browser.find_elements(By.CLASS_NAME, "item")), 200)
        self.click("[aria-label='Previous pairs']")
        self.see(".pairs a", "#1000000")
        self.enter("#search", "#999999")
        self.see(".heading", "The belt›#999999")
        self.enter("#name", "Last but one")
        self.see("#undo[title*=rename]")
        self.enter("#search", "but ONE")
        self.see(".item:focus", "Last but one")

    def test_edits_are_made_refused_and_undone(self) -> None:
        self.start()
        self.press("p")
        self.see("#pause", "Resume")
        self.choose("Corvette 3-1")
        armour = "[aria-label=armour]"
        self.enter(armour, "300")
        self.see("[aria-label=Hull] .refusal", "from 0 to 255")
        self.shoot("refusal")
        self.enter(armour, "7")
        self.miss(".refusal")
        self.see("#undo[title*=armour]")
        self.click("#undo")
        self.holds(armour, "0")
        self.see("[aria-label=pace]").send_keys("H")
        self.see("#undo[title*=pace]")
        self.click("[aria-label=silent]")
        self.see("#undo[title*=silent]")
        self.enter("[aria-label=destination]", "Juno")
        self.see("#undo[title*=destination]")

        self.click("[aria-label='Remove Position']")
        self.see("[aria-label=Position] .refusal", "requires")
        self.click("[aria-label='Remove Hull']")
        self.miss("[aria-label=Hull]")
        self.enter("#add", "Market")
        self.see("[aria-label=Market]")

        markup = "<img src=x onerror=alert(1)> é"
        self.click("#child")
        self.holds("#name", "")
        self.enter("#name", markup)
        self.see("#undo[title*=rename]")
        self.enter("#search", "<img")
        self.see(".item:focus", markup)
        self.miss("main img")
        self.click("#destroy")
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
        self.click(".node", "Fleet 33")
        self.see(".node", "Flagship 33-0").send_keys(Keys.ENTER)
        self.see(".middle", "Flagship 33-0")
        self.see("#trail", "Pallas›Fleet 33›Flagship 33-0")

    def test_a_query_shows_its_plan_and_the_clause_that_fails(self) -> None:
        self.start()
        self.press("3")
        self.see(".item", "Pilots3,840")
        self.click(".item", "Convoys")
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
        self.enter("#candidate", "Fleet 1")
        self.see("#why .verdict", "not as bfailsb has Market")
        self.see("#plan", "TradesWith")
        self.shoot("typed")
        self.see("#typed").send_keys(", b has S")
        self.see("#completions", "ShieldTab")
        self.assertEqual(len(self.browser.find_elements(By.CSS_SELECTOR, "#completions button")), 1)
        self.see(".fault", "'S' is not a component")
        self.shoot("caret")

    def test_systems_are_timed_compared_and_switched(self) -> None:
        self.start()
        self.press("4")
        self.see(".call[title^='fleets.move']")
        self.see(".call[title^='fleets.trade']")
        self.click(".system", "steer")
        self.click(".system", "move")
        self.see("#apart", "steer writes Velocity, which move reads.")
        self.click("[aria-label='Run fleets.trade']")
        self.see("tr.off", "trade")
        self.miss(".call[title^='fleets.trade']")
        self.shoot("systems")

    def test_frames_are_recorded_compared_and_returned_to(self) -> None:
        self.start()
        self.press("p5")
        self.see("#pause", "Resume")
        self.click("#record")
        self.see("#record", "Stop")
        first = self.frame()
        self.press("ss")
        self.see("#changes h3", f"to frame {first + 2:,}")
        self.see("#changes tr", f"frames{first + 1}→{first + 2}")
        self.shoot("time")
        self.enter("#sought", "Corvette 96-39")
        self.see("#changes tr", "Corvette 96-39Position")
        self.see("#scrub").send_keys(Keys.HOME)
        self.until(lambda: self.frame() == first, "the game has not gone back")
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
