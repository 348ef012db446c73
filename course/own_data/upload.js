// Sends a file in pieces, because Jupyter's server drops the connection at a message of 10 MB.
const PIECE = 2 ** 20;

function render({ model, el }) {
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-button",
    textContent: "Upload a table",
  });
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const status = Object.assign(document.createElement("span"), { role: "status" });
  status.className = "mathjax_ignore";
  status.style.cssText = "margin-left: 8px; color: var(--jp-content-font-color1)";
  el.append(button, input, status);
  let file = null;
  let upload = null; // tells the replies to this upload from those to an earlier one

  async function send(start) {
    const message = { upload, name: file.name, size: file.size, start };
    status.textContent =
      `Sending ${file.name}: ${Math.floor((100 * start) / (file.size || 1))}%. ` +
      "If this stands still, run this cell again.";
    try {
      model.send(message, undefined, [await file.slice(start, start + PIECE).arrayBuffer()]);
    } catch {
      status.textContent = "That file could not be sent. Run this cell again, and try once more.";
    }
  }

  button.onclick = () => input.click();
  input.onchange = () => {
    [file, upload] = [input.files[0], Math.random()];
    input.value = ""; // so that the same file can be chosen again
    if (file) send(0);
  };
  model.on("msg:custom", (reply) => {
    if (reply.upload !== upload) return;
    if (reply.say) status.textContent = reply.say;
    else send(reply.received);
  });
}

export default { render };
