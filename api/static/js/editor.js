// The editor stays one page, and keeps what is typed on this device until it is saved.
import { fieldsOf, sent, whenPressed } from "./form-pages.js";
import { request } from "./requests.js";
import { ofDevice, ofTab } from "./storage.js";

const PAUSE_MS = 400;

const form = document.getElementById("editor");
const restored = document.getElementById("restored");
const draftKey = `boardbank-editor ${form.dataset.keptAs}`;
let timer;
let newest = 0;

whenPressed(form, press);
restoreDraft();

form.addEventListener("change", ({ target }) => {
  if (target.name.endsWith(".kind")) {
    for (const field of target.closest(".row").querySelectorAll("[data-kinds]")) {
      field.hidden = !field.dataset.kinds.split(" ").includes(target.value);
    }
  }
});

form.addEventListener("input", () => {
  keepDraft();
  clearTimeout(timer);
  timer = setTimeout(() => preview().catch(() => {}), PAUSE_MS);
});

// In the list of names, typing replaces a name.
form.addEventListener("focusin", ({ target }) => target.matches(".names input") && target.select());

form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input") && !event.isComposing) {
    event.preventDefault();
    const fields = [...form.querySelectorAll("input:not([type=hidden]), select")].filter(isInView);
    fields[fields.indexOf(event.target) + 1]?.focus();
  }
});

form.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (event.target.matches(".names input") && text.trim().includes("\n")) {
    event.preventDefault();
    press("preview", { pasted: text, pasted_at: event.target.dataset.square });
  } else if (event.target.name === "pasted" && !event.target.value) {
    // Left in the box, the list would overwrite a name that is corrected afterwards.
    event.preventDefault();
    press("preview", { pasted: text });
  }
});

restored.querySelector("button").addEventListener("click", () => {
  forgetDraft();
  location.replace(form.getAttribute("action"));
});

function isInView(field) {
  return !field.closest("[hidden], details:not([open])");
}

// Each tab has its own draft. The device has the newest, for when that tab is gone.
function keepDraft() {
  const fields = fieldsOf(form).toString();
  [ofTab, ofDevice].forEach((shelf) => shelf.set(draftKey, fields));
}

function forgetDraft() {
  if (ofDevice.get(draftKey) === ofTab.get(draftKey)) {
    ofDevice.remove(draftKey);
  }
  ofTab.remove(draftKey);
}

function keptFields() {
  const [own, latest] = [ofTab.get(draftKey), ofDevice.get(draftKey)];
  if (own || !latest) {
    return own && new URLSearchParams(own);
  }
  // With the other tab's intention, this one would save over that one's copy.
  const fields = new URLSearchParams(latest);
  fields.set("intention", form.elements.intention.value);
  [ofTab, ofDevice].forEach((shelf) => shelf.set(draftKey, fields.toString()));
  return fields;
}

async function restoreDraft() {
  const kept = keptFields();
  const { drawn } = kept ? await sent(form, kept) : {};
  if (drawn) {
    show(drawn);
    restored.hidden = false;
  }
}

async function press(asked, more = {}) {
  const { address, drawn } = await sent(form, fieldsOf(form, { do: asked, ...more }));
  if (address) {
    forgetDraft();
    // Back then leads to what was saved, and not to the edition that it began as.
    history.replaceState(history.state, "", `${address}/edit`);
    location.assign(address);
  } else if (drawn) {
    show(drawn);
    const fault = asked === "save" || more.pasted ? form.querySelector(".fault") : null;
    (fault ?? document.getElementById("shown"))?.scrollIntoView({ block: "center" });
    if (ofTab.get(draftKey) || more.pasted || !["preview", "full", "quick"].includes(asked)) {
      keepDraft();
    }
  }
  return Boolean(address);
}

// The sections that were open stay so. Once a row has moved, its number is another row's.
function show(drawn) {
  const hasMoved = Boolean(drawn.querySelector("#shown"));
  for (const { dataset } of form.querySelectorAll("details[open]")) {
    if (!hasMoved || !dataset.path.includes(".")) {
      drawn.querySelector(`[data-path="${dataset.path}"]`)?.setAttribute("open", "");
    }
  }
  newest += 1;
  form.replaceChildren(...drawn.children);
}

async function preview() {
  const asked = (newest += 1);
  const options = { method: "POST", body: fieldsOf(form) };
  const { response, text } = await request(form.dataset.preview, options);
  if (response.ok && asked === newest) {
    document.getElementById("preview").innerHTML = text;
    const factor = form.querySelector("[data-factor]")?.dataset.factor ?? "";
    form.querySelectorAll(".times").forEach((mark) => (mark.textContent = factor));
    form.querySelector("[data-multiplies]")?.toggleAttribute("hidden", !factor);
  }
}
