// Choosing other parties loads another form, and what was filled in goes along. The forms name
// their fields differently, so a field is known by what it `means`, and whom it is `for`.
import { ofTab } from "./storage.js";

// Stands for whoever the offer is to: a new choice gets what was meant for the last one.
const TAKER = 0;
const { maker, taker } = document.getElementById("terms").dataset;

document.querySelectorAll("main .tabs a").forEach((link) => {
  link.addEventListener("click", () => takeAlong(link.href));
});
// By now the page's own address has been pinned, and is no longer the link's.
putBack(performance.getEntriesByType("navigation")[0].name);

function takeAlong(address) {
  const values = fields().map((field) => [meaning(field), read(field)]);
  ofTab.set(address, JSON.stringify({ maker, values }));
}

function putBack(address) {
  const taken = JSON.parse(ofTab.get(address));
  ofTab.remove(address);
  const values = new Map(taken?.maker === maker ? taken.values : []);
  for (const field of fields()) {
    const before = read(field);
    write(field, values.get(meaning(field)) ?? before);
    if (read(field) !== before) {
      unfold(field);
    }
  }
}

function fields() {
  return [...document.querySelectorAll("[data-means]:enabled")];
}

function role(name) {
  return name === taker ? TAKER : name;
}

function meaning(field) {
  return JSON.stringify([field.dataset.means, role(field.dataset.for)]);
}

function read(field) {
  if (field.type === "checkbox") {
    return field.checked ? role(field.dataset.ticked) : "";
  }
  return field.options ? role(field.value) : field.value;
}

function write(field, value) {
  if (field.type === "checkbox") {
    field.checked = value === role(field.dataset.ticked);
  } else if (field.options) {
    [...field.options]
      .filter((option) => role(option.value) === value)
      .forEach((option) => (option.selected = true));
  } else {
    field.value = value;
  }
}

function unfold(element) {
  const fold = element.parentElement.closest("details");
  if (fold) {
    fold.open = true;
    unfold(fold);
  }
}
