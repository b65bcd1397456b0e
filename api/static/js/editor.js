// Shows the fields that fit a square's or a card's kind, and keeps the drawn board up to date.

const PAUSE_MS = 400;

const form = document.getElementById("editor");
let timer;
let newest = 0;

form.addEventListener("change", ({ target }) => {
  if (target.name.endsWith(".kind")) {
    for (const field of target.closest(".row").querySelectorAll("[data-kinds]")) {
      field.hidden = !field.dataset.kinds.split(" ").includes(target.value);
    }
  }
});

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => preview().catch(() => {}), PAUSE_MS);
});

// In the list of names, typing replaces a name and Enter goes on to the next.
const names = [...form.querySelectorAll(".names input")];
for (const [place, field] of names.entries()) {
  field.addEventListener("focus", () => field.select());
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter") {
      event.preventDefault();
      names[place + 1]?.focus();
    }
  });
}

async function preview() {
  const asked = (newest += 1);
  const body = new URLSearchParams(new FormData(form));
  const response = await fetch(form.dataset.preview, { method: "POST", body });
  const drawing = await response.text();
  if (response.ok && asked === newest) {
    document.getElementById("preview").innerHTML = drawing;
  }
}
