package main

import (
	"context"
	"os"

	flakeline "github.com/flakeline/flakeline/packages/go"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/common/expfmt"
)

func register(name string, stats func() flakeline.Stats) {
	prometheus.MustRegister(prometheus.CollectorFunc(func(out chan<- prometheus.Metric) {
		for _, m := range stats().Metrics(name) {
			desc := prometheus.NewDesc(m.Name, m.Help, nil, m.Labels)
			out <- prometheus.MustNewConstMetric(desc, prometheus.ValueType(m.Type), m.Value)
		}
	}))
}

// withMetrics prints the scrape that test_metrics.py describes.
func withMetrics(ctx context.Context) {
	numbers := must(flakeline.OpenSegmentGenerator(ctx, "invoices"))
	register("orders", ids.Stats)
	register("invoices", numbers.Stats)

	must(ids.Take(ctx, 3))
	must(prometheus.DefaultGatherer.Gather())
	must(numbers.Take(ctx, 2))
	check(numbers.Close())
	if _, err := numbers.Next(ctx); err != nil {
		for _, family := range must(prometheus.DefaultGatherer.Gather()) {
			must(expfmt.MetricFamilyToText(os.Stdout, family))
		}
	}
}
