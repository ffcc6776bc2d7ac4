// Kafka messages: their latencies, their waterfall and their anomalies.

import type { VNode } from "preact";
import { number, plural } from "../format.ts";
import type { Dump, Percentiles } from "../jobs/messages.ts";
import type { Route } from "../route.ts";
import { BadRowsCard, Remarks } from "../ui/bad-rows.tsx";
import { type Fact, Facts, JobStatus, Note, Select } from "../ui/blocks.tsx";
import { chosenCode } from "../ui/filter.tsx";
import { TableFormPickers, tableFormOf } from "../ui/pickers.tsx";
import { SourceBox, useSource } from "../ui/source.tsx";
import { useJob } from "../ui/use-job.ts";
import { AnomaliesCard } from "./anomalies.tsx";
import { sampleDump } from "./sample.ts";
import { WaterfallCard } from "./waterfall-card.tsx";

export function ChainView({ route }: { route: Route }): VNode {
  const source = useSource(route, sampleDump);
  const anyKey = route.params.chain === "origin";
  const job = useJob(
    "readDump",
    source.files && { files: source.files, anyKey, ...tableFormOf(route) },
  );
  const dump = job.value;
  // Few dumps are tables, so those menus appear only once the reader has something to say.
  const hasDoubts =
    route.params.header ||
    route.params.quotes ||
    (dump && dump.notes.length + dump.stops.length + dump.bad.count > 0);
  return (
    <>
      <SourceBox
        route={route}
        source={source}
        label="Messages with timing headers, from kcat -J, rpk, the console consumer or Kafka UI"
        placeholder="The output of: kcat -C -b localhost:9092 -t orders -e -J"
      >
        <Select
          label="A chain shares"
          value={anyKey ? "origin" : ""}
          options={[
            ["", "Origin time and key"],
            ["origin", "Origin time alone"],
          ]}
          onChange={(chain) => route.set({ chain })}
        />
        {hasDoubts && <TableFormPickers route={route} />}
      </SourceBox>
      <JobStatus job={job} label="Reading" />
      {dump && <Remarks reading={dump} />}
      {dump?.chains.length === 0 && <Note>No message was found.</Note>}
      {dump && dump.chains.length > 0 && <Report dump={dump} route={route} />}
      {dump && <BadRowsCard bad={dump.bad} files={dump.files} />}
    </>
  );
}

function latency(name: string, percentiles: Percentiles): Fact {
  if (percentiles[0] === null) return { name, value: "unknown" };
  const [p50, p95, p99, max] = percentiles.map((ms) => number(ms as number));
  return { name, value: `${p50} ms`, detail: `p95 ${p95} · p99 ${p99} · max ${max}` };
}

function Report({ dump, route }: { dump: Dump; route: Route }): VNode {
  const { chains, percentiles } = dump;
  const anomalies = Object.values(dump.anomalies).reduce((sum, count) => sum + count, 0);
  const code = chosenCode(dump.anomalies, route);
  return (
    <>
      <Facts
        facts={[
          {
            name: "Messages",
            value: number(chains.reduce((sum, { length }) => sum + length, 0)),
            detail: `in ${plural(chains.length, "chain")}`,
          },
          latency("Median wait", percentiles.waitMs),
          latency("Median processing", percentiles.processingMs),
          latency("Median total", percentiles.totalMs),
          { name: "Anomalies", value: number(anomalies), isWarning: anomalies > 0 },
        ]}
      />
      <WaterfallCard dump={dump} code={code} route={route} />
      <AnomaliesCard dump={dump} code={code} route={route} />
    </>
  );
}
