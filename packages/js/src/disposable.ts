/** @internal Makes `using` call `close`, and `await using` call `closeAsync`, where they exist. */
export function makeDisposable(
  prototype: object,
  close: () => void,
  closeAsync: () => Promise<void>,
): void {
  if (Symbol.dispose) Object.assign(prototype, { [Symbol.dispose]: close });
  if (Symbol.asyncDispose) Object.assign(prototype, { [Symbol.asyncDispose]: closeAsync });
}
