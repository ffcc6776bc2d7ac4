// A stage of a chain, on franz-go.
//
// Usage: go run . BROKER FROM TO
package main

import (
	"context"
	"log"
	"os"
	"time"

	flakeline "github.com/flakeline/flakeline/packages/go"
	"github.com/twmb/franz-go/pkg/kgo"
)

func main() {
	broker, from, to := os.Args[1], os.Args[2], os.Args[3]
	client, err := kgo.NewClient(kgo.SeedBrokers(broker), kgo.ConsumerGroup("go-relay"),
		kgo.ConsumeTopics(from), kgo.DefaultProduceTopic(to),
		// KafkaJS, the next stage, cannot read the default, Snappy.
		kgo.ProducerBatchCompression(kgo.GzipCompression()))
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	for {
		fetches := client.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			log.Fatal(err)
		}
		for record := range fetches.RecordsAll() {
			stage := flakeline.BeginStage(record.Headers)
			time.Sleep(10 * time.Millisecond) // the service's work

			sent := stage.Send(kgo.RecordHeader{Key: "sent-by", Value: []byte("go")})
			for _, anomaly := range sent.Anomalies {
				log.Print(anomaly)
			}
			next := &kgo.Record{Key: record.Key, Value: record.Value, Headers: sent.Headers}
			if err := client.ProduceSync(ctx, next).FirstErr(); err != nil {
				log.Fatal(err)
			}
		}
	}
}
