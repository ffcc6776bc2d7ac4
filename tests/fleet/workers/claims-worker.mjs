// The fleet's claims worker for Node: node claims-worker.mjs STORE NAME
// It answers each line of words on standard input with one line.

import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Claims, FlakelineError } from "flakeline";

const RETRY_MS = 50;

/** The call's result, or what `failed` makes of its error's code. */
async function attempt(call, failed) {
  try {
    return await call();
  } catch (error) {
    if (!(error instanceof FlakelineError)) throw error;
    return failed(error.code);
  }
}

const [store, name] = process.argv.slice(2);
let claims;
while (!claims) {
  const open = () => Claims.openAsync(name, { store, timeoutMs: 1000 });
  claims = await attempt(open, () => sleep(RETRY_MS));
}

/** The verdict, and the fence or the result if there is one. */
const words = ({ verdict, fence, result }) =>
  [verdict, fence ?? result].filter((word) => word !== null);

async function once(key, leaseMs) {
  const claim = await claims.beginAsync(key, { fingerprint: "f", leaseMs });
  if (claim.fence !== null) await claim.finishAsync(String(claim.fence));
  return words(claim).join(":");
}

let granted;
let lock;

const commands = {
  async run(...numbers) {
    const [first, last, leaseMs, tasks] = numbers.map(Number);
    const answers = [];
    let next = first;
    const task = async () => {
      while (next <= last) {
        const number = next++;
        const work = () => once(String(number), leaseMs);
        answers[number - first] = await attempt(work, (code) => `error:${code}`);
      }
    };
    await Promise.all(Array.from({ length: tasks }, task));
    return answers.join(" ");
  },
  async begin(key, fingerprint, leaseMs) {
    const claim = await claims.beginAsync(key, { fingerprint, leaseMs: Number(leaseMs) });
    if (claim.fence !== null) granted = claim;
    return words(claim).join(" ");
  },
  finish: (result) => granted.finishAsync(result).then(() => "ok"),
  spend: (token) => claims.spendTokenAsync(token),
  async lock(name, leaseMs, waitMs) {
    lock = await claims.lockAsync(name, { leaseMs: Number(leaseMs), waitMs: Number(waitMs) });
    return lock.fence;
  },
  unlock: () => lock.unlockAsync().then(() => "ok"),
};

console.log("ready");
for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...rest] = line.split(" ");
  console.log(
    String(
      await attempt(
        () => commands[command](...rest),
        (code) => `error ${code}`,
      ),
    ),
  );
}
await claims.closeAsync();
