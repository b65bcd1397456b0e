// Checks the whole record against a receipt, on this device and not on the server's word.
import { GENESIS, Wallet, follows, linksAfter, readReceipt } from "./chain.js";
import { showNotice } from "./notice.js";

const form = document.getElementById("receipt");
const field = form.elements.receipt;
const trustAnew = document.getElementById("trust-anew");
const wallet = new Wallet(form.dataset.game);

field.value = wallet.text ?? field.value;

form.addEventListener("submit", (event) => {
  event.preventDefault();
  check().catch(() => showNotice());
});

trustAnew.addEventListener("click", () => {
  wallet.discard();
  location.reload();
});

document.getElementById("save-receipt").addEventListener("click", ({ currentTarget: link }) => {
  link.href = URL.createObjectURL(new Blob([`${field.value.trim()}\n`], { type: "text/plain" }));
  link.download = `boardbank-${form.dataset.game}-receipt.txt`;
});

async function check() {
  const verdict = await verdictOn(readReceipt(field.value));
  for (const name of ["holds", "fails", "unread", "foreign"]) {
    document.getElementById(`receipt-${name}`).hidden = name !== verdict;
  }
  trustAnew.hidden = verdict !== "fails";
}

async function verdictOn(receipt) {
  if (!receipt) {
    return "unread";
  }
  if (receipt.game && receipt.game !== form.dataset.game) {
    return "foreign";
  }
  return (await leadsTo(receipt)) ? "holds" : "fails";
}

async function leadsTo(receipt) {
  let last = GENESIS;
  for await (const link of linksAfter(form.dataset.events, 0)) {
    if (!follows(last, link)) {
      return false;
    }
    if (link.position === receipt.position) {
      return link.hash === receipt.hash;
    }
    last = link;
  }
  return false;
}

if (wallet.receipt) {
  check().catch(() => showNotice());
}
