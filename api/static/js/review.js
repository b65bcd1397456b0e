// Redraws the board and the remarks on a sheet as its menus change. The tab keeps both the file and
// the choices until they are saved.
import { fieldsOf, sent, whenPressed } from "./form-pages.js";
import { showNotice } from "./notice.js";
import { ofTab } from "./storage.js";

const KEPT = "boardbank-review";

const form = document.getElementById("review");
let newest = 0;

if (form.elements.content.value) {
  keep();
  // A browser will not go back to a page that answered a form.
  history.replaceState(history.state, "", form.getAttribute("action"));
} else {
  restore();
}

form.addEventListener("input", keep);

form.addEventListener("change", ({ target }) => {
  if (target.name.startsWith("column.")) {
    swapColumns(target);
  }
  redraw("preview");
});

// A lost answer then costs neither the file nor the choices.
whenPressed(form, redraw);

function keep() {
  ofTab.set(KEPT, fieldsOf(form).toString());
}

async function restore() {
  const kept = ofTab.get(KEPT);
  if (!kept) {
    location.replace(document.getElementById("another").href);
    return;
  }
  const { drawn } = await sent(form, new URLSearchParams(kept));
  if (drawn) {
    form.replaceChildren(...drawn.children);
  }
}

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
  keep();
  const { address, drawn } = await sent(form, fieldsOf(form, { do: asked }));
  if (address) {
    ofTab.remove(KEPT);
    location.replace(address);
  } else if (drawn && mine === newest) {
    const focused = document.activeElement.id;
    for (const part of form.querySelectorAll("[data-redrawn]")) {
      part.replaceWith(drawn.querySelector(`#${part.id}`));
    }
    document.getElementById(focused)?.focus();
    const fault = form.querySelector("#preview .faults li");
    if (asked === "save") {
      fault?.scrollIntoView({ block: "center" });
    } else if (fault?.getBoundingClientRect().bottom < 0) {
      showNotice(fault.textContent);
    }
  }
  return Boolean(address);
}
