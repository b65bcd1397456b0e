// Puts each error by its field, as api/pages/forms/refilling.py does for a browser with no scripts.

import { settle } from "./regions.js";

let count = 0;

export function watchFieldErrors() {
  document.addEventListener("input", ({ target }) => {
    const message = document.getElementById(target.getAttribute("aria-describedby"));
    if (message?.matches(".field-error")) {
      remove(message);
    }
  });
  // An error in the next step, such as the bid to beat, is out of date once somebody acts.
  document.addEventListener("redrawn", ({ detail }) => {
    if (detail.isNews && !document.body.classList.contains("sending")) {
      document.querySelectorAll(".sheet form").forEach(clearErrors);
    }
  });
  // The keypad edits its field with no `input` event.
  document.addEventListener("click", ({ target }) => {
    clearErrors(target.closest("[data-key]")?.form);
  });
}

export function clearErrors(form) {
  form?.querySelectorAll(".field-error").forEach(remove);
}

// Returns the errors that have no field on the screen.
export function showErrors(form, errors) {
  const homeless = [];
  for (const error of errors) {
    const fields = fieldsOf(form, error);
    // Several messages can stand under one row.
    const label = errors.length > 1 && fields[0]?.closest(".field")?.querySelector("span");
    if (fields.length === 0) {
      homeless.push(error);
    } else {
      show(fields, label ? `${label.textContent.trim()}: ${error.message}` : error.message);
    }
  }
  // The message has moved another key under the finger.
  if (homeless.length < errors.length) {
    settle(form);
  }
  form?.querySelector("[aria-invalid]")?.focus();
  form?.querySelector(".field-error")?.scrollIntoView({ block: "nearest" });
  return homeless;
}

// One field, or all the boxes of one choice.
function fieldsOf(form, { field, place = 0 }) {
  if (!field || !form?.isConnected) {
    return [];
  }
  const all = form.querySelectorAll('input:not([type="hidden"]), select, textarea');
  const named = [...all].filter(({ name }) => [name, name.replace(/:\w+$/, "")].includes(field));
  return ["checkbox", "radio"].includes(named[0]?.type) ? named : named.slice(place, place + 1);
}

function show(fields, text) {
  const [first] = fields;
  const message = document.createElement("p");
  message.id = `error-${++count}`;
  message.className = "field-error";
  message.setAttribute("role", "alert");
  message.textContent = text;
  (first.closest(".chips, .seat") ?? first.closest("label") ?? first).after(message);
  for (const field of fields) {
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", message.id);
  }
  for (let fold = first.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
}

function remove(message) {
  for (const field of document.querySelectorAll(`[aria-describedby="${message.id}"]`)) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
  message.remove();
}
