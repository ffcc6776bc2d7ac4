// Everything that may take long. Each job is a plain function from values to values.

import { badRowsCsv, idsCsv, idsJsonLines } from "./export.ts";
import { readDiagram } from "./graph.ts";
import { readList } from "./ids.ts";
import { readDump } from "./messages.ts";

export const jobs = { readList, readDump, readDiagram, idsCsv, idsJsonLines, badRowsCsv };

export type JobName = keyof typeof jobs;
export type Input<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type Output<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;
