// The drawn board: pawns travel when it is redrawn, and a square shows its card in place.
import { settle } from "./regions.js";
import { request } from "./requests.js";

const STEP_MS = 55;
const LONGEST_MS = 700;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const peek = document.getElementById("peek");

let stood = places();
// The address of the card that is shown.
let peeked = null;

document.addEventListener("redrawn", () => {
  const before = stood;
  stood = places();
  for (const pawn of stillness.matches ? [] : document.querySelectorAll("[data-pawn]")) {
    travel(pawn, before.get(pawn.dataset.pawn));
  }
  if (peeked) {
    showCard(peeked);
  }
});

function places() {
  const pawns = [...document.querySelectorAll("[data-pawn]")];
  return new Map(pawns.map(({ dataset }) => [dataset.pawn, Number(dataset.square)]));
}

function travel(pawn, from) {
  const to = Number(pawn.dataset.square);
  if (from === undefined || from === to) {
    return;
  }
  const lane = pawn.ownerSVGElement.dataset.lane.split(" ").map((spot) => spot.split(","));
  const { e: left, f: top } = pawn.parentElement.transform.baseVal.getItem(0).matrix;
  const squares = "jailed" in pawn.dataset ? [from] : squaresOnTheWay(from, to, lane.length);
  const offsets = squares.map((square) => `${lane[square][0] - left}px, ${lane[square][1] - top}px`);
  const frames = [...offsets, "0, 0"].map((offset) => ({ transform: `translate(${offset})` }));
  pawn.animate(frames, { duration: Math.min(250 + STEP_MS * squares.length, LONGEST_MS) });
}

// The shorter way round, which is backwards after an undo.
function squaresOnTheWay(from, to, lap) {
  const ahead = (to - from + lap) % lap;
  const [count, step] = ahead <= lap / 2 ? [ahead, 1] : [lap - ahead, -1];
  return Array.from({ length: count }, (_, taken) => (from + taken * step + lap) % lap);
}

if (peek) {
  document.addEventListener("click", tapped);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeCard());
}

async function tapped(event) {
  const link = event.target.closest("#board a, #peek [data-in-place]");
  const closes = event.target.closest("#peek [data-closes]");
  if (link || closes) {
    event.preventDefault();
  }
  if (closes) {
    settle(document.querySelector(".sheet"));
  }
  if (link) {
    peeked = link.getAttribute("href");
    await showCard(peeked);
    (document.getElementById(link.id) ?? peek.firstElementChild)?.focus();
  } else if (closes || !peek.contains(event.target)) {
    closeCard();
  }
}

async function showCard(address) {
  // Without an answer there is no card, and the banner says that the screen is behind.
  const { text } = await request(address).catch(() => ({ text: "" }));
  const card = new DOMParser().parseFromString(text, "text/html").getElementById("square-card");
  if (card && peeked === address && card.outerHTML !== peek.innerHTML) {
    peek.replaceChildren(card);
    peek.hidden = false;
  }
}

function closeCard() {
  if (peek.contains(document.activeElement)) {
    document.querySelector("#board a").focus({ preventScroll: true });
  }
  peeked = null;
  peek.hidden = true;
  peek.replaceChildren();
}
