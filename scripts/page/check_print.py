"""Prints reports' pages and signs in Chromium and in Firefox, on A4 and on US Letter paper.

A report must print what its folds hide, on few sheets.
A sign must fill exactly one sheet, in large type.
"""

import re
import sys
from base64 import b64decode
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from itertools import product
from pathlib import Path
from statistics import median
from unicodedata import normalize

import pdfplumber
from check_page import program
from marionette_driver.marionette import Marionette
from pdfplumber.page import Page as Sheet
from playwright.sync_api import Page, sync_playwright

# A width and a height, in centimetres.
Paper = tuple[float, float]
# Prints the page at a URL, and returns the PDF.
Printer = Callable[[str, Paper], bytes]

PAPERS = {"A4": (21.0, 29.7), "Letter": (21.59, 27.94)}
# In points: for a sign's sentences, and for its limits.
SMALLEST_TYPE = 11.0
SMALLEST_LIMITS = 36.0
# The sign's last line must lie at least this far down the sheet.
LEAST_FILLED = 0.85
# A report may take this many sheets for each game, and this many for what they share.
SHEETS_A_GAME, SHEETS_SHARED = 4, 2


def print_in_chromium(page: Page, url: str, paper: Paper) -> bytes:
    page.goto(url)
    return page.pdf(width=f"{paper[0]}cm", height=f"{paper[1]}cm")


@contextmanager
def firefox() -> Iterator[Printer]:
    path = program("firefox-esr", "firefox")
    browser = Marionette(bin=path, port=0, headless=True, gecko_log="target/firefox.log")
    browser.start_session()

    def print_in_firefox(url: str, paper: Paper) -> bytes:
        browser.navigate(url)
        # The driver has no method for this command of the WebDriver standard.
        options = {"page": {"width": paper[0], "height": paper[1]}}
        return b64decode(browser._send_message("WebDriver:Print", options, key="value"))

    try:
        yield print_in_firefox
    finally:
        browser.quit()


def missing(text: str, sheets: list[Sheet]) -> Iterator[str]:
    """Compares digits, since printing breaks and reorders words but keeps every figure."""
    printed = "".join(letter["text"] for sheet in sheets for letter in sheet.chars)
    ours, theirs = (Counter(re.findall(r"\d", normalize("NFKC", it))) for it in (text, printed))
    if lost := (ours - theirs).total():
        yield f"{lost} digits are not printed"


def sign_faults(text: str, sheets: list[Sheet]) -> Iterator[str]:
    if len(sheets) != 2 or "player's card" not in sheets[1].extract_text().partition("\n")[0]:
        yield "the sign and the player's card are not one sheet each"
    yield from missing(text, sheets[:1])
    letters = sheets[0].chars
    sizes = [letter["size"] for letter in letters]
    if median(sizes) < SMALLEST_TYPE or max(sizes) < SMALLEST_LIMITS:
        yield f"the type is too small: {median(sizes):.1f} pt, and {max(sizes):.0f} for the limits"
    filled = max(letter["bottom"] for letter in letters) / sheets[0].height
    if filled < LEAST_FILLED:
        yield f"the sign fills only {filled:.0%} of its sheet"


def faults(page: Page, printers: dict[str, Printer], path: Path) -> Iterator[str]:
    url = path.resolve().as_uri()
    page.goto(url)
    is_sign = page.locator(".sign").count() > 0
    page.eval_on_selector_all("details", "all => all.forEach(it => { it.open = true })")
    text = page.inner_text(".sign" if is_sign else "main")
    for (browser, printer), (name, paper) in product(printers.items(), PAPERS.items()):
        with pdfplumber.open(BytesIO(printer(url, paper))) as pdf:
            found = list((sign_faults if is_sign else missing)(text, pdf.pages))
            most_sheets = SHEETS_A_GAME * page.locator(".game").count() + SHEETS_SHARED
            if not is_sign and len(pdf.pages) > most_sheets:
                found.append(f"{len(pdf.pages)} sheets are too many")
            yield from (f"{path}: {browser}, {name}: {fault}" for fault in found)


def main(paths: list[Path]) -> int:
    with sync_playwright() as playwright, firefox() as print_in_firefox:
        chromium = program("chromium", "chromium-browser")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        printers: dict[str, Printer] = {
            "Chromium": partial(print_in_chromium, page),
            "Firefox": print_in_firefox,
        }
        found = [fault for path in paths for fault in faults(page, printers, path)]
    print("\n".join(found) or f"no fault in printing {len(paths)} pages")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
