"""Uses the report that html.sh wrote as a reader would."""

import os
import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

page, attack, pictured = sys.argv[1:]
options = webdriver.ChromeOptions()
options.binary_location = shutil.which("chromium")
for flag in (
    "headless disable-gpu disable-quic no-first-run disable-background-networking "
    "disable-component-update disable-sync window-size=1300,900"
).split():
    options.add_argument("--" + flag)
options.add_argument(f"--user-data-dir={Path('browser').resolve()}")
if os.geteuid() == 0:
    options.add_argument("--no-sandbox")
options.set_capability("goog:loggingPrefs", {"browser": "ALL"})

with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser:
    browser.get(Path(page).resolve().as_uri())

    def find(selector, within=browser):
        return within.find_elements(By.CSS_SELECTOR, selector)

    def texts(selector, within=browser):
        return [element.text for element in find(selector, within)]

    assert browser.title == "glstep check: 6 pass, 6 fail", browser.title
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert not find("script, [onerror], img:not([src^='data:']), a:not([href^='#'])")
    assert browser.get_log("browser") == []

    assert texts(".head span") == ["", "gl13", "gles2", "retained", "glsl"]
    assert texts("summary .name") == ["noise 2", attack + " 1"]
    row = find(".case")[1]
    assert [cell.get_attribute("class") for cell in find(".cell", row)] == (
        ["cell pass"] * 3 + ["cell fail"]
    )
    find("summary")[0].click()
    assert not row.is_displayed()
    find("summary")[0].click()

    # The right results lie under the bound, and the wrong ones are off the scale.
    bound = find("#bound")[0].rect
    points = find("g.gl13 circle, g.gles2 circle")
    assert len(points) == 4 and len(find("g.steps path")) == 2
    assert all(point.rect["y"] > bound["y"] + bound["height"] for point in points[::2])

    # The two FFTs share a card, and a link opens the larger one's row in it.
    assert len(find(".failure")) == 2
    card = find(".failure")[0]
    assert "2 cases fail first in" in card.text and "; smallest: noise/256" in card.text
    assert "glstep check work noise/4096" not in card.text
    find("a", row)[0].click()
    assert "glstep check work noise/4096 --step glsl" in find(":target", card)[0].text
    maps = find(".maps img", card)
    assert len(maps) > 1 and all(image.get_property("naturalWidth") > 0 for image in maps)
    assert len(find(".maps .wrong", card)) == 1
    before, after = find(".shaders figure", card)[:2]
    assert "!!ARBfp1.0" in before.text and "void main" in after.text
    assert before.rect["y"] == after.rect["y"] and before.rect["x"] < after.rect["x"]
    assert any(f"</pre>{attack}" in text for text in texts(".shaders"))

    browser.set_window_size(500, 900)
    assert browser.execute_script(
        "const page = document.documentElement; return page.scrollWidth <= page.clientWidth"
    )

    browser.set_window_size(1300, 900)
    browser.get(Path(pictured).resolve().as_uri())
    assert texts(".pictures figcaption") == ["expected", "actual", "difference"]
    expected, actual, difference = (
        browser.execute_script(
            """const image = arguments[0];
            const pen = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
            pen.drawImage(image, 0, 0);
            return [...pen.getImageData(5, 3, 1, 1).data].slice(0, 3);""",
            image,
        )
        for image in find(".pictures img")
    )
    assert expected == [255, 0, 255] != actual, (expected, actual)
    assert difference == [253, 226, 122], difference  # the top of the ramp
