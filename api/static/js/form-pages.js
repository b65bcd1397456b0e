// Sends a form that only asks to be drawn again, without a new page in the browser's history.
import { buttonOf } from "./forms.js";
import { clearNotice, showNotice } from "./notice.js";
import { request } from "./requests.js";

export function fieldsOf(form, more = {}) {
  const fields = new URLSearchParams(new FormData(form));
  Object.entries(more).forEach(([name, value]) => fields.set(name, value));
  return fields;
}

// `handle` gets the button's value, and says whether it leaves the page. A second tap before it is
// done counts for nothing.
export function whenPressed(form, handle) {
  const { classList } = document.body;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!classList.contains("sending")) {
      classList.add("sending");
      const isLeaving = await handle(buttonOf(event)?.value ?? "preview");
      classList.toggle("sending", isLeaving);
    }
  });
}

// Resolves to the address that it led to, or to the form as it came back. If it has neither, the
// person has been told why.
export async function sent(form, fields) {
  try {
    const options = { method: "POST", body: fields, headers: { Accept: "text/html" } };
    const { response, text } = await request(form.getAttribute("action"), options);
    if (response.redirected) {
      return { address: response.url };
    }
    const page = new DOMParser().parseFromString(text, "text/html");
    const drawn = page.getElementById(form.id);
    if (drawn) {
      clearNotice();
    } else {
      showNotice(page.querySelector("main p")?.textContent.trim());
    }
    return { drawn };
  } catch {
    showNotice(form.dataset.unsent);
    return {};
  }
}
