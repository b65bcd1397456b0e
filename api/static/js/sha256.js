// SHA-256 (FIPS 180-4). A page that is served over plain http has no crypto.subtle.

const PRIMES = [];
for (let candidate = 2; PRIMES.length < 64; candidate += 1) {
  if (PRIMES.every((prime) => candidate % prime !== 0)) {
    PRIMES.push(candidate);
  }
}

const fractionBits = (root) => ((root % 1) * 2 ** 32) >>> 0;
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_KEYS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

export function sha256(text) {
  const message = padded(new TextEncoder().encode(text));
  const state = Uint32Array.from(START);
  for (let offset = 0; offset < message.byteLength; offset += 64) {
    compress(state, schedule(message, offset));
  }
  return Array.from(state, (word) => word.toString(16).padStart(8, "0")).join("");
}

function padded(bytes) {
  const whole = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  whole.set(bytes);
  whole[bytes.length] = 0x80;
  const view = new DataView(whole.buffer);
  view.setUint32(whole.length - 8, bytes.length >>> 29);
  view.setUint32(whole.length - 4, bytes.length << 3);
  return view;
}

function schedule(message, offset) {
  const words = new Uint32Array(64);
  for (let at = 0; at < 16; at += 1) {
    words[at] = message.getUint32(offset + 4 * at);
  }
  for (let at = 16; at < 64; at += 1) {
    const far = words[at - 15];
    const near = words[at - 2];
    const farMixed = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const nearMixed = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    words[at] = words[at - 16] + farMixed + words[at - 7] + nearMixed;
  }
  return words;
}

function compress(state, words) {
  let [a, b, c, d, e, f, g, h] = state;
  for (let round = 0; round < 64; round += 1) {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first =
      h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUND_KEYS[round] + words[round];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  [a, b, c, d, e, f, g, h].forEach((word, at) => (state[at] += word));
}
