// Benchmarks of the Go package against its peers, in one run. The arguments name topics.
package main

import (
	"log"
	"os"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	known := map[string]func(){"time": timestamps, "id": decode, "generate": generate, "public": publicIDs}
	topics := os.Args[1:]
	if len(topics) == 0 {
		topics = []string{"time", "id", "generate", "public"}
	}
	for _, topic := range topics {
		if known[topic] == nil {
			log.Fatalf("the topics are time, id, generate and public, not %q", topic)
		}
		known[topic]()
	}
}
