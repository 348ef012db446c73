// Runs in the page. `box` holds some sliders and one picture.
async (box, index) => {
  const track = box.querySelectorAll(".noUi-target")[index];
  const handle = track.querySelector(".noUi-handle");
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const position = () => Math.round(Number(track.noUiSlider.get()));
  const press = (key) => handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const last = track.noUiSlider.options.range.max;
  const home = position();

  let shownAt = 0;
  let wake = () => {};
  const onLoad = () => { shownAt = performance.now(); wake(); };
  box.addEventListener("load", onLoad, true);
  const settle = async () => { do await pause(350); while (performance.now() - shownAt < 350); };

  // A step that leaves the picture as it is sends none, and is not counted.
  const walk = async (key, count) => {
    const times = [];
    for (let step = 0; step < count; step++) {
      const start = performance.now();
      const shown = new Promise((done) => { wake = done; });
      press(key);
      await Promise.race([shown, pause(1000)]);
      if (shownAt > start && (key === "ArrowLeft" || position() !== home)) times.push(shownAt - start);
      await pause(60);
    }
    return times;
  };
  // From the low end up, to settings not seen before, and then back over the same ones.
  const reach = Math.min(last, 8);
  const first = [];
  if (home > 0) {
    track.noUiSlider.set(1);
    first.push(...await walk("ArrowLeft", 1));
    await settle();
  }
  first.push(...await walk("ArrowRight", reach));
  const again = await walk("ArrowLeft", reach);
  let key = "ArrowRight";

  // A fast drag: a new value every 16 ms, to and fro for half a second.
  for (let tick = 0; tick < 30; tick++) {
    if (position() >= reach) key = "ArrowLeft";
    if (position() === 0) key = "ArrowRight";
    await pause(16);
    press(key);
  }
  const released = performance.now();
  await settle();
  const lag = Math.max(0, shownAt - released);

  while (position() !== home) press(position() < home ? "ArrowRight" : "ArrowLeft");
  await settle();
  box.removeEventListener("load", onLoad, true);
  return { first, again, lag };
}
