// The operations of tests/golden/README.md, for any build of the package. Runs in browsers too.

function id(value) {
  if (value === null || typeof value === "string") return value;
  return "int" in value ? BigInt(value.int) : (value.float ?? value.bool);
}

const badRows = (errors) =>
  errors.map(({ row, code, position = null }) => ({ row, code, position }));

const column = (values) => ({ values, errors: badRows(values.errors) });

function outcome(f, call) {
  try {
    return { result: call() ?? null };
  } catch (error) {
    if (error instanceof TypeError) return { error: { code: "type_error" } };
    if (!(error instanceof f.FlakelineError)) throw error;
    const { code, position = null, row = null, distanceMs = null, message } = error;
    return { error: { code, position, row, distance_ms: distanceMs, message } };
  }
}

function lookUp(table, name) {
  if (!Object.hasOwn(table, name)) throw new Error(`unknown operation ${name}`);
  return table[name];
}

function script(f, steps, own, wall) {
  const table = {
    set: (step) => wall.set(step.unix_ms),
    advance: (step) => wall.advance(step.ms),
    ...own,
  };
  return steps.map((step) => outcome(f, () => lookUp(table, step.do)(step)));
}

const clockSteps = (logical) => ({
  tick: () => logical.tick(),
  observe: (step) => logical.observe(step.stamp),
});

const renamed = (object, pattern, replace) =>
  Object.fromEntries(
    Object.entries(object).map(([name, value]) => [name.replace(pattern, replace), value]),
  );

/** The object with its snake_case names in camelCase. */
export const camelCased = (object) => renamed(object, /_(.)/g, (_, next) => next.toUpperCase());

/** The object with its camelCase names in snake_case. */
export const snakeCased = (object) => renamed(object, /[A-Z]/g, (next) => `_${next.toLowerCase()}`);

function generate(f, args) {
  const clock = new f.ManualClock(args.unix_ms);
  const named = {};
  const opened = [];
  const keep = (on, generator) => {
    named[on] = generator;
    opened.push(generator);
  };
  const steps = {
    open: ({ on, layout, options }) =>
      keep(on, f.IdGenerator.open(new f.Layout(layout), { ...camelCased(options), clock })),
    open_segments({ on, name, options }) {
      const start = options.start && BigInt(options.start);
      keep(on, f.SegmentGenerator.open(name, { ...camelCased(options), start }));
    },
    list_slots: ({ layout, options }) =>
      f
        .listSlots(new f.Layout(layout), options)
        .map(({ slot, clockSequence, holder, ceiling }) => ({
          slot,
          clock_sequence: clockSequence,
          held: holder !== null,
          ceiling: ceiling === null ? null : f.formatTimestamp(ceiling),
        })),
    next: ({ on }) => String(lookUp(named, on).next()),
    next_text: ({ on }) => lookUp(named, on).nextText(),
    take({ on, count }) {
      const values = lookUp(named, on).take(count);
      return values.length ? [values.length, String(values[0]), String(values.at(-1))] : [0];
    },
    stats({ on }) {
      const { waitedMs: _timed, ...stats } = lookUp(named, on).stats();
      return snakeCased(stats);
    },
    close: ({ on }) => lookUp(named, on).close(),
  };
  const outcomes = script(f, args.steps, steps, clock);
  for (const generator of opened) generator.close();
  return outcomes;
}

