package flakeline

// #include "flakeline.h"
import "C"

import "runtime"

func (h *handle) stats() Stats {
	var raw C.flakeline_stats
	C.flakeline_generator_stats(h.raw, &raw, nil)
	runtime.KeepAlive(h)
	return newStats(&raw)
}

func newFailures(raw []C.flakeline_failure) map[Code]uint64 {
	failures := map[Code]uint64{}
	for _, failure := range raw {
		failures[describe(failure.status).Code] = uint64(failure.count)
	}
	return failures
}

func optionalCode(status C.flakeline_status) *Code {
	if status == ok {
		return nil
	}
	return &describe(status).Code
}

func optional(raw C.flakeline_optional) *uint64 {
	if !raw.set {
		return nil
	}
	value := uint64(raw.value)
	return &value
}
