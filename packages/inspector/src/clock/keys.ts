// Where each key moves the choice in the diagram.

import type { DiagramEvent } from "../jobs/graph.ts";

const PAGE = 15;

function nearestOn(events: readonly DiagramEvent[], from: number, lane: number): number {
  for (let distance = 1; distance < events.length; distance++) {
    if (events[from + distance]?.lane === lane) return from + distance;
    if (events[from - distance]?.lane === lane) return from - distance;
  }
  return from;
}

/** The event to choose, −1 for none, or undefined for a key that the diagram does not use. */
export function moveChoice(
  events: readonly DiagramEvent[],
  chosen: number,
  key: string,
): number | undefined {
  const step = (by: number): number => Math.max(0, Math.min(chosen + by, events.length - 1));
  const across = (by: number): number =>
    chosen === -1 ? 0 : nearestOn(events, chosen, events[chosen].lane + by);
  switch (key) {
    case "ArrowUp":
      return step(-1);
    case "ArrowDown":
      return step(1);
    case "PageUp":
      return step(-PAGE);
    case "PageDown":
      return step(PAGE);
    case "ArrowLeft":
      return across(-1);
    case "ArrowRight":
      return across(1);
    case "Home":
      return 0;
    case "End":
      return events.length - 1;
    case "Escape":
      return -1;
    default:
      return undefined;
  }
}
