// Bad input as a value that a view can show.

import { FlakelineError } from "flakeline";

/** Input that the page refuses. Its message names the cause. */
export class InputError extends Error {}

export type Outcome<T> =
  | { readonly value: T; readonly problem?: undefined }
  | { readonly value?: undefined; readonly problem: string };

/** The sentence for a refusal. Any other error is a fault in the page, and is thrown on. */
export function problemOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  if (error instanceof FlakelineError) return sentence(error.message, error.code);
  throw error;
}

/** One of the library's messages and its code. Its row and byte mean nothing to a reader here. */
export function sentence(message: string, code?: string): string {
  const text = message.replace(/^row \d+: | \[byte \d+\]$/g, "");
  return `${text[0].toUpperCase()}${text.slice(1)}${code ? ` (${code})` : ""}.`;
}

export function attempt<T>(work: () => T): Outcome<T> {
  try {
    return { value: work() };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}
