// A layout's 64 bits as a labelled strip, with one ID's bits in it or with none.

import type { Layout, Parts } from "flakeline";
import type { VNode } from "preact";
import { plural } from "../format.ts";

export function BitStrip({ layout, parts }: { layout: Layout; parts?: Parts }): VNode {
  const { fields } = layout;
  const spare = 64 - fields.reduce((sum, { bits }) => sum + bits, 0);
  const digits = parts?.id.toString(2).padStart(64, "0") ?? " ".repeat(64);
  let end = 0;
  // No field's name has brackets, so the spare bits cannot be mistaken for one.
  const segments = [{ name: "(spare)", bits: spare }, ...fields].map((field, index) => {
    end += field.bits;
    const colour =
      index === 0 ? "spare" : field.name === "sequence" ? "sequence" : `field-${index}`;
    return { ...field, colour, digits: digits.slice(end - field.bits, end) };
  });

  return (
    <ol class="strip" aria-label="Fields, from the most significant bit">
      {segments
        .filter(({ bits }) => bits > 0)
        .map(({ name, bits, colour, digits }) => (
          <li key={name} class={colour} style={{ "--bits": bits }}>
            <code class="bits">
              {[...digits].map((digit) => (
                <span class={digit === "1" ? "one" : undefined}>{digit}</span>
              ))}
            </code>
            <strong>{name}</strong>
            <span class="hint">{plural(bits, "bit")}</span>
          </li>
        ))}
    </ol>
  );
}
