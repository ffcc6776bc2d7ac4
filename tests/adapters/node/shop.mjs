// Places orders at each service whose address it is given, reads each back from every one of
// them, and prints the IDs that each gave. It uses nothing but `fetch`.

import assert from "node:assert/strict";

const services = process.argv.slice(2);

async function order(service, item) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ item });
  const response = await fetch(`${service}/orders`, { method: "POST", headers, body });
  assert.equal(response.status, 201);
  const { id } = await response.json();
  for (const other of services) {
    assert.deepEqual(await (await fetch(`${other}/orders/${id}`)).json(), { id, item });
  }
  return id;
}

const orders = (service) => Array.from({ length: 25 }, (_, n) => order(service, `tea ${n}`));
console.log(JSON.stringify(await Promise.all(services.map((each) => Promise.all(orders(each))))));
