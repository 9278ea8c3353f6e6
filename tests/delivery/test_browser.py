"""The lessons as a learner meets them, in JupyterLab in a browser."""

import pytest
from playwright.sync_api import expect

from tests.delivery.lab import cells, open_lab
from tools.lessons import lesson_paths

pytestmark = pytest.mark.browser

LESSONS = {path.name[:2]: path.name for path in lesson_paths()}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with open_lab(tmp_path_factory.mktemp("lessons")) as lab:
        yield lab


@pytest.mark.parametrize("number", LESSONS)
def test_run_all_shows_no_error(lab, number):
    with lab.run_all(LESSONS[number]) as page:
        code = [cell for cell in cells(page) if cell["cell_type"] == "code" and cell["source"]]
        outputs = [output for cell in code for output in cell["outputs"]]
        assert [out for out in outputs if "traceback" in out or out.get("name") == "stderr"] == []
        assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
        expect(page.locator(".jp-RenderedImage img").first).to_be_visible()
        expect(page.locator("mjx-merror")).to_have_count(0)
        expect(page.get_by_text("Error displaying widget")).to_have_count(0)
        expect(page.locator(".jp-CodeCell").first.locator(".jp-InputPlaceholder")).to_be_visible()


def drag(slider):
    handle = slider.locator(".noUi-handle")
    handle.hover()
    track, start = slider.bounding_box(), handle.bounding_box()
    on_the_left = start["x"] < track["x"] + track["width"] / 2
    mouse = slider.page.mouse
    mouse.down()
    mouse.move(track["x"] + track["width"] * (0.9 if on_the_left else 0.1), start["y"])
    mouse.up()


def choose_next(dropdown):
    dropdown.select_option(
        index=dropdown.evaluate("list => (list.selectedIndex + 1) % list.length")
    )


# Sliders last: at their extremes, two choices in a dropdown can draw the same picture.
MOVES = {"select": choose_next, "[type=checkbox]": lambda box: box.click(), ".noUi-target": drag}


@pytest.mark.parametrize(("number", "how_many"), [("03", 2), ("04", 1), ("05", 1)])
def test_every_control_redraws_its_one_picture(lab, number, how_many):
    with lab.run_all(LESSONS[number]) as page:
        tags = [cell["metadata"].get("tags", []) for cell in cells(page)]
        places = [place for place, names in enumerate(tags) if "slider" in names]
        assert len(places) == how_many
        for place in places:
            output = (
                page.locator(".jp-Notebook .jp-Cell").nth(place).locator(".jp-OutputArea").first
            )
            picture = output.locator("img.widget-image")
            expect(picture).to_be_visible(timeout=30_000)
            moves = [(move, at) for css, move in MOVES.items() for at in output.locator(css).all()]
            assert moves
            for move, control in moves:
                before = picture.get_attribute("src")
                move(control)
                expect(picture).not_to_have_attribute("src", before, timeout=30_000)
                expect(picture).not_to_have_js_property("naturalWidth", 0)
                expect(output.locator("img")).to_have_count(1)