function claims(f, args) {
  const named = {};
  const tokens = new Map();
  const opened = [];
  const target = (step) => lookUp(named, step.on);
  const options = (step) => camelCased(step.options ?? {});
  const steps = {
    open(step) {
      named[step.on] = f.Claims.open(step.name, options(step));
      opened.push(target(step));
    },
    begin(step) {
      const { key, fingerprint } = step;
      named[step.as] = target(step).begin(key, { fingerprint, ...options(step) });
      const { verdict, fence, result, retryAfterMs } = named[step.as];
      return { verdict, fence, result: result && String(result), retry: retryAfterMs !== null };
    },
    finish: (step) => target(step).finish(step.result.repeat(step.times ?? 1)),
    extend: (step) => target(step).extend(),
    abandon: (step) => target(step).abandon(),
    issue_token(step) {
      tokens.set(step.as, target(step).issueToken({ ttlMs: step.ttl_ms }));
      return tokens.get(step.as).length;
    },
    spend_token: (step) => target(step).spendToken(tokens.get(step.token) ?? step.token),
    lock(step) {
      named[step.as] = target(step).lock(step.name, options(step));
      return named[step.as].fence;
    },
    held: (step) => target(step).held,
    unlock: (step) => target(step).unlock(),
    close: (step) => target(step).close(),
    sleep({ ms }) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    },
  };
  const outcomes = script(f, args.steps, steps);
  for (const each of opened) each.close();
  return outcomes;
}

const bytes = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

const latin1 = (value) => value && Array.from(value, (byte) => String.fromCharCode(byte)).join("");

const key = (value) => (value?.bytes === undefined ? id(value) : bytes(value.bytes));

const headers = (list) => list.map(([name, value]) => [name, value === null ? null : bytes(value)]);

function stage(f, args) {
  const clock = new f.ManualClock(args.unix_ms);
  const options = { ...camelCased(args.options ?? {}), clock };
  const kinds = {
    origin: () => f.Stage.origin(options),
    begin: () => f.Stage.begin(headers(args.headers), options),
    join: () => f.Stage.join(args.parents.map(headers), options),
  };
  const begun = lookUp(kinds, args.kind)();
  const steps = {
    anomalies: () => begun.anomalies,
    send(step) {
      const sent = begun.send(step.headers && headers(step.headers));
      return { ...sent, headers: sent.headers.map(([name, value]) => [name, latin1(value)]) };
    },
  };
  return script(f, args.steps, steps, clock);
}

