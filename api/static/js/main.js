import { watchControls } from "./controls.js";
import { watchForms } from "./forms.js";
import { watchMute } from "./sounds.js";
import { followGame } from "./stream.js";

watchControls();
watchForms();
watchMute();
if (document.body.dataset.stream) {
  followGame(document.body.dataset.stream);
}
