// Fills in the panels that wait for play-outs. What one shows stays until there is something newer.
import { pause, request } from "./requests.js";

const AGAIN_MS = 700;
const AFTER_TROUBLE_MS = 4000;
const TYPING_MS = 350;

// By panel: the version of the game that it asked about, and a mark of its newest question.
const asked = new WeakMap();
// By address, since a redraw puts an empty panel in the place of one that was filled.
const answers = new Map();

function fillAll() {
  const version = document.getElementById("pulse")?.dataset.version;
  for (const panel of document.querySelectorAll("[data-awaits]")) {
    if (!asked.has(panel) && answers.has(panel.dataset.awaits)) {
      show(panel, answers.get(panel.dataset.awaits));
    }
    if (!asked.has(panel) || asked.get(panel).version !== version) {
      fill(panel, { version });
    }
  }
}

async function fill(panel, question, delay = 0) {
  asked.set(panel, question);
  const isWanted = () => panel.isConnected && asked.get(panel) === question;
  panel.setAttribute("aria-busy", true);
  const earlier = answers.get(panel.dataset.awaits);
  while (delay !== null) {
    await pause(delay);
    const reply = isWanted() && (await ask(panel).catch(() => null));
    if (!isWanted()) {
      return;
    }
    const status = reply?.response.status;
    if (reply && !(status === 202 && earlier?.text)) {
      show(panel, reply);
    }
    if (status === 200) {
      answers.set(panel.dataset.awaits, reply);
    }
    delay = status === 202 ? AGAIN_MS : status <= 500 ? null : AFTER_TROUBLE_MS;
  }
  panel.setAttribute("aria-busy", false);
}

function ask(panel) {
  const address = new URL(panel.dataset.awaits, location);
  address.searchParams.set("part", "");
  const body = "ofForm" in panel.dataset && new URLSearchParams(new FormData(panel.closest("form")));
  return request(address, body ? { method: "POST", body } : {});
}

function show(panel, { response, text }) {
  if (response.headers.get("Content-Type").includes("json")) {
    const { errors, detail } = JSON.parse(text);
    panel.textContent = errors?.[0].message ?? detail;
  } else {
    panel.innerHTML = text;
  }
}

document.addEventListener("redrawn", fillAll);
document.addEventListener("input", ({ target }) => {
  const panel = target.form?.querySelector("[data-of-form]");
  if (panel) {
    fill(panel, { ...asked.get(panel) }, TYPING_MS);
  }
});
fillAll();
