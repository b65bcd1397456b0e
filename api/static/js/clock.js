// Counts down from the seconds that the server gave, since a phone's own clock may be wrong.

const TICK_MS = 250;

const endings = new WeakMap();

export function runClock() {
  setInterval(() => document.querySelectorAll("[data-seconds]").forEach(tick), TICK_MS);
}

function tick(clock) {
  if (!endings.has(clock)) {
    endings.set(clock, Date.now() + 1000 * clock.dataset.seconds);
  }
  const left = Math.max(Math.round((endings.get(clock) - Date.now()) / 1000), 0);
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}
