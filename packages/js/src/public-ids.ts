import { core } from "#core/public";
import { type IdLike, toOptions, toText, toTextOrBytes, wrongType } from "./convert.js";
import { toId } from "./id-convert.js";
import { pack } from "./pack.js";

/** Options of `PublicIds`. */
export interface PublicIdsOptions {
  /** 1 to 8 keys of at least 32 bytes; text counts as its UTF-8. The first encodes, and all decode. */
  readonly keys: readonly (string | Uint8Array)[];
}

/** Past the longest public ID. A longer text is refused without being copied whole. */
const LONG_TEXT = 64;

/** Enciphers the IDs of one kind of thing. This hides an ID, and does not authorise whoever has it. */
export class PublicIds {
  /** What each text starts with, before its `_`. */
  readonly prefix: string;
  readonly #keys: [Uint8Array, Uint32Array];
  /** Finds the ciphers among those that the glue keeps, until newer ones push them out. */
  #ticket: number;

  /** `prefix` is a lower-case letter, then up to 15 of a-z and 0-9. Keys do not belong in a browser. */
  constructor(prefix: string, options: PublicIdsOptions) {
    const { keys } = toOptions(options, ["keys"]);
    if (!Array.isArray(keys)) throw wrongType("keys", "an array", keys);
    this.prefix = toText(prefix, "the prefix");
    this.#keys = pack(Array.from(keys, (key) => toTextOrBytes(key, "a key")));
    this.#ticket = this.#newTicket();
    Object.freeze(this);
  }

  #newTicket(): number {
    this.#ticket = core.publicTicket(this.prefix, ...this.#keys);
    return this.#ticket;
  }

  /** The prefix, `_` and 26 characters, under the first key. */
  encode(id: IdLike): string {
    const value = toId(id);
    return (
      core.publicEncode(this.#ticket, value) ??
      (core.publicEncode(this.#newTicket(), value) as string)
    );
  }

  /** Reads a text in any letter case, under any of the keys. Any other gets `public_id_invalid`. */
  decode(text: string): bigint {
    const start = toText(text, "a public ID").slice(0, LONG_TEXT);
    return (
      core.publicDecode(this.#ticket, start) ??
      (core.publicDecode(this.#newTicket(), start) as bigint)
    );
  }
}
