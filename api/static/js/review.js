// Redraws the board and the remarks on a sheet as its menus change.
import { fieldsOf, sent, whenPressed } from "./form-pages.js";

const form = document.getElementById("review");
let newest = 0;

form.addEventListener("change", ({ target }) => {
  if (target.name.startsWith("column.")) {
    swapColumns(target);
  }
  redraw("preview");
});

// A lost answer then costs neither the file nor the choices.
whenPressed(form, redraw);

function swapColumns(changed) {
  const menus = [...form.querySelectorAll("select[data-was]")];
  const twin = menus.find((other) => other !== changed && other.value === changed.value);
  if (twin && changed.value !== "ignore") {
    twin.value = changed.dataset.was;
  }
  menus.forEach((menu) => (menu.dataset.was = menu.value));
}

async function redraw(asked) {
  const mine = (newest += 1);
  const { address, drawn } = await sent(form, fieldsOf(form, { do: asked }));
  if (address) {
    location.replace(address);
  } else if (drawn && mine === newest) {
    const focused = document.activeElement.id;
    for (const part of form.querySelectorAll("[data-redrawn]")) {
      part.replaceWith(drawn.querySelector(`#${part.id}`));
    }
    document.getElementById(focused)?.focus();
    if (asked === "save") {
      form.querySelector(".faults")?.scrollIntoView({ block: "center" });
    }
  }
  return Boolean(address);
}
