// Sends forms without leaving the page, so that a refusal loses nothing that was typed.
import { clearNotice, showNotice } from "./notice.js";
import { redraw, shownVersion } from "./regions.js";

const TRIES = 12;
const PAUSE_MS = 1000;
const PATIENCE_MS = 8000;

let sending = false;

export function watchForms() {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.method !== "post" || "plain" in form.dataset) {
      return;
    }
    event.preventDefault();
    if (!sending && !form.closest(".settling")) {
      submit(form, event.submitter);
    }
  });
  // A page that comes back from the browser's cache may have been left in mid-send.
  window.addEventListener("pageshow", () => setSending(false));
}

function setSending(now) {
  sending = now;
  document.body.classList.toggle("sending", now);
}

async function submit(form, button) {
  const fields = new FormData(form);
  if (button?.name) {
    fields.set(button.name, button.value);
  }
  setSending(true);
  clearNotice();
  const reply = await send(form.getAttribute("action") ?? location.href, fields);
  if (reply?.location && !isRedrawnInPlace(reply.location)) {
    location.assign(reply.location);
    return;
  }
  if (reply?.location) {
    form.reset();
  } else {
    showNotice(reply?.errors?.map((error) => error.message).join("\n") ?? reply?.detail);
  }
  // Whoever was told to look again has done so by their next tap.
  if ((await redraw()) && form.elements.version) {
    form.elements.version.value = shownVersion();
  }
  setSending(false);
}

function isRedrawnInPlace(address) {
  return document.body.dataset.stream && new URL(address, location).href === location.href;
}

// The server knows a repeated action by its device, version and content, so only those are retried.
async function send(address, fields) {
  const isAction = fields.has("version");
  let problem = null;
  for (let left = isAction ? TRIES : 1; left > 0; left -= 1) {
    try {
      const response = await fetch(address, {
        method: "POST",
        body: fields,
        headers: { Accept: "application/json" },
        signal: isAction ? AbortSignal.timeout(PATIENCE_MS) : null,
      });
      const reply = await response.json();
      if (response.status !== 503) {
        return reply;
      }
      problem = reply;
    } catch {
      problem = null;
    }
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  return problem;
}
