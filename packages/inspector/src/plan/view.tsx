// The layout planner. The form reads the layout's text and rewrites it, and so does a change of needs.

import type { VNode } from "preact";
import { fromDraft, readLayout, toDraft } from "../layouts.ts";
import { attempt } from "../problem.ts";
import { addressOf, type Params, type Route } from "../route.ts";
import { BitStrip } from "../ui/bit-strip.tsx";
import { Card, CopyButton, Problem, TextField } from "../ui/blocks.tsx";
import { LayoutSelect } from "../ui/pickers.tsx";
import { Capacity } from "./capacity.tsx";
import { DraftForm } from "./form.tsx";
import { draftFor, NEEDS, type Needs } from "./needs.ts";

/** An emptied box holds a space, since with no text at all it would go back to its first value. */
const EMPTIED = " ";

function needsOf(params: Params): Needs {
  return Object.fromEntries(NEEDS.map(({ name, usual }) => [name, params[name] ?? usual])) as Needs;
}

export function PlanView({ route }: { route: Route }): VNode {
  const { params } = route;
  const needs = needsOf(params);
  const typed =
    params.layout ?? fromDraft(attempt(() => draftFor(needs)).value ?? draftFor(needsOf({})));
  const { value: layout, problem } = attempt(() => readLayout(typed));
  const text = layout && !typed.includes("=") ? String(layout) : typed;
  const draft = toDraft(text);

  function changeNeeds(change: Params): void {
    const fitted = attempt(() => draftFor({ ...needs, ...change }, draft.epoch)).value;
    route.type({ ...change, layout: fitted ? fromDraft(fitted) : typed });
  }

  const actions = layout && (
    <>
      <a href={addressOf("id", { layout: typed })}>Decode an ID with it</a>
      <CopyButton label="Copy layout" text={String(layout)} />
    </>
  );
  return (
    <>
      <Card title="What you need">
        <div class="row controls">
          {NEEDS.map(({ name, label }) => (
            <TextField
              key={name}
              label={label}
              class="figure"
              value={needs[name].trimStart()}
              onInput={(value) => changeNeeds({ [name]: value || EMPTIED })}
            />
          ))}
        </div>
        <p class="hint">A change here gives the design the fewest bits that are enough.</p>
        {NEEDS.some(({ name }) => params[name]) && (
          <Problem text={attempt(() => draftFor(needs, draft.epoch)).problem} />
        )}
      </Card>
      <div class="pair">
        <Card title="Design">
          <LayoutSelect
            label="Start from"
            layout={typed}
            onChange={(layout) => route.set({ layout })}
          />
          <DraftForm
            draft={draft}
            onType={(draft) => route.type({ layout: fromDraft(draft) })}
            onChange={(draft) => route.set({ layout: fromDraft(draft) })}
          />
        </Card>
        <Card title="What it holds">
          <Problem text={problem} />
          {layout && <Capacity layout={layout} />}
        </Card>
      </div>
      <Card title="The layout" actions={actions}>
        {layout && <BitStrip layout={layout} />}
        <TextField
          label="Layout text"
          value={text.trimStart()}
          onInput={(layout) => route.type({ layout: layout || EMPTIED })}
        />
      </Card>
    </>
  );
}
