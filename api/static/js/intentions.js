// A form that makes something keeps its intention in the browser's history, so that sending it
// again after a redraw, a reload or Back finds what it made.

function placeOf(form) {
  const address = form.getAttribute("action");
  const alike = [...document.forms].filter((other) => other.getAttribute("action") === address);
  return `${address} ${alike.indexOf(form)}`;
}

export function keepIntention(form) {
  const field = form.elements.intention;
  if (field) {
    field.value = history.state?.[placeOf(form)] ?? field.value;
    history.replaceState({ ...history.state, [placeOf(form)]: field.value }, "");
  }
}
