// A list or files of IDs, and the choices that settle how they are read.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { excerpt, plural, shortName, utc } from "../format.ts";
import type { Candidate, FileForm } from "../jobs/ids.ts";
import { sentence } from "../problem.ts";
import { addressOf, type Params, type Route } from "../route.ts";
import { BadRowsCard, Remarks } from "../ui/bad-rows.tsx";
import { Card, JobStatus, Select } from "../ui/blocks.tsx";
import {
  EncodingPicker,
  encodingOf,
  LayoutPicker,
  layoutOf,
  TableFormPickers,
  tableFormOf,
} from "../ui/pickers.tsx";
import { SourceBox, useSource } from "../ui/source.tsx";
import { PagedTable, Table } from "../ui/table.tsx";
import { useJob } from "../ui/use-job.ts";
import { FindingsCard } from "./findings.tsx";
import { Report, Rows } from "./report.tsx";
import { sampleIds } from "./sample.ts";

export function ListView({ route }: { route: Route }): VNode {
  const source = useSource(route, sampleIds);
  const { params } = route;
  const job = useJob(
    "readList",
    source.files && {
      files: source.files,
      encoding: encodingOf(route),
      layout: layoutOf(route),
      column: params.column,
      ...tableFormOf(route),
    },
  );
  const list = job.value;
  const summary = list?.summary;
  const asking = list?.forms.find(({ question }) => question);
  // Kept while the input is read again, so that the menu of columns does not vanish under the focus.
  const known = useMemo<{ form?: FileForm }>(() => ({}), [source.files]);
  known.form = asking ?? list?.forms[0] ?? known.form;
  const column = list?.forms[0]?.column ?? params.column ?? (asking ? "" : known.form?.column);
  const columns = new Set(known.form?.columns.map(({ name }) => name));
  if (column) columns.add(column);

  return (
    <>
      <SourceBox
        route={route}
        source={source}
        label="IDs or links: a plain list, CSV, JSON, JSON Lines or .xlsx, gzipped or not"
        placeholder={"1896789227446759429\n1050118621198921728"}
        sampleParams={{ layout: "twitter", encoding: "" }}
      >
        {(columns.size > 1 || params.column) && (
          <Select
            label="Column"
            value={column ?? ""}
            options={[
              ["", "Automatic"],
              ...[...columns].map((name) => [name, shortName(name, 40)] as const),
            ]}
            onChange={(column) => route.set({ column })}
          />
        )}
        {source.files && <TableFormPickers route={route} />}
        <EncodingPicker route={route} />
        <LayoutPicker route={route} implied={list?.implied} />
      </SourceBox>
      <JobStatus job={job} label="Reading" />
      {list && list.forms.length > 0 && !asking && (
        <p class="hint" role="status">
          Read {plural(list.ids.length, "ID")}, {plural(list.nulls, "null")} and{" "}
          {plural(list.bad.count, "bad row")} from{" "}
          {[...new Set(list.forms.map(({ format }) => format))].join(" and ")}.
        </p>
      )}
      {list && <Remarks reading={list} />}
      {asking && <Columns form={asking} params={params} />}
      {list?.candidates && <Candidates candidates={list.candidates} params={params} />}
      {list && summary && <Report list={list} summary={summary} />}
      {list && summary && <FindingsCard summary={summary} files={list.files} route={route} />}
      {list && <BadRowsCard bad={list.bad} files={list.files} />}
      {list && summary && <Rows list={list} layout={summary.layout} />}
    </>
  );
}

function Columns({ form, params }: { form: FileForm; params: Params }): VNode {
  return (
    <Card title="Which column holds the IDs?">
      <p class="hint">{form.question && sentence(form.question)}</p>
      <PagedTable
        label="Columns"
        headings={[["Column"], ["First value", "code"]]}
        items={form.columns}
        size={25}
        cells={({ name, example }) => [
          <a href={addressOf("list", { ...params, column: name })}>{shortName(name, 40)}</a>,
          excerpt(example, 60),
        ]}
      />
    </Card>
  );
}

function Candidates(props: { candidates: readonly Candidate[]; params: Params }): VNode {
  const { candidates, params } = props;
  const rows = candidates.map(({ preset, share, firstMs, lastMs }) => [
    <a href={addressOf("list", { ...params, candidate: preset })}>{preset}</a>,
    `${Math.round(100 * share)}%`,
    utc(firstMs),
    utc(lastMs),
  ]);
  return (
    <Card title="Which layout made them?">
      <p class="hint">
        {rows.length > 0
          ? "IDs do not say. These presets date a sample of yours between their launch and now."
          : "No preset dates these IDs between its launch and now. Give your own layout."}
      </p>
      {rows.length > 0 && (
        <Table
          label="Candidates for the list"
          headings={[["Layout"], ["Fits", "number"], ["From", "code"], ["To", "code"]]}
          rows={rows}
        />
      )}
    </Card>
  );
}