const operations = (f) => ({
  layout(a) {
    const layout = new f.Layout(a.layout);
    const { slots, idsPerTick, expiresAtMs, jsSafeUntilMs } = layout.capacity;
    return {
      text: String(layout),
      slots: String(slots),
      ids_per_tick: idsPerTick,
      expires_at_ms: expiresAtMs,
      js_safe_until_ms: jsSafeUntilMs,
    };
  },
  layout_fields(a) {
    const { epochMs, tickMs, fields } = new f.Layout(a.layout);
    return {
      epoch_ms: epochMs,
      tick_ms: tickMs,
      fields: fields.map((field) => [field.name, field.bits, field.shift]),
    };
  },
  presets: () => f.presets(),
  decode: (a) => new f.Layout(a.layout).decode(id(a.id)),
  compose: ({ layout, unix_ms, sequence, fields }) =>
    String(new f.Layout(layout).compose(unix_ms, { sequence, fields })),
  bounds: ({ layout, start, end, unsigned }) =>
    new f.Layout(layout).bounds(start, end, { unsigned })?.map(String),
  guess: (a) =>
    f.guessLayouts(id(a.id), { now: a.now }).map(({ preset, parts }) => [preset, parts.timestamp]),
  format_id: (a) => f.formatId(id(a.id), a.encoding),
  parse_id: (a) => String(f.parseId(a.text, a.encoding)),
  shard: (a) => f.shard(id(a.id), a.count),
  shard_many: ({ ids, count, errors }) => column(f.shard(ids.map(id), count, { errors })),
  sql: (a) => new f.Layout(a.layout).sql(a.column, a.dialect),
  decode_many(a) {
    const columns = new f.Layout(a.layout).decodeMany(a.ids.map(id), { errors: a.errors });
    const { unixMs, sequence, fields, errors } = columns;
    return { unix_ms: unixMs, sequence, fields, errors: badRows(errors) };
  },

  format_timestamp: (a) => f.formatTimestamp(a.unix_ms),
  parse_timestamp: ({ text, strict }) => f.parseTimestamp(text, { strict }),
  format_timestamps: ({ values, errors }) => column(f.formatTimestamps(values, { errors })),
  parse_timestamps: ({ texts, ...options }) => column(f.parseTimestamps(texts, options)),

  vector: (a) => String(f.VectorClock.fromJSON(a.json)),
  vector_entries: (a) => String(new f.VectorClock(a.entries)),
  vector_get: (a) => f.VectorClock.fromJSON(a.json).get(a.node),
  vector_increment: (a) => String(f.VectorClock.fromJSON(a.json).increment(a.node)),
  vector_merge(args) {
    const [a, b] = [args.a, args.b].map(f.VectorClock.fromJSON);
    return [a.merge(b), a, b].map(String);
  },
  vector_compare(args) {
    const [a, b] = [args.a, args.b].map(f.VectorClock.fromJSON);
    return [a.compare(b), a.equals(b)];
  },
  vector_pairs(args) {
    const clocks = args.clocks.map(f.VectorClock.fromJSON);
    const counts = {};
    for (const [index, a] of clocks.entries()) {
      for (const b of clocks.slice(index + 1)) {
        const order = a.compare(b);
        counts[order] = (counts[order] ?? 0) + 1;
      }
    }
    return counts;
  },
  lamport_stamp(a) {
    const stamp = f.LamportStamp.parse(a.text);
    return { text: String(stamp), counter: stamp.counter, node: stamp.node };
  },
  hybrid_stamp(a) {
    const stamp = f.HybridStamp.parse(a.text);
    return { text: String(stamp), unix_ms: stamp.unixMs, counter: stamp.counter, node: stamp.node };
  },
  compare_stamps({ kind, a, b }) {
    const Stamp = lookUp({ lamport: f.LamportStamp, hybrid: f.HybridStamp }, kind);
    return Stamp.parse(a).compare(Stamp.parse(b));
  },
  lamport: ({ node, start, max_jump, steps }) =>
    script(
      f,
      steps,
      clockSteps(new f.LamportClock(node, { start, maxJump: max_jump ?? undefined })),
    ),
  hybrid(a) {
    const clock = new f.ManualClock(a.unix_ms);
    const options = {
      start: a.start,
      maxOffsetMs: a.max_offset_ms ?? undefined,
      maxLeadMs: a.max_lead_ms ?? undefined,
      clock,
    };
    return script(f, a.steps, clockSteps(new f.HybridClock(a.node, options)), clock);
  },

  generate: (a) => generate(f, a),
  claims: (a) => claims(f, a),

  public_encode: ({ prefix, keys, id }) => new f.PublicIds(prefix, { keys }).encode(id),
  public_decode: ({ prefix, keys, text }) => String(new f.PublicIds(prefix, { keys }).decode(text)),

  read_headers: (a) => f.readHeaders(headers(a.headers), camelCased(a.options ?? {})),
  stage: (a) => stage(f, a),

  lifecycle({ edges, checks }) {
    const lifecycle = new f.Lifecycle(edges);
    return checks.map(([current, next]) => outcome(f, () => lifecycle.check(current, next)));
  },
  check_version: (a) =>
    f.checkVersion(id(a.current), id(a.incoming), { first: id(a.first) ?? undefined }),
  idempotency_key: (a) => f.idempotencyKey(...a.parts.map(key)),
  partition: (a) => f.partition(key(a.key), a.count, a.partitioner),
});

/** One line of outcome for each line of case, from the package `f` running on `backend`. */
export function answer(f, backend, lines) {
  if (f.backend !== backend) throw new Error(`asked for ${backend}, but ${f.backend} is running`);
  const table = operations(f);
  const answerOne = (line) => {
    const { op, args } = JSON.parse(line);
    return `${JSON.stringify(outcome(f, () => lookUp(table, op)(args)))}\n`;
  };
  return lines.map(answerOne).join("");
}
