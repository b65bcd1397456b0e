// What `OtherDevice` does inside a page. A function throws when the page is not ready for it.

const NOT_READY = "body.sending, body.arriving, .settling, #behind:not([hidden])";

function need(condition, complaint) {
  if (!condition) {
    throw new Error(complaint);
  }
}

function words(element) {
  const text = element.innerText?.trim() || element.getAttribute("aria-label") || "";
  return text.replaceAll(/\s+/g, " ");
}

function shown(selector) {
  return [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
}

function texts(selector) {
  return shown(selector).map(words);
}

function gameId() {
  return document.getElementById("pulse") && location.pathname.split("/")[2];
}

function isReady(version) {
  need(document.readyState === "complete" && !isLeaving(), "the page is loading");
  need(!document.querySelector(NOT_READY), `the page has one of ${NOT_READY}`);
  const drawn = document.getElementById("pulse")?.dataset.version ?? null;
  need(drawn === version, `the page shows version ${drawn}, not ${version}`);
  return true;
}

function isLeaving() {
  const { click, submit } = window.testTap ?? {};
  const link = click?.target.closest("a[href]:not([href^='#'])");
  return Boolean((link && !click.defaultPrevented) || (submit && !submit.defaultPrevented));
}

function scrollingSideways() {
  return shown("html, .scroller, .overview, .sheet")
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => `${box.tagName} is ${box.scrollWidth} px wide in ${box.clientWidth} px`);
}

function aim(selector, within, text) {
  const controls = shown(`:is(${within}) :is(${selector})`);
  const target = controls.find((each) => words(each).startsWith(text));
  need(target && !target.disabled, "there is no such control");
  target.scrollIntoView({ block: "center", behavior: "instant" });
  const { left, top, width, height } = target.getClientRects()[0];
  const [x, y] = [left + width / 2, top + height / 2].map(Math.round);
  const uppermost = document.elementFromPoint(x, y);
  need(target.contains(uppermost), `it is covered by ${uppermost?.cloneNode().outerHTML}`);
  watchTap(target);
  return { x, y };
}

// A redraw may come between the aim and the click. That click does nothing, and is made again.
function watchTap(target) {
  window.testTap?.watching.abort();
  const tap = (window.testTap = { watching: new AbortController() });
  const options = { capture: true, signal: tap.watching.signal };
  const judge = (event) => {
    if (target.contains(event.target) && !target.closest(".settling")) {
      tap.click = event;
    } else {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  window.addEventListener("pointerup", () => (tap.isOver = true), options);
  window.addEventListener("click", (event) => tap.click || judge(event), options);
  window.addEventListener("submit", (event) => (tap.submit = event), options);
}

// A page that knows of no tap is the one that the tap led to.
function hasLanded() {
  const tap = window.testTap;
  need(!tap || tap.isOver, "the click has not reached the page");
  return !tap || Boolean(tap.click);
}

function typed() {
  return document.activeElement.value ?? null;
}
