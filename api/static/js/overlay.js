// Keeps the overlay up to date with nobody at it, through restarts and into a rematch.
import { request } from "./requests.js";

const RETRY_MS = 2000;
// The server speaks at least every ten seconds.
const SILENCE_MS = 25000;

let source = null;
let timer;
let isDrawing = false;
let isStale = false;

function streamAddress() {
  return document.getElementById("overlay").dataset.stream;
}

function follow() {
  source = new EventSource(streamAddress());
  for (const name of ["open", "message", "seats"]) {
    source.addEventListener(name, redraw);
  }
  for (const name of ["open", "message", "ping"]) {
    source.addEventListener(name, heard);
  }
  source.addEventListener("error", lost);
  heard();
}

function heard() {
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
}

function close() {
  source?.close();
  source = null;
  clearTimeout(timer);
}

function lost() {
  close();
  document.getElementById("behind").hidden = false;
  timer = setTimeout(redraw, RETRY_MS);
}

// News that comes while the page is being fetched gets one more fetch.
async function redraw() {
  isStale = true;
  if (isDrawing) {
    return;
  }
  isDrawing = true;
  while (isStale) {
    isStale = false;
    await draw().catch(lost);
  }
  isDrawing = false;
}

async function draw() {
  const { text } = await request(location.href);
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("overlay");
  if (!fresh) {
    lost();
    return;
  }
  if (fresh.dataset.stream !== streamAddress()) {
    close();
  }
  document.getElementById("overlay").replaceWith(fresh);
  if (!source && streamAddress()) {
    follow();
  }
}

if (streamAddress()) {
  follow();
}
