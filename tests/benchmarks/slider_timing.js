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

  // Single steps, from the low end up and back. A step that leaves the picture as it is
  // sends none, and is not counted.
  const steps = [];
  track.noUiSlider.set(0); press("ArrowLeft"); await settle();
  let key = "ArrowRight";
  for (let tries = 0; steps.length < 12 && tries < 24; tries++) {
    if (position() === last) key = "ArrowLeft";
    if (position() === 0) key = "ArrowRight";
    const start = performance.now();
    const shown = new Promise((done) => { wake = done; });
    press(key);
    await Promise.race([shown, pause(1500)]);
    if (shownAt > start) steps.push(shownAt - start);
    await pause(60);
  }

  // A fast drag: a new value every 16 ms, to and fro for half a second.
  for (let tick = 0; tick < 30; tick++) {
    if (position() >= Math.min(last, 8)) key = "ArrowLeft";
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
  return { steps, lag };
}
