// Sends forms without leaving the page, so that a refusal loses nothing that was typed. When an
// answer is lost, it finds out what became of the tap, and says so.
import { clearErrors, showErrors, watchFieldErrors } from "./field-errors.js";
import { keepIntention } from "./intentions.js";
import { clearNotice, showNews, showNewsAt, showNotice, showWaiting } from "./notice.js";
import { expectAnswer, letGo, redraw, shownVersion } from "./regions.js";
import { pause } from "./requests.js";
import { Tap } from "./taps.js";

const PAUSE_MS = 1000;
// After this long an action is no longer sent, since the table may have entered it another way.
const SENDING_MS = 10000;

let sending = false;
let unanswered = null;
// It was not stored when we asked, but may still be on its way.
let notEntered = null;
// Safari before 15.4 does not say which button sent a form.
let pressed = null;

export function watchForms() {
  watchFieldErrors();
  document.addEventListener("click", ({ target }) => (pressed = target.closest("button")));
  document.addEventListener("submit", (event) => {
    const form = event.target;
    keepIntention(form);
    if (form.method !== "post" || "plain" in form.dataset) {
      return;
    }
    event.preventDefault();
    if (!sending && !form.closest(".settling")) {
      submit(Tap.of(form, buttonOf(event)));
    }
  });
  // A page that comes back from the browser's cache may have been left in mid-send.
  window.addEventListener("pageshow", () => setSending(false));
  unanswered = Tap.leftUnanswered();
  if (unanswered) {
    showWaiting();
    findOut(unanswered);
  }
}

export function buttonOf({ submitter, target }) {
  return submitter ?? (pressed?.form === target ? pressed : null);
}

function setSending(now) {
  sending = now;
  document.body.classList.toggle("sending", now);
}

async function submit(tap) {
  setSending(true);
  const earlier = unanswered ?? notEntered;
  if (earlier?.outcome && tap.saysTheSameAs(earlier)) {
    tap.takeKeyOf(earlier);
  } else if (unanswered?.outcome && !(await provesNotEntered(unanswered))) {
    return;
  }
  [unanswered, notEntered] = [tap, null];
  tap.remember();
  clearNotice();
  clearErrors(tap.form.closest(".sheet") ?? tap.form);
  await deliver(tap);
}

// Whoever taps something else has not yet learnt what became of their last tap.
async function provesNotEntered(tap) {
  const reply = await tap.ask();
  if (reply.entered) {
    await settle(tap, reply);
  } else if (!reply.isFinal) {
    showWaiting(reply.detail);
    setSending(false);
  }
  return reply.isFinal && !reply.entered;
}

async function deliver(tap) {
  const deadline = Date.now() + SENDING_MS;
  expectAnswer(true);
  let reply = await tap.send();
  const wasLost = !reply.isFinal;
  while (!reply.isFinal && Date.now() < deadline) {
    showWaiting(reply.detail);
    await pause(PAUSE_MS);
    reply = await tap.send();
    const found = reply.isFinal || !tap.outcome ? null : await tap.ask();
    reply = found?.entered ? found : reply;
  }
  expectAnswer(false);
  if (reply.isFinal) {
    await settle(tap, reply, wasLost);
  } else {
    showWaiting(reply.detail);
    setSending(false);
    await findOut(tap);
  }
}

async function findOut(tap) {
  while (unanswered === tap) {
    const reply = await (tap.outcome ? tap.ask() : tap.send());
    if (reply.isFinal && !sending) {
      await settle(tap, reply, true);
    } else {
      await pause(PAUSE_MS);
    }
  }
}

async function settle(tap, reply, wasLost = false) {
  if (unanswered !== tap) {
    return;
  }
  [unanswered, notEntered] = [null, reply.entered === false ? tap : null];
  tap.forget();
  const isNews = reply.entered || (wasLost && !reply.asks);
  if (tap.form && reply.location && !isRedrawnInPlace(reply.location)) {
    setSending(true);
    clearNotice();
    location.assign(isNews ? showNewsAt(reply.location, reply.detail) : reply.location);
    return;
  }
  if (reply.location) {
    tap.form?.reset();
    tap.form?.removeAttribute("data-refilled");
    letGo(tap.form);
    clearNotice();
    if (isNews) {
      showNews(reply.detail);
    }
  } else {
    showRefusal(tap.form, reply);
  }
  // Whoever was told to look again has done so by their next tap.
  if ((await redraw()) && tap.form?.elements.version) {
    tap.form.elements.version.value = shownVersion();
  }
  setSending(false);
}

function showRefusal(form, { errors = [], detail }) {
  const homeless = showErrors(form, errors);
  if (errors.length === 0) {
    showNotice(detail);
  } else if (homeless.length > 0) {
    showNotice(homeless.map((error) => error.message).join("\n"));
  } else {
    clearNotice();
  }
}

function isRedrawnInPlace(address) {
  return document.querySelector("[data-stream], [data-in-place]") && new URL(address, location).href === location.href;
}
