// The functions of bindings/node, which only the addon has.

/** The addon, or why it did not load. */
export type Loaded = { readonly addon?: NativeGlue; readonly failure?: Error };

/** A generator inside the addon. */
export type Handle = { readonly external: "generator" };

/** A manual clock inside the addon. */
export type NativeClock = { readonly external: "clock" };

/** Options by their names in bindings/bridge/tables.toml. */
export type Pairs = [name: string, value: bigint | string][];

/** Options, and the value of `FLAKELINE_STORE`. */
export type StoreSettings = [options: Pairs, storeVariable: string | undefined];

/** Those, and the options that have shapes of their own. */
export type IdSettings = [
  ...StoreSettings,
  slots: bigint[] | undefined,
  fields: [string, number][],
  clock: NativeClock | undefined,
];

/** Numbers, or an error's code, by name. */
export type Named = [name: string, value: bigint | string | null][];

export interface NativeSlot {
  slot: bigint;
  clockSequence: number;
  holder: string | null;
  expiresAt: number | null;
  ceiling: number | null;
  damage: string | null;
}

export interface NativeGlue {
  mapPages(array: Uint8Array): void;

  generatorIds(layout: string, ...settings: IdSettings): Handle;
  generatorSegments(name: string, ...settings: StoreSettings): Handle;
  generatorFastPath(handle: Handle, cell: BigUint64Array): () => true | undefined;
  generatorPoll(handle: Handle, call: number, out: BigUint64Array): number | null;
  generatorWait(handle: Handle, call: number): void;
  generatorAbandon(handle: Handle, call: number): void;
  generatorClose(handle: Handle, block: boolean): boolean;
  generatorStats(handle: Handle): [stats: Named, failures: Named];
  checkTake(count: bigint): number;
  listSlots(layout: string, ...settings: StoreSettings): NativeSlot[];

  clockNew(): NativeClock;
  clockSet(clock: NativeClock, unixMs: number): void;
  clockAdvance(clock: NativeClock, byNs: bigint, unixMs: number): void;
}
