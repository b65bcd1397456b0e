// The keypad, typed dice, and the set-up screen's small conveniences.
const SECOND_DIE_MS = 2000;

export function watchControls() {
  document.addEventListener("click", pressKey);
  document.addEventListener("keydown", typeDie);
  document.getElementById("print")?.addEventListener("click", () => window.print());
  document.addEventListener("change", ({ target }) => {
    if (target.matches(".token-picker select")) {
      swapTokens(target);
    }
    if (target.name === "edition:text") {
      changeBoard(target.form, target.selectedOptions[0].dataset);
    }
    explainChoices();
  });
  explainChoices();
  // A laptop or a tablet that sets the table becomes its shared screen.
  const size = document.getElementById("screen-size");
  if (size && matchMedia("(min-width: 700px)").matches) {
    size.value = "wide";
  }
}

// Sums that suit one board are 200 times too small or too large for another.
function changeBoard(form, { rules, scale }) {
  form.elements["rules:text"].value = rules;
  if (form.elements.scale.value === scale) {
    return;
  }
  form.elements.scale.value = scale;
  for (const sum of form.querySelectorAll("[data-money] input")) {
    if (sum.value) {
      sum.value = "";
      document.getElementById("sums-cleared").hidden = false;
    }
  }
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
  const button = document.querySelector(`[data-dice="${firstDie.face}${event.key}"]`);
  firstDie = { face: "", at: -Infinity };
  if (!button?.closest("details:not([open])")) {
    button?.click();
  }
}

function swapTokens(changed) {
  const pickers = [...changed.form.querySelectorAll(".token-picker select")];
  const twin = pickers.find((other) => other !== changed && other.value === changed.value);
  if (twin) {
    twin.value = changed.dataset.was;
  }
  for (const picker of pickers) {
    const token = picker.previousElementSibling;
    token.classList.replace(picker.dataset.was, picker.value);
    token.querySelector("use").setAttribute("href", `#${picker.value}`);
    picker.dataset.was = picker.value;
  }
}

function explainChoices() {
  for (const line of document.querySelectorAll("[data-explains]")) {
    const [name, value] = line.dataset.explains.split("=");
    line.hidden = line.closest("form").elements[name].value !== value;
  }
}
