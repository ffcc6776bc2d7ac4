package flakeline

// #include "flakeline.h"
import "C"

import "runtime"

// Stats is what a generator has done since it was opened.
type Stats struct {
	// Issued counts the values taken, the gaps of failed calls included.
	Issued uint64 `json:"issued"`
	// Rollbacks counts the times that the wall clock fell behind its highest reading.
	Rollbacks uint64 `json:"rollbacks"`
	// MaxRollbackMS is the farthest that it fell behind.
	MaxRollbackMS uint64 `json:"max_rollback_ms"`
	// WaitedMS is the time that calls spent waiting for the clock or the store.
	WaitedMS uint64 `json:"waited_ms"`
	// SequencePeak is the highest sequence issued.
	SequencePeak uint64 `json:"sequence_peak"`
	// SequenceExhaustions counts the ticks whose sequence ran out while more was wanted.
	SequenceExhaustions uint64 `json:"sequence_exhaustions"`
	// LeaseRenewals counts the renewals acknowledged; for segments, the blocks reserved.
	LeaseRenewals uint64 `json:"lease_renewals"`
	// LeaseConflicts counts the times that a wanted slot was another's.
	LeaseConflicts uint64 `json:"lease_conflicts"`
	// LeaseLosses counts the times that the store had given this generator's slot to another.
	LeaseLosses uint64 `json:"lease_losses"`
	// RenewalFailures counts the requests for a lease or a block that the store failed, in the
	// background too.
	RenewalFailures uint64 `json:"renewal_failures"`
	// LastError is why the latest request to the store brought nothing, or nil if it succeeded.
	LastError *Code `json:"last_error"`
	// HeadroomMS is how long IDs can still be issued without the store: 0 with no slot, and nil for
	// segments.
	HeadroomMS *uint64 `json:"headroom_ms"`
	// Failures counts failed calls by code. Calls that their context cut short have no code.
	Failures map[Code]uint64 `json:"failures"`
	// Slot is the slot held now, or nil.
	Slot *uint64 `json:"slot"`
}

func (h *handle) stats() Stats {
	var raw C.flakeline_stats
	C.flakeline_generator_stats(h.raw, &raw, nil)
	runtime.KeepAlive(h)
	stats := Stats{
		Issued:              uint64(raw.issued),
		Rollbacks:           uint64(raw.rollbacks),
		MaxRollbackMS:       uint64(raw.max_rollback_ms),
		WaitedMS:            uint64(raw.waited_ms),
		SequencePeak:        uint64(raw.sequence_peak),
		SequenceExhaustions: uint64(raw.sequence_exhaustions),
		LeaseRenewals:       uint64(raw.lease_renewals),
		LeaseConflicts:      uint64(raw.lease_conflicts),
		LeaseLosses:         uint64(raw.lease_losses),
		RenewalFailures:     uint64(raw.renewal_failures),
		HeadroomMS:          optional(raw.headroom_ms),
		Slot:                optional(raw.slot),
		Failures:            map[Code]uint64{},
	}
	for _, failure := range raw.failures[:raw.failure_count] {
		stats.Failures[codeOf(failure.status)] = uint64(failure.count)
	}
	if raw.last_error != ok {
		code := codeOf(raw.last_error)
		stats.LastError = &code
	}
	return stats
}

func codeOf(status C.flakeline_status) Code {
	var e C.flakeline_error
	C.flakeline_describe(status, &e)
	return newError(&e).Code
}

func optional(raw C.flakeline_optional) *uint64 {
	if !raw.set {
		return nil
	}
	value := uint64(raw.value)
	return &value
}
