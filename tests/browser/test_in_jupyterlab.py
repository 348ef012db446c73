"""Needs Chromium, so a plain `pytest` leaves this folder out. .ci/run runs it."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from tests.browser.lab import open_lab


@pytest.fixture(scope="module")
def lab():
    with open_lab() as opened:
        yield opened


def test_start_opens_lesson_00_on_loopback_behind_a_token(lab):
    assert lab.server["hostname"] in ("localhost", "127.0.0.1")
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(lab.server["url"] + "api/contents")
    lab.open()
    expect(lab.page.get_by_role("heading", name="00. Start here")).to_be_visible()
    expect(lab.page.get_by_alt_text("Points coloured by group")).to_be_attached()
    lab.close_notebook()


def test_the_main_explorer_follows_mouse_keyboard_and_play(lab):
    lab.open("02_kmeans_with_sklearn.ipynb")
    lab.run_all()
    explorer = lab.explorers().first
    caption, picture = explorer.get_by_role("status"), explorer.locator("img")
    k, init, _, iteration = explorer.get_by_role("slider").all()
    expect(caption).to_contain_text("Converged at iteration 11. Inertia 515.1")
    expect(picture).to_have_accessible_name(
        "Clusters with the paths of their centres, beside the inertia after each step."
    )

    k.hover()
    before, place, handle = picture.get_attribute("src"), picture.bounding_box(), k.bounding_box()
    lab.page.mouse.down()
    lab.page.mouse.move(handle["x"] + 200, handle["y"], steps=10)
    expect(picture).not_to_have_attribute("src", before)  # with the button still down
    lab.page.mouse.up()
    expect(explorer.locator(".widget-readout").first).to_have_text("8")
    assert picture.bounding_box() == place

    init.press("ArrowLeft")
    expect(explorer.locator(".widget-readout").nth(1)).to_have_text("k-means++")
    iteration.press("Home")
    expect(caption).to_contain_text("iteration 0.")
    explorer.get_by_role("button", name="play").press("Enter")
    expect(caption).to_contain_text("iteration 2.")
    lab.close_notebook()


@pytest.mark.parametrize(
    "name", ["02_kmeans_with_sklearn", "07_when_kmeans_fails", "10_your_own_data"]
)
def test_every_word_on_a_slider_is_shown_whole(lab, name):
    lab.open(f"{name}.ipynb")
    lab.run_all()
    lab.page.evaluate(
        """() => { const page = jupyterapp.shell.currentWidget.content;
                   page.notebookConfig = {...page.notebookConfig, windowingMode: "none"} }"""
    )
    sliders = lab.explorers().last.locator(".widget-slider")
    expect(sliders.first).to_be_visible()
    hidden_pixels = {}
    for control in sliders.all():
        handle, readout = control.get_by_role("slider"), control.locator(".widget-readout")
        steps = round(float(handle.get_attribute("aria-valuemax")))
        for key in ["Home"] + steps * ["ArrowRight"]:
            handle.press(key)
            lab.page.wait_for_timeout(60)
            hidden = readout.evaluate("node => node.scrollWidth - node.clientWidth")
            hidden_pixels[readout.inner_text()] = hidden
    lab.close_notebook()
    assert len(hidden_pixels) > 8
    assert [word for word, hidden in hidden_pixels.items() if hidden] == []


def test_an_uploaded_table_goes_through_lesson_10(lab):
    lab.open("10_your_own_data.ipynb")
    lab.run_all()
    rows = "".join(f"{row % 7},5;{row * row % 11}\n" for row in range(30))
    table = {"name": "mine.csv", "mimeType": "text/csv", "buffer": f"<i>a</i>;$b$\n{rows}".encode()}
    with lab.page.expect_file_chooser() as chooser:
        lab.page.get_by_role("button", name="Upload a table").click()
    chooser.value.set_files(table)
    expect(lab.page.get_by_text("Saved as uploads/mine.csv")).to_be_attached()
    lab.run_all()
    expect(lab.page.get_by_text("Wrote 30 rows to outputs/mine_clusters.xlsx")).to_be_attached()
    for name in ["<i>a</i>", "$b$"]:
        expect(lab.page.locator("th").get_by_text(name, exact=True).first).to_be_attached()
    lab.close_notebook()
