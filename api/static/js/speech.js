// Reads each payment aloud, on a device that asks for it and has a voice for the page's language.
import { isMuted } from "./sounds.js";
import { ofDevice, ofTab } from "./storage.js";

const ALOUD = "boardbank-aloud";

// The newest action whose payments have been handed to the voice.
let queued = null;

export function watchSpeech() {
  const pulse = document.getElementById("pulse");
  if (!pulse || !("speechSynthesis" in window)) {
    return;
  }
  // A payment that was entered on the page before is still news on this one.
  queued = Number(ofTab.get(heardKey(pulse)) ?? pulse.dataset.version);
  offerChoice();
  speechSynthesis.addEventListener?.("voiceschanged", offerChoice);
  readPayments(pulse);
}

function heardKey(pulse) {
  return `boardbank-heard-${pulse.dataset.game}`;
}

function offerChoice() {
  const choice = document.getElementById("reading-aloud");
  if (!choice || !ownVoice()) {
    return;
  }
  const box = choice.querySelector("input");
  choice.hidden = false;
  box.checked = ofDevice.get(ALOUD) === "true";
  box.onchange = () => {
    ofDevice.set(ALOUD, String(box.checked));
    if (box.checked) {
      speak(choice.textContent);
    }
  };
}

// One that is on the device needs no internet, and sends nothing anywhere.
function ownVoice() {
  const language = document.documentElement.lang;
  const voices = speechSynthesis.getVoices().filter((voice) => voice.lang.split(/[-_]/)[0] === language);
  return voices.find((voice) => voice.localService) ?? voices[0];
}

function speak(text) {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = document.documentElement.lang;
  utterance.voice = ownVoice() ?? null;
  speechSynthesis.speak(utterance);
  return utterance;
}

export function readPayments(pulse) {
  if (queued === null) {
    return;
  }
  const isWanted = ofDevice.get(ALOUD) === "true" && !isMuted();
  const news = JSON.parse(pulse.dataset.payments).filter(([action]) => isWanted && action > queued);
  const version = Number(pulse.dataset.version);
  const noteAsHeard = () => ofTab.set(heardKey(pulse), String(version));
  queued = version;
  const last = news.map(([, text]) => speak(text)).pop();
  if (last) {
    last.onend = noteAsHeard;
  } else {
    noteAsHeard();
  }
}
