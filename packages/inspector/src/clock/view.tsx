// A ShiViz log, and how the chosen event stands to every other.

import { VectorClock } from "flakeline";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { excerpt, number, plural, shortName } from "../format.ts";
import type { Diagram } from "../jobs/graph.ts";
import { type Readings, SIDES } from "../jobs/shiviz.ts";
import { lineName } from "../lines.ts";
import { addressOf, type Route } from "../route.ts";
import { BadRowsCard } from "../ui/bad-rows.tsx";
import { Card, JobStatus, Problem, Select, TextField } from "../ui/blocks.tsx";
import { SourceBox, useSource } from "../ui/source.tsx";
import { Table } from "../ui/table.tsx";
import { useJob } from "../ui/use-job.ts";
import { Marker, SpaceTime } from "./diagram.tsx";
import { sampleLog } from "./sample.ts";

export function ClockView({ route }: { route: Route }): VNode {
  const source = useSource(route, sampleLog);
  const { pattern } = route.params;
  const side = SIDES.find((name) => name === route.params.text);
  const job = useJob("readDiagram", source.files && { files: source.files, pattern, side });
  const diagram = job.value && "events" in job.value ? job.value : undefined;
  return (
    <>
      <SourceBox
        route={route}
        source={source}
        label="A ShiViz log: each event’s host, vector clock and text"
        placeholder={
          'client {"client":1}\nSend the request\nserver {"client":1,"server":1}\nReceive it'
        }
        sampleParams={{ pattern: "", event: "19" }}
      >
        <TextField
          label="Pattern, if the log has an unusual form"
          value={pattern ?? ""}
          placeholder={String.raw`(?<host>\S*) (?<clock>{.*})\n(?<event>.*)`}
          onInput={(pattern) => route.type({ pattern })}
        />
        {!pattern && (
          <Select
            label="Place of an event’s text"
            value={side ?? ""}
            options={[
              ["", "Automatic"],
              ...SIDES.map((name) => [name, `${name} its clock`] as const),
            ]}
            onChange={(text) => route.set({ text })}
          />
        )}
      </SourceBox>
      <JobStatus job={job} label="Reading" />
      {job.value && "above" in job.value && <WhichSide readings={job.value} route={route} />}
      {diagram?.events.length === 0 && (
        <Problem text='No event was found. Give lines such as a {"a":1}, or a pattern with the groups host, clock and event.' />
      )}
      {diagram && diagram.events.length > 0 && <Causality diagram={diagram} route={route} />}
      {diagram && <BadRowsCard bad={diagram.bad} files={diagram.files} />}
    </>
  );
}

function WhichSide({ readings, route }: { readings: Readings; route: Route }): VNode {
  return (
    <Card title="Is an event’s text above or below its clock?">
      <p class="hint">The log fits both forms equally well.</p>
      <Table
        label="Forms of the log"
        headings={[["Form"], [`The text of ${excerpt(readings.event, 40)}`, "prose"]]}
        rows={(["above", "below"] as const).map((text) => [
          <a href={addressOf("clock", { ...route.params, text })}>{text} its clock</a>,
          excerpt(readings[text]) || "(none)",
        ])}
      />
    </Card>
  );
}

function Causality({ diagram, route }: { diagram: Diagram; route: Route }): VNode {
  const { hosts, events } = diagram;
  // An event is named by its line, and by a count too where a line has several.
  const names = useMemo(() => {
    const seen = new Map<number, number>();
    return events.map(({ line }) => {
      const count = (seen.get(line) ?? 0) + 1;
      seen.set(line, count);
      return count > 1 ? `${line}.${count}` : String(line);
    });
  }, [events]);
  const chosen = names.indexOf(route.params.event ?? "");
  const clocks = useMemo(() => events.map(({ clock }) => VectorClock.fromJSON(clock)), [events]);
  const relations = useMemo(
    () => (chosen === -1 ? [] : clocks.map((clock) => clock.compare(clocks[chosen]))),
    [clocks, chosen],
  );
  const event = events[chosen];

  const legend = event && (
    <ul class="row legend" aria-label="Events by their relation to the chosen one">
      {(["before", "after", "concurrent"] as const).map((relation) => (
        <li key={relation} class={relation}>
          <svg viewBox="-10 -10 20 20" aria-hidden="true">
            <Marker relation={relation} />
          </svg>
          {number(relations.filter((other) => other === relation).length)} {relation}
        </li>
      ))}
    </ul>
  );
  return (
    <Card
      title={`${plural(events.length, "event")} on ${plural(hosts.length, "host")}`}
      actions={legend}
    >
      <SpaceTime
        diagram={diagram}
        relations={relations}
        chosen={chosen}
        onChoose={(index, isKey) => route[isKey ? "type" : "set"]({ event: names[index] })}
      />
      {event && (
        <p class="chosen">
          <strong>{shortName(hosts[event.lane], 80)}</strong>, line{" "}
          {lineName(diagram.files, event.line)}: {event.text} <code>{event.clock}</code>
        </p>
      )}
      <p class="hint">
        Time runs down. Choose an event with a click, or with the arrow keys: up and down go through
        the events, left and right to the nearest on the next host. Escape clears the choice.
      </p>
    </Card>
  );
}
