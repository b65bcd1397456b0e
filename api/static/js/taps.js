// A tap on its way to the server. It keeps its key until it is known to be stored or refused.
import { request } from "./requests.js";
import { ofTab } from "./storage.js";

const UNANSWERED = "boardbank-unanswered";
const UPLOAD_MS = 10 * 60 * 1000;
const AS_JSON = { Accept: "application/json" };

export class Tap {
  static of(form, button) {
    const fields = new FormData(form);
    if (button?.name) {
      fields.set(button.name, button.value);
    }
    const address = form.getAttribute("action") ?? location.href;
    return new Tap(address, fields, form.dataset.outcome, form);
  }

  // An action that this tab sent from an earlier page, and never heard about.
  static leftUnanswered() {
    const kept = JSON.parse(ofTab.get(UNANSWERED));
    return kept && new Tap(kept.address, new URLSearchParams(kept.query), kept.outcome, null);
  }

  // `outcome` is where to ask what became of an action. Any other form is simply sent again.
  constructor(address, fields, outcome, form) {
    this.address = address;
    this.fields = fields;
    this.outcome = outcome;
    this.form = form;
  }

  get query() {
    return new URLSearchParams([...this.fields].filter(([, value]) => value !== ""));
  }

  // The server knows an action by its device, its content and the version that it was sent with.
  saysTheSameAs(other) {
    const content = (tap) => {
      const query = tap.query;
      query.delete("version");
      query.delete("sent_from");
      return `${tap.address}?${query}`;
    };
    return content(this) === content(other);
  }

  takeKeyOf(earlier) {
    this.fields.set("version", earlier.fields.get("version"));
  }

  remember() {
    if (this.outcome) {
      const { address, outcome } = this;
      ofTab.set(UNANSWERED, JSON.stringify({ address, outcome, query: String(this.query) }));
    }
  }

  forget() {
    if (this.outcome) {
      ofTab.remove(UNANSWERED);
    }
  }

  send() {
    const isUpload = [...this.fields.values()].some((value) => value instanceof File);
    const options = { method: "POST", body: this.fields, headers: AS_JSON };
    return answerTo(request(this.address, options, isUpload ? UPLOAD_MS : undefined));
  }

  ask() {
    const address = new URL(this.outcome, location);
    this.query.forEach((value, name) => address.searchParams.append(name, value));
    return answerTo(request(address, { headers: AS_JSON }));
  }
}

// A store that is away may have taken the tap before it went, so a 503 settles nothing.
async function answerTo(asked) {
  try {
    const { response, text } = await asked;
    return { ...JSON.parse(text), isFinal: response.status !== 503 };
  } catch {
    return { isFinal: false };
  }
}
