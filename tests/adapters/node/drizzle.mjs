// The manual's recipe for Drizzle, on the PostgreSQL that FLAKELINE_STORE names.

import assert from "node:assert/strict";
import { eq, relations } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import { customType, pgTable, text } from "drizzle-orm/pg-core";
import { formatId, IdGenerator, Layout } from "flakeline";
import pg from "pg";

const ids = IdGenerator.open(new Layout("twitter"), { slot: 1023 });

const id = customType({ dataType: () => "bigint", toDriver: formatId, fromDriver: formatId });
const key = id().$defaultFn(ids.nextText);
const orders = pgTable("orders", { id: key.primaryKey(), item: text() });

const lines = pgTable("lines", { order: id().references(() => orders.id) });
const ofLines = relations(lines, ({ one }) => ({
  parent: one(orders, { fields: [lines.order], references: [orders.id] }),
}));
const db = drizzle(process.env.FLAKELINE_STORE, { schema: { orders, lines, ofLines } });
await db.execute(`CREATE TABLE orders (id ${orders.id.getSQLType()} PRIMARY KEY, item text);
  CREATE TABLE lines ("order" ${lines.order.getSQLType()} REFERENCES orders)`);

const saved = await db
  .insert(orders)
  .values([{ item: "tea" }, { item: "milk" }])
  .returning();
const [, milk] = JSON.parse(JSON.stringify(saved));
assert.deepEqual(await db.select().from(orders).where(eq(orders.id, milk.id)), [milk]);
const rounded = { code: "id_lost_precision" };
await assert.rejects(async () => db.insert(lines).values({ order: Number(milk.id) }), rounded);

// A nested row arrives as JSON, in which its ID is a number.
await db.insert(lines).values({ order: milk.id });
const nested = () => db.query.lines.findFirst({ with: { parent: true } }).execute();
await assert.rejects(nested, rounded);

const exact = (_, value, { source }) => (/^\d{16,}$/.test(source) ? source : value);
pg.types.setTypeParser(pg.types.builtins.JSON, (json) => JSON.parse(json, exact));

assert.deepEqual(await nested(), { order: milk.id, parent: milk });
console.log(JSON.stringify(saved));
await db.$client.end();
ids.close();
