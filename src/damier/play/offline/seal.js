// Opening what `seal.py` hid. SHA-256 (FIPS 180-4) is written out, since browsers
// withhold their own from a page that a school serves over plain HTTP.

import { fromBase64 } from "../web/text.js";

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((p) => n % p)) PRIMES.push(n);
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const FIRST_HASH = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

/** Return the hash of an ASCII text, as eight 32-bit words. */
function sha256(text) {
  const words = new Int32Array((((text.length + 8) >> 6) + 1) * 16);
  for (let at = 0; at <= text.length; at++)
    words[at >> 2] |=
      (at < text.length ? text.charCodeAt(at) : 128) << (24 - 8 * (at % 4));
  words[words.length - 1] = text.length * 8;
  let hash = FIRST_HASH;
  for (let start = 0; start < words.length; start += 16) {
    const w = [...words.subarray(start, start + 16)];
    let [a, b, c, d, e, f, g, h] = hash;
    for (let t = 0; t < 64; t++) {
      if (t >= 16) {
        const x = w[t - 15];
        const y = w[t - 2];
        const sigma0 = rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3);
        const sigma1 = rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10);
        w[t] = (w[t - 16] + sigma0 + w[t - 7] + sigma1) | 0;
      }
      const sum0 = rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
      const sum1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
      const t1 = h + sum1 + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[t] + w[t];
      const t2 = sum0 + ((a & b) ^ (a & c) ^ (b & c));
      ((h = g), (g = f), (f = e), (e = (d + t1) | 0));
      ((d = c), (c = b), (b = a), (a = (t1 + t2) | 0));
    }
    hash = [a, b, c, d, e, f, g, h].map((word, at) => (word + hash[at]) | 0);
  }
  return hash;
}

export function digest(text) {
  const hex = (word) => (word >>> 0).toString(16).padStart(8, "0");
  return sha256(text).map(hex).join("");
}

/** Return the JSON value that was sealed under a key. */
export function unseal(sealed, key) {
  const [bytes, seed] = [fromBase64(sealed), digest(key).slice(0, 40)];
  for (let at = 0, block; at < bytes.length; at++) {
    if (at % 32 === 0) block = sha256(seed + at / 32);
    bytes[at] ^= block[(at % 32) >> 2] >>> (24 - 8 * (at % 4));
  }
  return JSON.parse(new TextDecoder().decode(bytes));
}
