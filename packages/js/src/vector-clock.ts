import { core } from "#core/clock";
import { type Integers, toEntries, toInteger, toText, wrongType } from "./convert.js";
import { refusal } from "./error.js";
import type { Causality } from "./tables.js";

/** In the order of the glue's answers. */
const CAUSALITIES = ["before", "after", "equal", "concurrent"] as const;

/** The glue's answer when it no longer keeps a ticket's clock. No ticket is this, either. */
const MISS = -1;

/** Only this module can give a constructor one of these, so the ticket is good. */
class Ticket {
  constructor(readonly value: number) {}
}

/** The counters of the clocks that `get` has read, so that each is parsed once. */
const parsed = new WeakMap<VectorClock, Record<string, number>>();

/** An immutable vector clock. A zero entry equals a missing one. */
export class VectorClock implements Iterable<[node: string, counter: number]> {
  /** The canonical JSON. An own property, so that clocks print and compare by it. */
  private readonly json: string;
  /** Finds this clock among those that the glue keeps parsed, until newer ones push it out. */
  #ticket: number;

  /** A clock from counters by node. With none, a clock that has seen nothing. */
  constructor(counters: Integers | VectorClock = {}) {
    if (counters instanceof VectorClock) {
      this.#ticket = counters.#ticket;
      this.json = counters.json;
    } else {
      this.#ticket =
        counters instanceof Ticket
          ? counters.value
          : core.vectorFromEntries(...toEntries(counters, "the counters", toCounter));
      this.json = core.vectorJson(this.#ticket);
    }
    Object.freeze(this);
  }

  /** Calls the glue with both tickets, and again with new ones if it misses. */
  #with(other: VectorClock, call: (ours: number, theirs: number) => number): number {
    const answer = call(this.#ticket, other.#ticket);
    if (answer !== MISS) return answer;
    this.#ticket = core.vectorParse(this.json);
    if (other !== this) other.#ticket = core.vectorParse(other.json);
    return call(this.#ticket, other.#ticket);
  }

  /** Reads JSON text, in which a repeated node is an error, or the object that `toJSON` gave. */
  static fromJSON(json: string | Integers): VectorClock {
    if (json === undefined) throw wrongType("a clock's JSON", "a string or an object", json);
    if (typeof json !== "string") return new VectorClock(json);
    return fromTicket(core.vectorParse(toText(json, "a clock's JSON")));
  }

  /** A node's counter, or 0. */
  get(node: string): number {
    const counters = parsed.get(this) ?? this.toJSON();
    parsed.set(this, counters);
    return Object.hasOwn(counters, toText(node, "a node")) ? counters[node] : 0;
  }

  /** The clock after one more event at `node`. */
  increment(node: string): VectorClock {
    const name = toText(node, "a node");
    return fromTicket(this.#with(this, (ticket) => core.vectorIncrement(ticket, name)));
  }

  /** The clock that has seen everything either has. */
  merge(other: VectorClock): VectorClock {
    return fromTicket(this.#with(toClock(other), core.vectorMerge));
  }

  /** How this clock stands to `other`. */
  compare(other: VectorClock): Causality {
    return CAUSALITIES[this.#with(toClock(other), core.vectorCompare)];
  }

  /** Whether both have seen the same events. */
  equals(other: VectorClock): boolean {
    return other instanceof VectorClock && this.json === other.json;
  }

  /** The entries above zero, sorted by the UTF-8 bytes of their names. */
  *[Symbol.iterator](): Iterator<[node: string, counter: number]> {
    for (const node of core.vectorNodes(this.json)) yield [node, this.get(node)];
  }

  /** The canonical JSON text, which is the same in every language. It serves as a Map's key. */
  toString(): string {
    return this.json;
  }

  /** @internal `<` would compare the JSON texts, which says nothing about the clocks. */
  [Symbol.toPrimitive](hint: string): string {
    if (hint === "number") throw new TypeError("vector clocks have no < or >; use a.compare(b)");
    return this.json;
  }

  /** The counters as an object. JavaScript puts names such as `10` first; `toString` does not. */
  toJSON(): Record<string, number> {
    return JSON.parse(this.json);
  }
}

function fromTicket(ticket: number): VectorClock {
  return new VectorClock(new Ticket(ticket) as never);
}

function toClock(value: unknown): VectorClock {
  if (value instanceof VectorClock) return value;
  throw wrongType("the other clock", "a VectorClock", value);
}

function toCounter(value: unknown): number {
  const counter = toInteger(value, "a counter");
  if (counter < 0) throw refusal("counter_invalid");
  return counter;
}
