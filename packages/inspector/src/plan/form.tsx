// The controls for a layout's epoch, tick and fields.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { today } from "../format.ts";
import { type Draft, expandEpoch } from "../layouts.ts";
import { TextField } from "../ui/blocks.tsx";

const DOUBLE_CLICK_MS = 500;

type Fields = Draft["fields"];

export function DraftForm(props: {
  draft: Draft;
  onType(draft: Draft): void;
  onChange(draft: Draft): void;
}): VNode {
  const { draft, onType, onChange } = props;
  const { fields } = draft;
  const used = fields.reduce((sum, { bits }) => sum + (Number(bits) || 0), 0);
  const setFields = (fields: Fields): void => onChange({ ...draft, fields });
  const edit = (index: number, change: Partial<Fields[number]>): void =>
    onType({ ...draft, fields: fields.with(index, { ...fields[index], ...change }) });

  // The box keeps what was typed for as long as the layout has the epoch that it stands for.
  const [typedEpoch, setTypedEpoch] = useState("");
  const epochOf = (typed: string): string => expandEpoch(typed) ?? typed.replaceAll(",", "").trim();
  const epoch = epochOf(typedEpoch) === draft.epoch ? typedEpoch : draft.epoch;

  function typeEpoch(typed: string): void {
    setTypedEpoch(typed);
    onType({ ...draft, epoch: epochOf(typed) });
  }

  // The second click of a double click lands on the next field's button. A key's `detail` is 0.
  const removedAt = useRef(Number.NEGATIVE_INFINITY);
  function remove(index: number, { detail, timeStamp }: MouseEvent): void {
    if (detail > 1 || (detail === 1 && timeStamp - removedAt.current < DOUBLE_CLICK_MS)) return;
    removedAt.current = timeStamp;
    setFields(fields.toSpliced(index, 1));
  }

  function add(): void {
    let n = 1;
    while (fields.some(({ name }) => name === `field${n}`)) n++;
    const at = fields.at(-1)?.name === "sequence" ? -1 : fields.length;
    setFields(fields.toSpliced(at, 0, { name: `field${n}`, bits: "1" }));
  }

  return (
    <>
      <div class="row controls">
        <TextField label="Epoch" value={epoch} onInput={typeEpoch} />
        <button type="button" onClick={() => onChange({ ...draft, epoch: today() })}>
          Today
        </button>
        <TextField
          label="Tick"
          class="narrow"
          value={draft.tick}
          onInput={(tick) => onType({ ...draft, tick: tick.replaceAll(",", "") })}
        />
      </div>
      <p class="hint" role="status">
        {expandEpoch(epoch) === draft.epoch && `The epoch is read as ${draft.epoch}.`}
      </p>
      <fieldset>
        <legend>Fields and their widths in bits</legend>
        {fields.map(({ name, bits }, index) => (
          <div class="field">
            <input
              type="text"
              aria-label={`Name of field ${index + 1}`}
              spellcheck={false}
              autocapitalize="off"
              value={name}
              onInput={(event) =>
                edit(index, { name: event.currentTarget.value.replace(/[,:]/g, "") })
              }
            />
            <input
              type="range"
              aria-label={`Width of ${name}`}
              min={1}
              max={index === 0 ? 64 : 32}
              value={bits}
              onInput={(event) => edit(index, { bits: event.currentTarget.value })}
            />
            <input
              type="number"
              aria-label={`Bits of ${name}`}
              min={1}
              max={64}
              value={bits}
              onInput={(event) => edit(index, { bits: event.currentTarget.value })}
            />
            {index > 0 && (
              <button
                type="button"
                aria-label={`Remove ${name}`}
                onClick={(event) => remove(index, event)}
              >
                ×
              </button>
            )}
          </div>
        ))}
      </fieldset>
      <div class="row">
        <button type="button" onClick={add}>
          Add a field
        </button>
        <span class="hint" role="status">
          {used} of 64 bits
        </span>
      </div>
    </>
  );
}
