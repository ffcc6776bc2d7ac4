// The choice of a layout, an encoding and a table's form, held in the address.

import { type Encoding, Layout, presets } from "flakeline";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { TableForm } from "../jobs/open-file.ts";
import type { Route } from "../route.ts";
import { Select, TextField } from "./blocks.tsx";

export const ENCODINGS: readonly Encoding[] = [
  "decimal",
  "hex",
  "crockford32",
  "base62",
  "shortcode",
];
/** What a reader should know of a preset before trusting it. */
const NOTES: Readonly<Record<string, string>> = {
  twitter: "X",
  classic: "Leaf, bwmarrin",
  mastodon: "time is approximate",
  tiktok: "unofficial",
  linkedin: "unofficial",
  baidu: "expired in 2024",
  "js-safe": "53 bits",
};
const OWN = "own";
const EXAMPLE = "epoch=2025-01-01T00:00:00.000Z,tick=1ms,time:41,worker:10,sequence:12";

/** The presets and "Your own", which gives back the user's last text, or else the preset's. */
export function LayoutSelect(props: {
  label: string;
  layout: string;
  /** The label of the choice of no layout, where there is one. */
  none?: string;
  /** The preset that serves while none is chosen. */
  implied?: string;
  onChange(layout: string): void;
}): VNode {
  const { layout } = props;
  const lastOwn = useRef("");
  if (isOwn(layout)) lastOwn.current = layout;
  const own = (): string =>
    lastOwn.current || String(new Layout(layout || props.implied || EXAMPLE));
  return (
    <Select
      label={props.label}
      value={isOwn(layout) ? OWN : layout.toLowerCase()}
      options={[
        ...(props.none ? [["", props.none] as const] : []),
        ...presets().map(
          (name) => [name, NOTES[name] ? `${name} (${NOTES[name]})` : name] as const,
        ),
        [OWN, "Your own"],
      ]}
      onChange={(choice) => props.onChange(choice === OWN ? own() : choice)}
    />
  );
}

function isOwn(layout: string): boolean {
  return layout !== "" && !presets().includes(layout.toLowerCase());
}

/** A `candidate` was picked for one input and ends with it. A `layout` stays for the next. */
export function layoutOf({ params }: Route): string | undefined {
  return params.layout || params.candidate;
}

/** `implied` is the preset of a pasted link. */
export function LayoutPicker({ route, implied }: { route: Route; implied?: string }): VNode {
  const layout = layoutOf(route) ?? "";
  // The box stays while it is typed in, even if it is emptied or holds a preset's name.
  const [typed, setTyped] = useState<string | undefined>(undefined);
  return (
    <>
      <LayoutSelect
        label="Layout"
        layout={layout}
        none={implied ? `From the link (${implied})` : "Show the candidates"}
        implied={implied}
        onChange={(layout) => route.set({ layout, candidate: "" })}
      />
      {(isOwn(layout) || layout === typed) && (
        <TextField
          label="Layout text"
          value={layout}
          onInput={(layout) => {
            setTyped(layout);
            route.type({ layout, candidate: "" });
          }}
        />
      )}
    </>
  );
}

export function encodingOf({ params }: Route): Encoding {
  return ENCODINGS.find((name) => name === params.encoding) ?? "decimal";
}

export function EncodingPicker({ route }: { route: Route }): VNode {
  return (
    <Select
      label="Written as"
      value={encodingOf(route)}
      options={ENCODINGS.map((name) => [name, name])}
      onChange={(name) => route.set({ encoding: name === "decimal" ? "" : name })}
    />
  );
}

/** What the reader decides from a table, unless it is told. */
const TABLE_FORM = [
  { name: "header", label: "Header", yes: "Yes", no: "No" },
  { name: "quotes", label: "Quotes", yes: "Enclose cells", no: "Plain text" },
];

export function tableFormOf({ params }: Route): TableForm {
  const yesOrNo = (answer?: string): boolean | undefined =>
    answer === "yes" || (answer === "no" ? false : undefined);
  return { header: yesOrNo(params.header), quotes: yesOrNo(params.quotes) };
}

export function TableFormPickers({ route }: { route: Route }): VNode {
  return (
    <>
      {TABLE_FORM.map(({ name, label, yes, no }) => (
        <Select
          key={name}
          label={label}
          value={route.params[name] ?? ""}
          options={[
            ["", "Automatic"],
            ["yes", yes],
            ["no", no],
          ]}
          onChange={(answer) => route.set({ [name]: answer })}
        />
      ))}
    </>
  );
}
