// The line at the top of the screen: a refusal, a wait, or word that a doubtful tap went through.
import { ofTab } from "./storage.js";

const SHOWN_MS = 8000;
const NEWS = "boardbank-news";
const NEWS_MARK = "#went-through";

const notice = document.getElementById("notice");
let timer;

function show(text, tone, milliseconds) {
  clearTimeout(timer);
  if (notice.textContent !== text) {
    notice.textContent = text;
  }
  notice.dataset.tone = tone;
  timer = milliseconds ? setTimeout(clearNotice, milliseconds + text.length * 40) : null;
}

export function showNotice(text = notice.dataset.unsent) {
  show(text, "refusal", SHOWN_MS);
}

export function showWaiting(cause) {
  show([cause, notice.dataset.waiting].filter(Boolean).join("\n"), "waiting");
}

export function showNews(text) {
  show(text || notice.dataset.news, "news", SHOWN_MS);
}

// Returns the address, marked so that its page shows the news even in a browser with no storage.
export function showNewsAt(address, text) {
  ofTab.set(NEWS, text ?? "");
  const marked = new URL(address, location);
  const isThisPage = marked.pathname + marked.search === location.pathname + location.search;
  // Going to a mark on this very page would not load it again.
  marked.hash = isThisPage ? "" : NEWS_MARK;
  return marked.href;
}

export function clearNotice() {
  notice.textContent = "";
}

notice.addEventListener("click", clearNotice);
if (location.hash === NEWS_MARK || ofTab.get(NEWS) !== null) {
  showNews(ofTab.get(NEWS));
  ofTab.remove(NEWS);
  history.replaceState(history.state, "", location.pathname + location.search);
}
