// The page's side: each job has a worker of its own, so ending the worker cancels the job.

import { useEffect, useMemo, useState } from "preact/hooks";
import type { Input, JobName, Output } from "../jobs/index.ts";
import { wasmModule, workerScript } from "./embedded.ts";

interface TrustedTypes {
  createPolicy<Rules>(name: string, rules: Rules): Rules;
}

const address = URL.createObjectURL(workerScript);
const rules = { createScriptURL: (_: string): string => address };
const { trustedTypes } = globalThis as { trustedTypes?: TrustedTypes };
const policy = trustedTypes?.createPolicy("worker", rules) ?? rules;

/** A job that is running has `progress`, from 0 to 1. One that ended has a value or a problem. */
export interface Job<T> {
  readonly progress?: number;
  readonly value?: T;
  readonly problem?: string;
  cancel(): void;
}

/** Runs a job whenever a member of `input` changes. With no input, nothing runs. */
export function useJob<Name extends JobName>(
  name: Name,
  input: Input<Name> | undefined,
): Job<Output<Name>> {
  type State = Omit<Job<Output<Name>>, "cancel">;
  const run = useMemo(
    () => input && { input, state: { progress: 0 } as State, stop: (): void => {} },
    [name, !input, ...Object.values(input ?? {})],
  );
  const [, redraw] = useState<State>({});

  function update(state: State): void {
    if (!run) return;
    if (state.progress === undefined) run.stop();
    run.state = state;
    redraw(state);
  }

  useEffect(() => {
    if (!run) return;
    const worker = new Worker(policy.createScriptURL(address));
    run.stop = () => worker.terminate();
    worker.onmessage = ({ data }) => update(data);
    worker.onerror = ({ message }) => update({ problem: `The inspector failed: ${message}` });
    worker.postMessage({ name, input: run.input, wasmModule });
    return run.stop;
  }, [run]);

  return { ...run?.state, cancel: () => update({ problem: "Cancelled." }) };
}
