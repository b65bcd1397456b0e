// The set-up screen's small conveniences.

watchSetup(document.querySelector("form.setup"));

function watchSetup(form) {
  form.addEventListener("change", ({ target }) => {
    if (target.matches(".token-picker select")) {
      swapTokens(target);
    }
    if (target.name === "edition:text") {
      changeBoard(form, target.selectedOptions[0].dataset);
    }
    if (target.name === "known") {
      seatKnownName(form, target);
    }
    refresh(form);
  });
  form.addEventListener("input", ({ target }) => target.name === "name" && refresh(form));
  // After Back, the browser fills the fields in again only once the page is shown.
  window.addEventListener("pageshow", () => refresh(form));
  refresh(form);
}

function refresh(form) {
  showTokens(form);
  explainChoices(form);
  markKnownNames(form);
  nameHandicaps(form);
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
      document.getElementById(sum.closest("[data-money]").dataset.money).hidden = false;
    }
  }
}

function swapTokens(changed) {
  const pickers = [...changed.form.querySelectorAll(".token-picker select")];
  const twin = pickers.find((other) => other !== changed && other.value === changed.value);
  if (twin) {
    twin.value = changed.dataset.was;
  }
}

function showTokens(form) {
  for (const picker of form.querySelectorAll(".token-picker select")) {
    const token = picker.previousElementSibling;
    token.classList.replace(picker.dataset.was, picker.value);
    token.querySelector("use").setAttribute("href", `#${picker.value}`);
    picker.dataset.was = picker.value;
  }
}

function explainChoices(form) {
  for (const line of form.querySelectorAll("[data-explains]")) {
    const [name, value] = line.dataset.explains.split("=");
    line.hidden = form.elements[name].value !== value;
  }
}

function nameFields(form) {
  return [...form.querySelectorAll('input[name="name"]')];
}

function fieldWith(form, name) {
  return nameFields(form).find((field) => field.value.trim().toLowerCase() === name.toLowerCase());
}

// A suggestion keeps its place when it is tapped, so that no other name slides under the finger.
function seatKnownName(form, box) {
  const field = fieldWith(form, box.checked ? "" : box.value);
  if (!field) {
    return;
  }
  field.value = box.checked ? box.value : "";
  field.closest("details")?.setAttribute("open", "");
  if (!box.checked) {
    const row = form.querySelectorAll(".handicap")[nameFields(form).indexOf(field)];
    row.querySelectorAll("input").forEach((sum) => (sum.value = ""));
  }
}

function markKnownNames(form) {
  for (const box of form.querySelectorAll('input[name="known"]')) {
    box.checked = Boolean(fieldWith(form, box.value));
  }
}

// A row with a sum in it stays in view, so that a refusal can be put right.
function nameHandicaps(form) {
  const rows = [...form.querySelectorAll(".handicap")];
  nameFields(form).forEach((field, place) => {
    const name = field.value.trim();
    const hasSum = [...rows[place].querySelectorAll("input")].some((sum) => sum.value);
    rows[place].querySelector("legend").textContent = name || field.placeholder;
    rows[place].hidden = !name && !hasSum;
  });
}
