// Two short notes: rising for money in, and falling for money out.
import { ofDevice } from "./storage.js";

const TUNES = { in: [660, 990], out: [440, 294] };
const NOTE_SECONDS = 0.11;
const MUTED = "boardbank-muted";

let audio = null;

export function watchMute() {
  const button = document.getElementById("mute");
  button?.setAttribute("aria-pressed", isMuted());
  button?.addEventListener("click", () => {
    ofDevice.set(MUTED, String(!isMuted()));
    button.setAttribute("aria-pressed", isMuted());
  });
  // A browser stays silent until somebody has touched the page.
  for (const gesture of ["click", "keydown"]) {
    document.addEventListener(gesture, () => (audio ??= new AudioContext()), { once: true });
  }
}

export function isMuted() {
  return ofDevice.get(MUTED) === "true";
}

export function playSound(name) {
  if (!audio || isMuted() || !(name in TUNES)) {
    return;
  }
  audio.resume();
  TUNES[name].forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}
