// A stage of a chain, on KafkaJS.
//
// Usage: node chain_relay.mjs BROKER FROM TO

import { setTimeout } from "node:timers/promises";
import { Stage } from "flakeline";
import { Kafka, Partitioners } from "kafkajs";

const [broker, from, to] = process.argv.slice(2);
const kafka = new Kafka({ brokers: [broker] });
const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });
const consumer = kafka.consumer({ groupId: "node-relay" });

await Promise.all([producer.connect(), consumer.connect()]);
await consumer.subscribe({ topics: [from], fromBeginning: true });
await consumer.run({
  async eachMessage({ message: { key, value, headers } }) {
    const stage = Stage.begin(headers);
    await setTimeout(10); // the service's work

    const sent = stage.send({ "sent-by": "node" });
    for (const anomaly of sent.anomalies) console.warn(anomaly.message);
    await producer.send({ topic: to, messages: [{ key, value, headers: sent.toKafkaJS() }] });
  },
});
