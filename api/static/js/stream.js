// Follows the game's stream, and says so whenever this screen may be behind.
import { checkRecord } from "./receipts.js";
import { redraw, shownVersion } from "./regions.js";

const RETRY_MS = 1000;
// The server speaks at least every ten seconds. A phone that lost Wi-Fi gets no error, only silence.
const SILENCE_MS = 25000;

export function followGame(address) {
  let source = null;
  let timer;
  // Whoever opens a game that already has a rematch has come to look at the old one.
  let wayOnward = document.querySelector("[data-onward]");

  function goOnward() {
    // The answer to a tap that is on its way leads on by itself, and says what became of it.
    if (!wayOnward && !document.body.classList.contains("sending")) {
      wayOnward = document.querySelector("[data-onward]");
      wayOnward?.click();
    }
  }

  function show(id, shown) {
    document.getElementById(id).hidden = !shown;
  }

  function close() {
    source?.close();
    source = null;
    clearTimeout(timer);
  }

  function lost() {
    close();
    show("behind", true);
    timer = setTimeout(async () => {
      // A device that has lost its seat learns why from the page.
      await redraw();
      open();
    }, RETRY_MS);
  }

  function heard() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  async function catchUp() {
    heard();
    if (await redraw()) {
      show("behind", false);
      goOnward();
    } else if (source) {
      lost();
    }
  }

  // A browser allows six connections to a host, so a hidden tab gives its own up.
  function open() {
    close();
    if (document.hidden) {
      show("behind", true);
      return;
    }
    source = new EventSource(address);
    heard();
    source.addEventListener("open", () => {
      show("away", false);
      catchUp();
      checkRecord();
    });
    source.addEventListener("message", (message) => {
      if (Number(message.lastEventId) > shownVersion()) {
        catchUp();
      }
      heard();
      checkRecord(message.data);
    });
    source.addEventListener("seats", catchUp);
    source.addEventListener("ping", heard);
    source.addEventListener("away", () => show("away", true));
    source.addEventListener("back", () => show("away", false));
    source.addEventListener("error", lost);
  }

  document.addEventListener("visibilitychange", open);
  window.addEventListener("online", open);
  window.addEventListener("offline", lost);
  window.addEventListener("pagehide", close);
  window.addEventListener("pageshow", (event) => event.persisted && open());
  open();
}
