import pytest
from playwright.sync_api import expect

from course.paths import NOTEBOOKS
from tests.browser.lab import open_lab

WALK_THE_DECK = """async () => {
  const notebook = jupyterapp.shell.currentWidget.content;
  const slides = [];
  for (const [index, cell] of notebook.widgets.entries()) {
    if (cell.model.getMetadata("slideshow").slide_type !== "slide") continue;
    notebook.activeCellIndex = index;
    await new Promise((done) => setTimeout(done, 150));
    const shown = [...notebook.node.querySelectorAll(".jp-Cell.jp-deck-mod-onscreen")];
    const boxes = shown.map((node) => node.getBoundingClientRect());
    const room = notebook.outerNode.getBoundingClientRect();
    const scrollers = ".cm-scroller, .jp-OutputArea-output, .widget-label, .widget-readout";
    const wide = shown.flatMap((node) => [...node.querySelectorAll(scrollers)]);
    slides.push({
      start: cell.model.sharedModel.getSource().slice(0, 50),
      isShown: shown[0] === cell.node,
      tooTall: Math.round(boxes.at(-1).bottom - boxes[0].top - Math.min(room.height, innerHeight)),
      offScreen: Math.round(Math.max(-boxes[0].top, boxes.at(-1).bottom - innerHeight)),
      tooWide: Math.max(0, ...wide.map((node) => node.scrollWidth - node.clientWidth)),
    });
  }
  return slides;
}"""


@pytest.fixture(scope="module")
def lab():
    with open_lab(size=(1280, 720)) as opened:
        yield opened


@pytest.mark.parametrize("name", sorted(path.name for path in NOTEBOOKS.glob("*.ipynb")))
def test_no_slide_overflows_and_sliders_stay_live(lab, name):
    lab.open(f"solutions/{name}")
    lab.run_all()
    lab.command("deck:start")
    lab.page.wait_for_timeout(1500)
    slides = lab.page.evaluate(WALK_THE_DECK)

    explorer = lab.explorers().first
    explorer.evaluate("""node => { const notebook = jupyterapp.shell.currentWidget.content;
        notebook.activeCellIndex = notebook.widgets.findIndex(c => c.node.contains(node)) }""")
    before = explorer.locator("img").get_attribute("src")
    explorer.locator(".noUi-base").first.click(position={"x": 100, "y": 2})
    expect(explorer.locator("img")).not_to_have_attribute("src", before)
    lab.command("deck:stop")
    lab.close_notebook()

    assert len(slides) > 5
    overflow = ("tooTall", "offScreen", "tooWide")
    assert [s for s in slides if not s["isShown"] or max(s[key] for key in overflow) > 1] == []
