// A button that has a worker write a file, and then saves it.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Input } from "../jobs/index.ts";
import { Problem } from "./blocks.tsx";
import { useJob } from "./use-job.ts";

export function Download<Name extends "idsCsv" | "idsJsonLines" | "badRowsCsv">(props: {
  label: string;
  fileName: string;
  job: Name;
  input: Input<Name>;
}): VNode {
  const [asked, setAsked] = useState<Input<Name> | undefined>(undefined);
  const { progress, value, problem } = useJob(props.job, asked);

  useEffect(() => {
    if (!value) return;
    const href = URL.createObjectURL(value);
    Object.assign(document.createElement("a"), { href, download: props.fileName }).click();
    // Some browsers read the blob only after the click has returned.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    setAsked(undefined);
  }, [value]);

  return (
    <>
      {progress !== undefined && <progress value={progress} aria-label={props.label} />}
      <button type="button" onClick={() => setAsked(props.input)}>
        {props.label}
      </button>
      <Problem text={problem} />
    </>
  );
}
