// ASCII text as bytes. For short strings this beats a TextEncoder, in Chromium by several times.

/** @internal How many bytes `writeAscii` may write after the text's end. */
export const ASCII_SLACK = 4;

/** @internal Writes `text` from `start`, and says whether it was all ASCII. */
export function writeAscii(text: string, out: DataView, start: number): boolean {
  const { length } = text;
  let all = 0;
  let at = 0;
  for (; at + 4 <= length; at += 4) {
    const a = text.charCodeAt(at);
    const b = text.charCodeAt(at + 1);
    const c = text.charCodeAt(at + 2);
    const d = text.charCodeAt(at + 3);
    all |= a | b | c | d;
    out.setInt32(start + at, a | (b << 8) | (c << 16) | (d << 24), true);
  }
  let last = 0;
  for (let back = length - 1; back >= at; back--) {
    const unit = text.charCodeAt(back);
    all |= unit;
    last = (last << 8) | unit;
  }
  out.setInt32(start + at, last, true);
  return all < 0x80;
}

/** @internal The 24 characters of a canonical timestamp. One call makes one flat string. */
export function readTimestamp(b: Uint8Array, at: number): string {
  // biome-ignore format: a table
  return String.fromCharCode(
    b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5],
    b[at + 6], b[at + 7], b[at + 8], b[at + 9], b[at + 10], b[at + 11],
    b[at + 12], b[at + 13], b[at + 14], b[at + 15], b[at + 16], b[at + 17],
    b[at + 18], b[at + 19], b[at + 20], b[at + 21], b[at + 22], b[at + 23],
  );
}
