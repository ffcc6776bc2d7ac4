// Counts by code, as buttons that each show one code alone.

import type { VNode } from "preact";
import { number } from "../format.ts";
import type { Route } from "../route.ts";

type Counts = Readonly<Record<string, number>>;

/** The code to show alone, or empty for all. */
export function chosenCode(counts: Counts, { params }: Route): string {
  return Object.keys(counts).find((code) => code === params.code) ?? "";
}

export function CodeFilter(props: { legend: string; counts: Counts; route: Route }): VNode {
  const { legend, counts, route } = props;
  const chosen = chosenCode(counts, route);
  return (
    <fieldset class="row">
      <legend>{legend}</legend>
      {Object.entries(counts).map(([code, count]) => (
        <button
          key={code}
          type="button"
          aria-pressed={code === chosen}
          onClick={() => route.set({ code: code === chosen ? "" : code })}
        >
          <code>{code}</code> {number(count)}
        </button>
      ))}
    </fieldset>
  );
}
