// Checks the hash chain on this device, from the exact text of the events.
import { sha256 } from "./sha256.js";
import { ofDevice } from "./storage.js";

export const GENESIS = { position: 0, hash: "0".repeat(64) };

// Inside a JSON string every quote is escaped, so neither end of this can be faked by a name.
const LINE = /(\{"game":"[0-9a-f]+","position":(\d+),.*?),"hash":"([0-9a-f]{64})"\}/gs;
const RECEIPT = /([0-9a-f]{16})?:(\d+):([0-9a-f]{64})$/;
const PAGE = 5000;

export function linksIn(text) {
  return [...text.matchAll(LINE)].map(([, body, position, hash]) => ({
    body,
    position: Number(position),
    hash,
  }));
}

export function follows(last, link) {
  return link.position === last.position + 1 && sha256(last.hash + link.body) === link.hash;
}

export async function* linksAfter(address, position) {
  for (let after = position; after !== null; ) {
    const response = await fetch(`${address}?after=${after}&limit=${PAGE}`);
    if (!response.ok) {
      throw new Error(response.statusText);
    }
    const text = await response.text();
    yield* linksIn(text);
    after = JSON.parse(text.slice(text.lastIndexOf('"next":') + '"next":'.length, -1));
  }
}

export function readReceipt(text) {
  const [, game, position, hash] = RECEIPT.exec(text.replace(/\s/g, "").toLowerCase()) ?? [];
  return hash ? { game, position: Number(position), hash } : null;
}

export class Wallet {
  constructor(game) {
    this.game = game;
    this.key = `boardbank-receipt-${game}`;
  }

  get text() {
    return ofDevice.get(this.key);
  }

  get receipt() {
    return readReceipt(this.text ?? "");
  }

  keep({ position, hash }) {
    ofDevice.set(this.key, `boardbank:${this.game}:${position}:${hash}`);
  }

  discard() {
    ofDevice.remove(this.key);
  }
}
