// Keeps the newest link that this device has checked, and warns if the record leaves it behind.
import { GENESIS, Wallet, follows, linksAfter, linksIn } from "./chain.js";

const warning = document.getElementById("rewritten");
let checking = Promise.resolve();

// `news` is a message of the stream. Without one, or after a gap, the events are fetched.
export function checkRecord(news = "") {
  checking = checking.then(() => check(linksIn(news))).catch(() => {
    // The server is away, and the stream will ask again when it is back.
  });
}

async function check(news) {
  const wallet = new Wallet(warning.dataset.game);
  const kept = wallet.receipt ?? GENESIS;
  const joinsUp = news[0]?.position === kept.position + 1;
  const links = joinsUp ? news : linksAfter(warning.dataset.events, Math.max(kept.position - 1, 0));
  let last = joinsUp || kept === GENESIS ? kept : null;
  for await (const link of links) {
    const isSound = last ? follows(last, link) : link.hash === kept.hash;
    last = isSound ? link : null;
    if (!last) {
      break;
    }
  }
  warning.hidden = Boolean(last);
  if (last) {
    wallet.keep(last);
  }
}
