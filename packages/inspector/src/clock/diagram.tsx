// The space-time diagram: a lane for each host and a row for each event. Only rows in sight exist.

import type { Causality } from "flakeline";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { shortName } from "../format.ts";
import type { Diagram } from "../jobs/graph.ts";
import { moveChoice } from "./keys.ts";

const ROW_PX = 28;
const LETTER_PX = 9;
/** Kept in sight around the chosen event. */
const MARGIN_PX = 3 * ROW_PX;
/** More than the diagram's height in style/diagram.css holds. */
const DRAWN_ROWS = 48;

/** Each relation has a shape as well as a colour. */
const SHAPES = {
  before: "M0-7 7 5H-7Z",
  after: "M0 7 7-5H-7Z",
  concurrent: "M0-6 6 0 0 6-6 0Z",
};

export function Marker({ relation }: { relation: Causality | undefined }): VNode {
  if (relation && relation !== "equal") return <path class="marker" d={SHAPES[relation]} />;
  return <circle class="marker" r={relation ? 8 : 5} />;
}

export function SpaceTime(props: {
  diagram: Diagram;
  /** How each event stands to the chosen one. Empty while none is chosen. */
  relations: readonly Causality[];
  chosen: number;
  onChoose(index: number, isKey: boolean): void;
}): VNode {
  const { diagram, relations, chosen, onChoose } = props;
  const { hosts, events } = diagram;
  const box = useRef<HTMLDivElement>(null);
  const [topRow, setTopRow] = useState(0);
  const [boxWidth, setBoxWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setBoxWidth(contentRect.width));
    observer.observe(box.current as Element);
    return () => observer.disconnect();
  }, []);

  const lanePx = Math.max(16, Math.min(110, Math.floor((boxWidth * 0.45) / hosts.length)));
  const x = (index: number): number => (events[index].lane + 0.5) * lanePx;
  const y = (index: number): number => (index + 0.5) * ROW_PX;

  useLayoutEffect(() => {
    if (chosen === -1) return;
    const scroller = box.current as HTMLElement;
    const room = scroller.clientHeight - (scroller.firstElementChild as HTMLElement).offsetHeight;
    const inSight = (scrolled: number, at: number, size: number): number => {
      const margin = Math.min(MARGIN_PX, size / 2);
      return Math.min(at - margin, Math.max(scrolled, at + margin - size));
    };
    scroller.scrollTop = inSight(scroller.scrollTop, y(chosen), room);
    scroller.scrollLeft = inSight(scroller.scrollLeft, x(chosen), scroller.clientWidth);
    // The box may reach past the window's edge. The page is not moved under someone who is typing.
    if (document.activeElement !== scroller) return;
    const { top, bottom } = (
      document.getElementById(`event-${chosen}`) as Element
    ).getBoundingClientRect();
    scrollBy(0, Math.min(top - ROW_PX, Math.max(0, bottom + ROW_PX - innerHeight)));
  }, [chosen, events, boxWidth]);

  const first = Math.max(0, Math.min(topRow - DRAWN_ROWS / 4, events.length - DRAWN_ROWS));
  const end = Math.min(events.length, first + DRAWN_ROWS);
  const rows = Array.from({ length: end - first }, (_, row) => first + row);
  // A screen reader follows the chosen row, so that one exists wherever it is.
  if (chosen !== -1 && !rows.includes(chosen)) rows.push(chosen);

  function arrow(from: number, to: number): VNode {
    const [dx, dy] = [x(to) - x(from), y(to) - y(from)];
    const tip = Math.hypot(dx, dy) - 9;
    const isBefore = relations[to] === "before" || relations[to] === "equal";
    const isAfter = relations[from] === "after" || relations[from] === "equal";
    return (
      <path
        key={`${from} ${to}`}
        class={`arrow ${isBefore ? "before" : isAfter ? "after" : ""}`}
        transform={`translate(${x(from)} ${y(from)}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`}
        d={`M0 0H${tip}m-6-3.5l6 3.5-6 3.5`}
      />
    );
  }

  function press(event: KeyboardEvent): void {
    const index = moveChoice(events, chosen, event.key);
    if (index === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onChoose(index, true);
  }

  const size = { "--lane": `${lanePx}px`, "--lanes": hosts.length, "--row": `${ROW_PX}px` };
  return (
    <div
      ref={box}
      class="diagram"
      style={size}
      role="listbox"
      aria-label="Events, causes first"
      aria-activedescendant={chosen === -1 ? undefined : `event-${chosen}`}
      tabIndex={0}
      onKeyDown={press}
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW_PX))}
    >
      <div
        class={`hosts ${hosts.some((host) => host.length * LETTER_PX > lanePx) ? "upright" : ""}`}
        aria-hidden="true"
      >
        {hosts.map((host) => (
          <span key={host} title={host}>
            {shortName(host, 15)}
          </span>
        ))}
      </div>
      <div class="events" style={{ height: `${events.length * ROW_PX}px` }}>
        {rows.map((index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list box has the focus and the keys
          <div
            key={index}
            id={`event-${index}`}
            class={relations[index]}
            style={{ top: `${index * ROW_PX}px` }}
            role="option"
            aria-selected={index === chosen}
            aria-posinset={index + 1}
            aria-setsize={events.length}
            onClick={() => onChoose(index, false)}
          >
            <span class="host">{shortName(hosts[events[index].lane], 24)}</span>
            <span class="text">{events[index].text}</span>
            <span class="relation">{index === chosen ? "chosen" : relations[index]}</span>
          </div>
        ))}
        <svg aria-hidden="true">
          {hosts.map((host, lane) => (
            <path
              key={host}
              class="lane"
              d={`M${(lane + 0.5) * lanePx} ${first * ROW_PX}V${end * ROW_PX}`}
            />
          ))}
          {events.flatMap(({ senders }, to) =>
            to < first ? [] : senders.filter((from) => from < end).map((from) => arrow(from, to)),
          )}
          {rows.map((index) => (
            <g
              key={index}
              class={relations[index]}
              transform={`translate(${x(index)} ${y(index)})`}
            >
              <Marker relation={relations[index]} />
            </g>
          ))}
        </svg>
      </div>
    </div>
  );
}
