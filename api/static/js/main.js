import { runClock } from "./clock.js";
import { watchControls } from "./controls.js";
import { watchForms } from "./forms.js";
import { redraw, settle } from "./regions.js";
import { keepPlaceForBack } from "./scrolling.js";
import { watchMute } from "./sounds.js";
import { watchSpeech } from "./speech.js";
import { followGame } from "./stream.js";

const POLL_MS = 3000;

// The second of two taps can land on the page that the first has opened.
settle(document.body, "arriving");
if (document.body.dataset.stream) {
  followGame(document.body.dataset.stream);
}
runClock();
keepPlaceForBack();
watchControls();
watchForms();
watchMute();
watchSpeech();
loadChances();
document.addEventListener("redrawn", loadChances);
// One stream for each of many games would use up the browser's six connections, and a phone that
// waits for a seat has no right to one yet.
if ("poll" in document.body.dataset) {
  const behind = document.getElementById("behind");
  const pause = Number(document.body.dataset.poll) || POLL_MS;
  setInterval(async () => (behind.hidden = await redraw()), pause);
}

// Most tables never need it.
function loadChances() {
  if (document.querySelector("[data-awaits]")) {
    import("./awaited.js");
  }
}
