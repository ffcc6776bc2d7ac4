// The presets under which an ID has a plausible time.

import { guessLayouts } from "flakeline";
import type { VNode } from "preact";
import { fromNow } from "../format.ts";
import { addressOf, type Params } from "../route.ts";
import { Card } from "../ui/blocks.tsx";
import { Table } from "../ui/table.tsx";

export function Candidates({ id, params }: { id: string; params: Params }): VNode {
  const rows = guessLayouts(id).map(({ preset, parts }) => [
    <a href={addressOf("id", { ...params, layout: "", candidate: preset })}>{preset}</a>,
    parts.timestamp,
    fromNow(parts.unixMs),
    [...Object.entries(parts.fields), ["sequence", parts.sequence]]
      .map((pair) => pair.join(" "))
      .join(", "),
  ]);
  return (
    <Card title="Candidates">
      <p class="hint">
        {rows.length > 0
          ? "An ID does not say which layout made it. Each of these dates it between its launch and now."
          : "No preset dates this ID between its launch and now. Give your own layout."}
      </p>
      {rows.length > 0 && (
        <Table
          label="Candidates"
          headings={[["Layout"], ["UTC", "code"], ["When"], ["Fields"]]}
          rows={rows}
        />
      )}
    </Card>
  );
}
