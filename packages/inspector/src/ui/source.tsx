// Where a view's input comes from: typed, pasted, dropped, chosen, or the sample.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { number, shortName } from "../format.ts";
import type { Params, Route } from "../route.ts";

/** A text box takes seconds to lay out a long paste, so that is held as a file instead. */
const MAX_BOX_CHARACTERS = 100_000;
const PASTED = "Pasted text";
const PAUSE_MS = 250;

/** The parameters that are choices about one input, and would misread the next. */
const ABOUT_ONE_INPUT: Params = { candidate: "", column: "", header: "", quotes: "", text: "" };

export interface Source {
  readonly text: string;
  /** The files that were given in place of `text`. */
  readonly given: readonly File[];
  /** What to read, once typing has paused. Absent while there is no input. */
  readonly files: readonly File[] | undefined;
  set(input: string | File[]): void;
}

function isSameInput(old: string | File[], next: string | File[]): boolean {
  if (typeof old === "string" && typeof next === "string") {
    return old.slice(0, 40) === next.slice(0, 40) || old.slice(-40) === next.slice(-40);
  }
  return (
    typeof old !== "string" &&
    typeof next !== "string" &&
    old[0].name === next[0].name &&
    next[0].name !== PASTED
  );
}

/** The user's data stays out of the address, and so out of the browser's history. */
export function useSource(route: Route, sample: () => string): Source {
  const [own, setOwn] = useState<string | File[]>("");
  const [settled, setSettled] = useState(own);
  const pause = useRef(0);
  const sampleText = useMemo(() => route.params.sample && sample(), [route.params.sample]);
  const [shown, read] = [sampleText || own, sampleText || settled];
  const files = useMemo(() => {
    if (typeof read !== "string") return read;
    return read.trim() ? [new File([read], "Typed text")] : undefined;
  }, [read]);
  return {
    text: typeof shown === "string" ? shown : "",
    given: typeof shown === "string" ? [] : shown,
    files,
    set(input) {
      clearTimeout(pause.current);
      setOwn(input);
      if (sampleText || input === "" || typeof input !== "string") setSettled(input);
      else pause.current = window.setTimeout(() => setSettled(input), PAUSE_MS);
      // Choices stay through an edit, or a file that is chosen again. Other data loses the sample's.
      const all = Object.fromEntries(Object.keys(route.params).map((key) => [key, ""]));
      const cleared = !files || isSameInput(shown, input) ? {} : sampleText ? all : ABOUT_ONE_INPUT;
      route.set({ ...cleared, sample: "", event: "", code: "" });
    },
  };
}

/** Takes files dropped anywhere on the page, and says whether one is being held over it. */
function useDrop(isActive: boolean, take: (files: FileList) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    if (!isActive) return;
    function handle(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.dataTransfer.dropEffect = "copy";
      setOver(event.type === "dragover");
      if (event.type === "drop") take(event.dataTransfer.files);
    }
    const types = ["dragover", "dragleave", "drop"] as const;
    for (const type of types) addEventListener(type, handle);
    return () => {
      for (const type of types) removeEventListener(type, handle);
    };
  });
  return isOver;
}

export function SourceBox(props: {
  route: Route;
  source: Source;
  label: string;
  placeholder: string;
  /** The parameters that the sample needs. */
  sampleParams?: Params;
  children?: ComponentChildren;
}): VNode {
  const { route, source } = props;
  const chooser = useRef<HTMLInputElement>(null);
  const isOver = useDrop(route.isCurrent, takeFiles);

  function takeFiles(files: FileList | null): void {
    if (files?.length) source.set([...files]);
  }

  function paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= MAX_BOX_CHARACTERS) return;
    event.preventDefault();
    const box = event.currentTarget as HTMLTextAreaElement;
    const pieces = [
      box.value.slice(0, box.selectionStart),
      text,
      box.value.slice(box.selectionEnd),
    ];
    source.set([new File(pieces, PASTED)]);
  }

  const [file] = source.given;
  const names =
    source.given.length > 1 ? `${source.given.length} files` : shortName(file?.name ?? "", 48);
  const bytes = source.given.reduce((sum, { size }) => sum + size, 0);
  return (
    <section class={`card source ${isOver ? "over" : ""}`}>
      <label class="control">
        {props.label}
        <textarea
          rows={file ? 2 : 5}
          wrap="off"
          spellcheck={false}
          value={source.text}
          placeholder={file ? "Or type or paste here" : props.placeholder}
          onPaste={paste}
          onInput={(event) => source.set(event.currentTarget.value)}
        />
      </label>
      <div class="row">
        <input
          ref={chooser}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            takeFiles(currentTarget.files);
            // Otherwise choosing the same file again, after mending it, would do nothing.
            currentTarget.value = "";
          }}
        />
        <button type="button" onClick={() => chooser.current?.click()}>
          Choose files
        </button>
        <button
          type="button"
          class={source.files ? undefined : "primary"}
          onClick={() => route.set({ ...ABOUT_ONE_INPUT, ...props.sampleParams, sample: "1" })}
        >
          Show a sample
        </button>
        {source.files && (
          <button type="button" onClick={() => source.set("")}>
            Clear
          </button>
        )}
        <span class="hint">
          {file ? `${names}, ${number(bytes)} bytes` : "Or drop files anywhere on the page."}
        </span>
      </div>
      <div class="row controls">{props.children}</div>
    </section>
  );
}
