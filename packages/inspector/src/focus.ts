// A control that removes itself, such as a link that answers a question, would send the keyboard
// back to the top of the page. The focus goes to the nearest control before it instead.

const CONTROLS = "a[href], button, input:not([hidden]), select, textarea, summary, [tabindex]";

export function keepFocus(root: HTMLElement): void {
  /** The control that had the focus last, then those before it, nearest first. */
  let controls: HTMLElement[] = [];
  root.addEventListener("focusin", ({ target }) => {
    const all = [...root.querySelectorAll<HTMLElement>(CONTROLS)];
    controls = all.slice(0, all.indexOf(target as HTMLElement) + 1).reverse();
  });
  addEventListener("pointerdown", ({ target }) => {
    if (!controls[0]?.contains(target as Node)) controls = [];
  });
  new MutationObserver(() => {
    if (controls[0]?.isConnected !== false || document.activeElement !== document.body) return;
    controls.find((control) => control.checkVisibility())?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
