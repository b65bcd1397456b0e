import { runClock } from "./clock.js";
import { watchControls } from "./controls.js";
import { watchForms } from "./forms.js";
import { redraw } from "./regions.js";
import { watchMute } from "./sounds.js";
import { followGame } from "./stream.js";

const POLL_MS = 3000;

if (document.body.dataset.stream) {
  followGame(document.body.dataset.stream);
  runClock();
}
watchControls();
watchForms();
watchMute();
// One stream for each of many games would use up the browser's six connections.
if ("poll" in document.body.dataset) {
  setInterval(async () => (document.getElementById("behind").hidden = await redraw()), POLL_MS);
}
