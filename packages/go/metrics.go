//go:build cgo

package flakeline

// Metric is one figure of [Stats], under the name that it has in every language.
type Metric struct {
	// Name is the Prometheus name, such as flakeline_issued_total.
	Name string
	// Help is a sentence about it.
	Help string
	// Type is 1 for a counter and 2 for a gauge, as in client_golang's prometheus.ValueType.
	Type int
	// Labels has generator and, for failures, code.
	Labels map[string]string
	// Value is the figure.
	Value float64
}

// Metrics lists the figures that are present, for a metrics library. Their generator label is name.
func (s Stats) Metrics(name string) []Metric {
	var metrics []Metric
	add := func(stat, suffix string, kind int, value uint64) {
		help := "The generator's " + stat + " statistic."
		labels := map[string]string{"generator": name}
		metrics = append(metrics, Metric{"flakeline_" + stat + suffix, help, kind, labels, float64(value)})
	}
	counter := func(stat string, value uint64) { add(stat, "_total", 1, value) }
	gauge := func(stat string, value *uint64) {
		if value != nil {
			add(stat, "", 2, *value)
		}
	}
	// generated: metrics
	counter("issued", s.Issued)
	counter("rollbacks", s.Rollbacks)
	gauge("max_rollback_ms", &s.MaxRollbackMS)
	counter("waited_ms", s.WaitedMS)
	gauge("sequence_peak", &s.SequencePeak)
	counter("sequence_exhaustions", s.SequenceExhaustions)
	counter("lease_renewals", s.LeaseRenewals)
	counter("lease_conflicts", s.LeaseConflicts)
	counter("lease_losses", s.LeaseLosses)
	gauge("slot", s.Slot)
	counter("renewal_failures", s.RenewalFailures)
	gauge("headroom_ms", s.HeadroomMS)
	// end of generated
	for code, count := range s.Failures {
		counter("failures", count)
		metrics[len(metrics)-1].Labels["code"] = string(code)
	}
	return metrics
}
