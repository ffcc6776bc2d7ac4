// One ID under one layout: its bits, its time and its fields.

import { formatId, type Layout, type Parts } from "flakeline";
import type { VNode } from "preact";
import { DAY, duration, fromNow, localTime, utc } from "../format.ts";
import { addressOf } from "../route.ts";
import { BitStrip } from "../ui/bit-strip.tsx";
import { Card, CopyButton, type Fact, Facts, Note } from "../ui/blocks.tsx";

export function timeFacts(unixMs: number, precision?: string): Fact[] {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return [
    { name: "UTC", value: utc(unixMs), detail: fromNow(unixMs) },
    { name: "Local time", value: localTime(unixMs), detail: timeZone },
    { name: "Unix ms", value: unixMs, detail: precision },
  ];
}

export function Decoded({
  title,
  layout,
  parts,
}: {
  title: string;
  layout: Layout;
  parts: Parts;
}): VNode {
  const { epochMs, tickMs, fields } = layout;
  const values: Record<string, number> = { ...parts.fields, sequence: parts.sequence };
  const copy = (
    <>
      <CopyButton label="Copy ID" text={String(parts.id)} />
      <CopyButton label="Copy JSON" text={JSON.stringify(parts)} />
    </>
  );
  return (
    <Card title={`${title} ${parts.id}`} actions={copy}>
      {parts.unixMs > Date.now() && (
        <Note>This time is in the future, so the layout may be the wrong one.</Note>
      )}
      {parts.unixMs - epochMs < DAY && (
        <Note>
          This time is within a day of the layout’s epoch. The ID may be a plain counter, as X’s
          were before November 2010, and then it holds no time.
        </Note>
      )}
      <Facts facts={timeFacts(parts.unixMs, `in ticks of ${duration(tickMs)}`)} />
      <BitStrip layout={layout} parts={parts} />
      <Facts facts={fields.slice(1).map(({ name }) => ({ name, value: values[name] }))} />
      <dl class="plain">
        {(["hex", "crockford32", "base62", "shortcode"] as const).map((encoding) => (
          <div key={encoding}>
            <dt>{encoding}</dt>
            <dd>
              <code>{formatId(parts.id, encoding)}</code>
            </dd>
          </div>
        ))}
        <div>
          <dt>layout</dt>
          <dd>
            <a href={addressOf("plan", { layout: String(layout) })}>
              <code>{String(layout)}</code>
            </a>
          </dd>
        </div>
      </dl>
    </Card>
  );
}
