// The method of docs/fair-dice.md. Plain HTTP has no crypto.subtle, so the hashes are a library's.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

const THROWS_A_HASH = 32;

export function fingerprintOf(secret: string): string {
  return bytesToHex(sha256(utf8ToBytes(secret)));
}

function mac(key: string, message: string): string {
  return bytesToHex(hmac(sha256, utf8ToBytes(key), utf8ToBytes(message)));
}

export function seedFrom(secret: string, texts: string[]): string {
  return mac(secret, texts.join("\n"));
}

export function throwOf(seed: string, number: number): [number, number] {
  const hash = BigInt(`0x${mac(seed, `dice:${Math.floor(number / THROWS_A_HASH)}`)}`);
  const digit = Number((hash / 36n ** BigInt(number % THROWS_A_HASH)) % 36n);
  return [Math.floor(digit / 6) + 1, (digit % 6) + 1];
}

export function shuffled<Card>(seed: string, deck: string, cards: Card[]): Card[] {
  const rest = [...cards];
  let left = BigInt(`0x${mac(seed, deck)}`);
  return cards.map(() => {
    const size = BigInt(rest.length);
    const [card] = rest.splice(Number(left % size), 1);
    left /= size;
    return card;
  });
}
