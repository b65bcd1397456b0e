// Redraws the parts of the page that are marked `data-live`, from a fresh copy of the same page.
import { pause, request } from "./requests.js";
import { holdLineInView, twinOf } from "./scrolling.js";
import { playSound } from "./sounds.js";
import { readPayments } from "./speech.js";

const SETTLE_MS = 350;
const HARMLESS_SHIFT_PX = 4;
const VERSION_FIELD = 'input[name="version"]';

// By id: each region as the server last drew it.
const drawn = new Map();
let latest = Promise.resolve(true);
let waiting = null;
let leaving = false;
let answerDue = false;
let wanted = pinnedAddress();
// The form that was just stored: a cursor that is still in it holds nothing up.
let sent = null;

window.addEventListener("beforeunload", () => (leaving = true));
window.addEventListener("pageshow", () => (leaving = false));
document.addEventListener("focusin", () => (sent = null));
document.querySelectorAll("[data-live]").forEach(note);

// The server names the players that this page was opened for, so that it keeps to them.
function pinnedAddress() {
  const { address = location.pathname + location.search } = document.body.dataset;
  if ("address" in document.body.dataset) {
    history.replaceState(history.state, "", address);
  }
  return new URL(address, location).href;
}

export function expectAnswer(isDue) {
  answerDue = isDue;
}

export function letGo(form) {
  sent = form;
}

export function shownVersion() {
  return Number(document.getElementById("pulse").dataset.version);
}

// Resolves to whether the page is now up to date. Calls that come together share one request.
export function redraw(address = wanted) {
  wanted = address;
  if (drawn.size === 0) {
    return latest;
  }
  waiting ??= latest.then(() => {
    waiting = null;
    return fetchAndDraw().catch(() => false);
  });
  latest = waiting;
  return latest;
}

async function fetchAndDraw() {
  const address = wanted;
  const { response, text } = await request(address);
  if (response.status >= 500) {
    return false;
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  if (response.redirected || page.body.dataset.page !== document.body.dataset.page) {
    // A second tap must still find this page, and not the next before its script has run.
    await pause(SETTLE_MS);
    // Reloading would lose an answer, or cancel a move to another page, that is under way.
    if (!leaving && !answerDue) {
      location.reload();
    }
    return true;
  }
  const pulse = page.getElementById("pulse");
  const isNews = pulse && Number(pulse.dataset.version) !== shownVersion();
  const [places, sheetWas, putLineBack] = [placesOfButtons(), topOfSheet(), holdLineInView()];
  [...page.querySelectorAll("[data-live]")].forEach(update);
  putLineBack();
  settleWhatMoved(places);
  // A second tap on a sheet that has just shrunk would fall through to what it covered.
  if (topOfSheet() > sheetWas + HARMLESS_SHIFT_PX) {
    settle(document.querySelector(".overview"));
  }
  if (address !== location.href.split("#")[0]) {
    history.replaceState(history.state, "", address);
  }
  document.dispatchEvent(new CustomEvent("redrawn", { detail: { isNews } }));
  if (isNews) {
    document.getElementById("announcer").textContent = pulse.textContent;
    playSound(pulse.dataset.sound);
    readPayments(pulse);
  }
  return true;
}

function update(fresh) {
  const region = document.getElementById(fresh.id);
  if (!region || region === fresh) {
    return;
  }
  if ("onlyLinks" in fresh.dataset && region.textContent === fresh.textContent) {
    retarget(region, fresh);
  } else if (drawn.get(fresh.id) === content(fresh)) {
    // It looks the same, so it shows the newer version just as well.
    const version = fresh.querySelector(VERSION_FIELD)?.value;
    region.querySelectorAll(VERSION_FIELD).forEach((field) => (field.value = version));
  } else if (!isBeingFilledIn(region) || region.dataset.step !== fresh.dataset.step) {
    replace(region, fresh);
  }
}

// Swapping links that read the same would swallow the tap of a finger that is on one.
function retarget(region, fresh) {
  const links = fresh.querySelectorAll("a");
  region.querySelectorAll("a").forEach((link, place) => (link.href = links[place].href));
}

function content(region) {
  return region.outerHTML.replaceAll(/name="(version|intention)" value="\w+"/g, "");
}

function note(region) {
  drawn.set(region.id, content(region));
}

function isBeingFilledIn(region) {
  if (region.querySelector("[aria-invalid], [data-refilled]")) {
    return true;
  }
  return [...region.querySelectorAll("input, select, textarea")].some((field) => {
    if (field.type === "hidden") {
      return false;
    }
    if (field.type === "radio" || field.type === "checkbox") {
      return field.checked !== field.defaultChecked;
    }
    if (field === document.activeElement && field.form !== sent && !field.readOnly) {
      return true;
    }
    if (field.options) {
      const first = [...field.options].findIndex((option) => option.defaultSelected);
      return field.selectedIndex !== Math.max(first, 0);
    }
    return field.value !== field.defaultValue;
  });
}

function replace(region, fresh) {
  [fresh, ...fresh.querySelectorAll("[data-live]")].forEach(note);
  for (const open of region.querySelectorAll("details[id][open]")) {
    fresh.querySelector(`#${CSS.escape(open.id)}`)?.setAttribute("open", "");
  }
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  region.replaceWith(fresh);
  if (focused) {
    (document.getElementById(focused.id) || twinOf(focused, fresh) || fresh).focus({ preventScroll: true });
  }
  if (fresh.querySelector("button")) {
    settle(fresh);
  }
}

function topOfSheet() {
  return document.querySelector(".sheet")?.getBoundingClientRect().top;
}

function placesOfButtons() {
  const regions = [...document.querySelectorAll("[data-live]")];
  const withButtons = regions.filter((region) => region.querySelector("button"));
  return new Map(withButtons.map((region) => [region, region.getBoundingClientRect().top]));
}

// A box that appears above the dice moves another button under the finger.
function settleWhatMoved(places) {
  for (const [region, top] of placesOfButtons()) {
    if (Math.abs(top - (places.get(region) ?? top)) > HARMLESS_SHIFT_PX) {
      settle(region);
    }
  }
}

export function settle(region, mark = "settling") {
  region.classList.add(mark);
  setTimeout(() => region.classList.remove(mark), SETTLE_MS);
}
