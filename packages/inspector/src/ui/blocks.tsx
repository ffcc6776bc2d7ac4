// The small pieces that every view is made of. Preact writes each string as text, never as markup.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Job } from "./use-job.ts";

export function Card(props: {
  title: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <section class="card">
      <div class="card-head">
        <h2>{props.title}</h2>
        {props.actions && <div class="row">{props.actions}</div>}
      </div>
      {props.children}
    </section>
  );
}

export interface Fact {
  readonly name: string;
  readonly value: ComponentChildren;
  readonly detail?: string;
  readonly isWarning?: boolean;
}

export function Facts({ facts }: { facts: readonly Fact[] }): VNode {
  return (
    <dl class="facts">
      {facts.map(({ name, value, detail, isWarning }) => (
        <div key={name} class={isWarning ? "warning" : undefined}>
          <dt>{name}</dt>
          <dd>{value}</dd>
          {detail && <dd class="hint">{detail}</dd>}
        </div>
      ))}
    </dl>
  );
}

export function Problem({ text }: { text: string | undefined }): VNode | null {
  return text ? (
    <p class="notice problem" role="alert">
      {text}
    </p>
  ) : null;
}

export function Note({ children }: { children: ComponentChildren }): VNode {
  return <p class="notice">{children}</p>;
}

/** A job's progress while it runs, or its problem. */
export function JobStatus({ job, label }: { job: Job<unknown>; label: string }): VNode {
  const id = useId();
  if (job.progress === undefined) return <Problem text={job.problem} />;
  return (
    <div class="row working">
      <label for={id}>{label}</label>
      <progress id={id} value={job.progress || undefined} />
      <button type="button" onClick={job.cancel}>
        Cancel
      </button>
    </div>
  );
}

export function Select(props: {
  label: string;
  value: string;
  options: readonly (readonly [value: string, label: string])[];
  onChange(value: string): void;
}): VNode {
  const id = useId();
  return (
    <div class="control">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value)}
      >
        {props.options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function TextField(props: {
  label: string;
  value: string;
  placeholder?: string;
  class?: string;
  onInput(value: string): void;
}): VNode {
  return (
    <label class={`control ${props.class ?? "wide"}`}>
      {props.label}
      <input
        type="text"
        value={props.value}
        placeholder={props.placeholder}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        onInput={(event) => props.onInput(event.currentTarget.value)}
      />
    </label>
  );
}

export function CopyButton({ label, text }: { label: string; text: string }): VNode {
  const [result, setResult] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setResult(""), 3000);
    return () => clearTimeout(timer);
  }, [result]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setResult("Copied");
    } catch {
      setResult("The browser refused. Select the text and copy it.");
    }
  }
  return (
    <span class="row">
      <span class="hint" role="status">
        {result}
      </span>
      <button type="button" onClick={copy}>
        {label}
      </button>
    </span>
  );
}
