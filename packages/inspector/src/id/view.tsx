// One ID or link: reads it, and shows it decoded or with its candidates.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { attempt } from "../problem.ts";
import { addressOf, type Route } from "../route.ts";
import { Card, Facts, Note, Problem, Select, TextField } from "../ui/blocks.tsx";
import { EncodingPicker, encodingOf, LayoutPicker, layoutOf } from "../ui/pickers.tsx";
import { Candidates } from "./candidates.tsx";
import { Decoded, timeFacts } from "./decoded.tsx";
import { decode, readPasted, shareable } from "./pasted.ts";

const SAMPLES = [
  [
    "A Discord message",
    "https://discord.com/channels/81384788765712384/175928847299117063/1346347957989019655",
  ],
  ["A post on X", "https://x.com/i/status/1050118621198921728"],
  ["An Instagram post", "https://www.instagram.com/p/aye83DjauH/"],
  ["A TikTok video", "https://www.tiktok.com/embed/v2/6854717870488702213"],
  ["An ID of unknown make", "1896789227446759429"],
];

export function IdView({ route }: { route: Route }): VNode {
  const { q = "", part } = route.params;
  const encoding = encodingOf(route);
  // The box holds what was typed, and the address only the part of that which is safe to share.
  const [typed, setTyped] = useState({ text: "", q: "" });
  const text = typed.q === q ? typed.text : q;
  const input = text.trim() ? attempt(() => readPasted(text, encoding)) : undefined;
  const { ids = [], preset, service, foreign } = input?.value ?? {};
  const chosen = ids.find(({ name }) => name === part) ?? ids.at(-1);
  const layout = layoutOf(route) ?? preset;
  const decoded = chosen && layout ? attempt(() => decode(chosen.id, layout, preset)) : undefined;

  function type(text: string): void {
    const q = shareable(text);
    setTyped({ text, q });
    // A link names its service, so it ends an earlier choice of layout.
    const isLink = attempt(() => readPasted(text, encoding)).value?.preset !== undefined;
    route.type({ q, part: "", candidate: "", ...(isLink && { layout: "" }) });
  }

  return (
    <>
      <section class="card">
        <TextField
          label="An ID, or a link to Discord, X, Instagram or TikTok"
          class="large"
          value={text}
          placeholder="175928847299117063"
          onInput={type}
        />
        <div class="row controls">
          {chosen && ids.length > 1 && (
            <Select
              label="ID in the link"
              value={chosen.name}
              options={ids.map(({ name }) => [name, name])}
              onChange={(part) => route.set({ part })}
            />
          )}
          {!service && <EncodingPicker route={route} />}
          <LayoutPicker route={route} implied={preset} />
        </div>
      </section>
      <Problem text={input?.problem ?? decoded?.problem} />
      {!input && (
        <Card title="Or try a sample">
          <ul class="samples">
            {SAMPLES.map(([label, q]) => (
              <li key={label}>
                <a href={addressOf("id", { q })}>
                  {label} <code>{q}</code>
                </a>
              </li>
            ))}
          </ul>
        </Card>
      )}
      {foreign && (
        <Card title={`${foreign.kind}, not a Snowflake ID`}>
          <Facts facts={timeFacts(foreign.unixMs)} />
        </Card>
      )}
      {chosen?.looksRounded && (
        <Note>
          This ID ends in zeros, as if JavaScript or a spreadsheet had rounded it. If so, its time
          is about right, but its fields and sequence are not.
        </Note>
      )}
      {chosen && decoded?.value && (
        <Decoded title={service ? `${service} ${chosen.name}` : "ID"} {...decoded.value} />
      )}
      {chosen && !decoded?.value && <Candidates id={chosen.id} params={route.params} />}
    </>
  );
}
