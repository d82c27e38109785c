"""Checks pages in Chromium. Reports are checked for overflow, dead links, contrast, small type and
length, and signs for overflow alone.
"""

import re
import shutil
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Literal, TypedDict

from playwright.sync_api import Page, sync_playwright

WIDTHS = (320, 390, 1280)
THEMES: tuple[Literal["light", "dark"], ...] = ("light", "dark")
LEAST_CONTRAST = 4.5
SMALLEST_TYPE = 11.0
# Outside tables and plots, and with every fold open.
MOST_WORDS_A_GAME = 600


class Lettering(TypedDict):
    text: str
    colour: str
    behind: str
    pixels: float
    is_cut: bool


# Each element that holds text, with what is behind it: in a plot, the last shape under its middle.
LETTERING = """() => [...document.querySelectorAll('main :not(title)')]
  .filter(it => [...it.childNodes].some(node => node.nodeType == 3 && node.data.trim()))
  .filter(it => it.checkVisibility())
  .map(it => {
    const style = getComputedStyle(it), box = it.getBoundingClientRect(), plot = it.closest('svg');
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const frame = (plot ?? document.documentElement).getBoundingClientRect();
    const isUnder = shape => {
      const {left, right, top, bottom} = shape.getBoundingClientRect();
      return left <= x && x <= right && top <= y && y <= bottom;
    };
    let painted = it;
    while (getComputedStyle(painted).backgroundColor.endsWith(', 0)')) {
      painted = painted.parentElement;
    }
    const shape = plot && [...plot.querySelectorAll('rect')].findLast(isUnder);
    return {
      text: it.textContent.slice(0, 40),
      colour: plot ? style.fill : style.color,
      behind: shape ? getComputedStyle(shape).fill : getComputedStyle(painted).backgroundColor,
      pixels: parseFloat(style.fontSize) * (plot ? plot.getScreenCTM().a : 1),
      is_cut: box.left < frame.left - 1 || box.right > frame.right + 1,
    };
  })"""

TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll('.table, th, td')]
  .filter(it => it.scrollWidth > it.clientWidth + it.matches('th, td'))
  .map(it => it.innerText.slice(0, 60))"""

WORDS = """() => [...document.querySelectorAll('h1, h2, h3, p, li, summary, a')]
  .flatMap(it => it.textContent.split(/\\s+/)).length"""


def luminance(colour: str) -> float:
    """Of a colour such as `rgb(27, 31, 36)`, as WCAG 2 defines it."""
    shares = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    light = [it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in shares]
    return 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def link_faults(page: Page, path: Path) -> Iterator[str]:
    ids: list[str] = page.eval_on_selector_all("[id]", "all => all.map(it => '#' + it.id)")
    links: list[str] = page.eval_on_selector_all("a", "all => all.map(it => it.href)")
    if not links:
        yield "no links"
    folder = page.url.rpartition("/")[0]
    files = [f"{folder}/{file.name}" for file in path.parent.iterdir()]
    for link in links:
        if ids.count(link.removeprefix(page.url)) != 1 and link not in files:
            yield f"dead link: {link}"


def layout_faults(page: Page, theme: str) -> Iterator[str]:
    for text in page.evaluate(TOO_WIDE):
        yield f"overflows sideways: {text!r}"
    if page.locator(".sign").count():
        return
    lettering: list[Lettering] = page.evaluate(LETTERING)
    if (luminance(lettering[0]["behind"]) < 0.5) != (theme == "dark"):
        yield "the theme is not followed"
    for it in lettering:
        if contrast(it["colour"], it["behind"]) < LEAST_CONTRAST:
            yield f"too faint: {it}"
        if it["pixels"] < SMALLEST_TYPE:
            yield f"too small: {it}"
        if it["is_cut"]:
            yield f"cut off: {it}"


def faults(page: Page, path: Path) -> Iterator[str]:
    page.goto(path.resolve().as_uri())
    if games := page.locator(".game").count():
        yield from link_faults(page, path)
        if (words := page.evaluate(WORDS)) > MOST_WORDS_A_GAME * games:
            yield f"{words} words are too many"
    page.eval_on_selector_all("details", "all => all.forEach(it => { it.open = true })")
    for width, theme in product(WIDTHS, THEMES):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=theme)
        yield from (f"{width} px, {theme}: {fault}" for fault in layout_faults(page, theme))


def program(*names: str) -> str:
    """The first of these that is on the path."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or sys.exit(f"{names[0]} is not on the path")


def main(paths: list[Path]) -> int:
    chromium = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        found = [f"{path}: {fault}" for path in paths for fault in faults(page, path)]
    print("\n".join(found) or f"no fault in {len(paths)} pages")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
