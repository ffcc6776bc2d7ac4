"""Begins a chain for each order on standard input, which has one JSON object a line.

Usage: python chain_origin.py BROKER TOPIC
"""

import json
import sys
import time
import uuid

from confluent_kafka import KafkaError, KafkaException, Message, Producer
from flakeline import Stage


def check(error: KafkaError | None, _: Message) -> None:
    if error:
        raise KafkaException(error)


def main(broker: str, topic: str) -> None:
    producer = Producer({"bootstrap.servers": broker, "enable.idempotence": True})
    for line in sys.stdin:
        stage = Stage.origin()
        order = json.loads(line)
        time.sleep(0.01)  # the service's work

        # Later stages pass these on as they are.
        own = [("trace", uuid.uuid4().bytes), ("coupon", order["coupon"])]
        own += [("tag", tag) for tag in order["tags"]]
        headers = stage.send(own).headers
        producer.produce(topic, line, order["id"], headers=[*headers], on_delivery=check)
        producer.poll(0)
    producer.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
