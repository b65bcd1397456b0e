// Steps through a game. Each moment is a page of its own, drawn into this one.
import { showNews } from "./notice.js";
import { redraw, shownVersion } from "./regions.js";

const AUTOPLAY_MS = 1100;
const HEADING_PX = 34;
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };

const slider = document.getElementById("slider");
const autoplay = document.getElementById("autoplay");
let timer = null;
let listed = {};

// A button goes by its name, and a move by its number.
function target(name) {
  const now = slider.valueAsNumber;
  return { first: 1, back: now - 1, forward: now + 1, last: shownVersion() }[name] ?? name;
}

function goTo(number) {
  slider.max = shownVersion();
  slider.value = number;
  show();
}

function show() {
  const address = new URL(location);
  address.pathname = address.pathname.replace(/\d+$/, slider.value);
  redraw(address.href);
}

function setPlaying(playing) {
  clearInterval(timer);
  autoplay.setAttribute("aria-pressed", playing);
  timer = playing ? setInterval(playOn, AUTOPLAY_MS) : null;
}

function playOn() {
  goTo(target("forward"));
  setPlaying(slider.valueAsNumber < shownVersion());
}

slider.addEventListener("input", () => {
  setPlaying(false);
  show();
});

autoplay.addEventListener("click", () => {
  if (!timer && slider.valueAsNumber === shownVersion()) {
    goTo(1);
  }
  setPlaying(!timer);
});

function step(event, name) {
  if (name && event.target.type !== "text" && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    setPlaying(false);
    goTo(target(name));
  }
}

document.addEventListener("click", (event) => {
  step(event, event.target.closest("[data-go]")?.dataset.go);
});
document.addEventListener("keydown", (event) => step(event, KEYS[event.key]));

// It stands near the top, since a phone may have the rest of the list below its edge.
function showTheMove() {
  const list = document.getElementById("moves");
  const move = list.querySelector("[aria-current]");
  if (move.id === listed.move) {
    list.scrollTop = listed.scrolled;
    return;
  }
  const inView = Math.min(innerHeight - list.getBoundingClientRect().top, list.clientHeight);
  list.scrollTop = move.offsetTop - Math.max(inView / 4, HEADING_PX);
  listed = { move: move.id, scrolled: list.scrollTop };
}

function noteScrolling({ target }) {
  if (target.id === "moves") {
    listed.scrolled = target.scrollTop;
  }
}

document.addEventListener("scroll", noteScrolling, { capture: true });
document.addEventListener("redrawn", showTheMove);
showTheMove();

// On plain http there is no `navigator.clipboard`. If this fails too, the link stays selected.
document.getElementById("copy").addEventListener("click", ({ currentTarget }) => {
  document.querySelector("#link input").select();
  if (document.execCommand("copy")) {
    showNews(currentTarget.dataset.done);
    currentTarget.focus();
  }
});
