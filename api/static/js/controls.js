// The keypad, typed dice, and the device's size and time zone.
const SECOND_DIE_MS = 2000;
const A_YEAR = 365 * 24 * 3600;

export function watchControls() {
  document.addEventListener("click", pressKey);
  document.addEventListener("keydown", typeDie);
  document.getElementById("print")?.addEventListener("click", () => window.print());
  // A laptop or a tablet that sets the table becomes its shared screen.
  if (matchMedia("(min-width: 700px)").matches) {
    document.querySelectorAll('input[name="screen"]').forEach((size) => (size.value = "wide"));
  }
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  document.cookie = `boardbank_zone=${timeZone}; path=/; max-age=${A_YEAR}; samesite=lax`;
}

function pressKey({ target }) {
  const key = target.closest("[data-key]");
  if (key) {
    const sum = key.form.elements["amount:number"];
    sum.value = key.dataset.key ? sum.value + key.dataset.key : sum.value.slice(0, -1);
  }
}

let firstDie = { face: "", at: -Infinity };

function typeDie(event) {
  const isTyping = event.target.matches('input:not([type="radio"]), select, textarea');
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || !/^[1-6]$/.test(event.key)) {
    return;
  }
  if (event.timeStamp - firstDie.at > SECOND_DIE_MS) {
    firstDie = { face: event.key, at: event.timeStamp };
    return;
  }
  const dice = [firstDie.face, event.key].sort().join("");
  const button = document.querySelector(`[data-dice="${dice}"]`);
  firstDie = { face: "", at: -Infinity };
  if (!button?.closest("details:not([open])")) {
    button?.click();
  }
}
