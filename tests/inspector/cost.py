"""Measures what a poll costs the game's thread, with no browser and with each panel open.

Usage: cost.py EXAMPLE [ENTITIES]: EXAMPLE is an optimised build of examples/inspector. Prints a Markdown table.
"""

import statistics
import sys
import threading
import unittest

from selenium.webdriver.common.keys import Keys

from inspector_page import Page

FRAMES = 300
GOAL = 1000  # microseconds a frame


class Cost(Page):
    polls: list[float] = []
    measured = 0

    def read_polls(self) -> None:
        assert self.game.stdout
        for line in self.game.stdout:
            self.polls.append(int(line) / 1000)

    def measure(self, what: str) -> float:
        """Prints the microseconds of the polls from the last row's end until FRAMES more, and returns their mean."""
        end = len(self.polls) + FRAMES
        self.until(lambda: len(self.polls) >= end, "the game has stopped")
        times = sorted(self.polls[self.measured:end])
        self.measured = end
        mean = statistics.mean(times)
        print(f"| {what} | {statistics.median(times):.2f} | {mean:.2f} | {times[-1]:.0f} |", flush=True)
        return mean

    def test_polls_are_cheap(self) -> None:
        url = self.launch("--time-polls", "--entities", sys.argv[2] if len(sys.argv) > 2 else "100000")
        threading.Thread(target=self.read_polls, daemon=True).start()
        print("| Open | Median | Mean | Most |\n|---|--:|--:|--:|")
        idle = self.measure("No browser")

        self.browser.get(url)
        self.click(".item", "The belt")
        self.press(Keys.RIGHT)
        self.click(".pager button", "Next")
        means = [self.measure("Entities, in the largest parent")]
        self.click("[aria-label='Previous pairs']")
        means.append(self.measure("Its last pairs"))
        self.choose("Flagship 96-0")
        means.append(self.measure("A search by name, and a ship"))
        self.press("2")
        means.append(self.measure("Relations"))
        self.press("3")
        self.click(".item", "Convoys")
        means.append(self.measure("A declared join"))
        self.click(".item", "Type a query")
        self.enter("#typed", "a PartOf b")
        self.see("#results")
        means.append(self.measure("A typed query over every pair"))
        self.press(Keys.ESCAPE, "4")
        means.append(self.measure("Systems"))
        self.press("6")
        means.append(self.measure("Memory"))
        self.press("5")
        self.click("#record")
        means.append(self.measure("Time, recording"))
        self.assertLess(idle, 1)
        self.assertLess(max(means), GOAL)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
