// The page's own WebAssembly, built from bindings/inspector: the command's readers and audits.

import { InputError, sentence } from "../problem.ts";

export * from "../../generated/glue.js";

/** The control that settles each of the readers' doubts. */
const CONTROLS: Readonly<Record<string, string>> = {
  column: "Column",
  header: "Header",
  quotes: "Quotes",
  layout: "Layout",
};

/** The sentence for one of the readers' problems. */
export function explain(problem: string): string {
  const { message, code, setting } = JSON.parse(problem);
  const control = CONTROLS[setting];
  return sentence(message, code) + (control ? ` See the “${control}” menu.` : "");
}

/** Makes a call into the WebAssembly, which throws a refusal as text. */
export function call<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw typeof error === "string" ? new InputError(explain(error)) : error;
  }
}
