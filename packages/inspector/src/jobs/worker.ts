// The worker's side: runs one job, and reports its progress and its outcome.

import { FlakelineError } from "flakeline";
import { InputError, problemOf } from "../problem.ts";
import { type JobName, jobs } from "./index.ts";
import { initSync } from "./wasm.ts";

interface Request {
  readonly name: JobName;
  readonly input: never;
  readonly wasmModule: WebAssembly.Module;
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  let told = 0;
  function tell(progress: number): void {
    if (progress - told < 0.01) return;
    told = progress;
    postMessage({ progress });
  }
  try {
    initSync({ module: data.wasmModule });
    const value = await jobs[data.name](data.input, tell);
    // Copying a long column would pause the page.
    const columns = Object.values(value).filter((member) => ArrayBuffer.isView(member));
    postMessage({ value }, { transfer: columns.map(({ buffer }) => buffer) });
  } catch (error) {
    const isRefusal = error instanceof InputError || error instanceof FlakelineError;
    postMessage({ problem: isRefusal ? problemOf(error) : `The inspector failed: ${error}` });
  }
});
