package flakeline

// #include "flakeline.h"
import "C"

import "context"

// IDGenerator issues IDs that never repeat within one pool of one store, whatever the clocks do.
// It is safe for concurrent use. Get one from [OpenIDGenerator].
//
// A context bounds waiting only: a call that can be served at once does not look at it. A call
// that is cut short returns the context's error and no IDs.
type IDGenerator struct{ handle handle }

// OpenIDGenerator leases a slot, and waits until the clock is past its last holder's ceiling. The
// context applies to opening alone. Defer [IDGenerator.Close], because Go runs nothing at exit.
func OpenIDGenerator(ctx context.Context, layout Layout, options ...IDOption) (*IDGenerator, error) {
	h, err := open(ctx, func(r *resources) error {
		chosen, err := rawIDOptions(options, &r.pinner)
		if err != nil {
			return err
		}
		var e C.flakeline_error
		raw := layout.raw()
		return check(C.flakeline_id_generator_new(&raw, chosen, &r.raw, &e), &e)
	})
	if err != nil {
		return nil, err
	}
	return &IDGenerator{h}, nil
}

// Next returns the next ID. It waits if this tick's sequence has run out.
func (g *IDGenerator) Next(ctx context.Context) (ID, error) {
	if id, issued := g.handle.tryNext(); issued {
		return id, nil
	}
	value, err := g.handle.next(ctx)
	return ID(value), err
}

// NextText returns the next ID, as decimal text.
func (g *IDGenerator) NextText(ctx context.Context) (string, error) {
	id, err := g.Next(ctx)
	if err != nil {
		return "", err
	}
	return id.String(), nil
}

// Take returns the next count IDs, at most 10,000,000: all of them, or an error and none.
func (g *IDGenerator) Take(ctx context.Context, count int) ([]ID, error) {
	return take[ID](ctx, &g.handle, count)
}

// Stats returns the counts since opening. It works after closing too.
func (g *IDGenerator) Stats() Stats { return g.handle.stats() }

// Close stops issuing and frees the slot. If the store does not answer within one timeout, the
// lease is left to expire. Waiting and later calls fail with [ErrGeneratorClosed]. Closing again
// does no harm.
func (g *IDGenerator) Close() error { return g.handle.close() }

// SegmentGenerator issues numbers from blocks of a named counter: unique, and increasing within
// one generator, with gaps. No wall clock is involved. It is safe for concurrent use, and treats
// contexts as [IDGenerator] does. Get one from [OpenSegmentGenerator].
type SegmentGenerator struct{ handle handle }

// OpenSegmentGenerator reserves the first block of a counter. The context applies to opening alone.
func OpenSegmentGenerator(ctx context.Context, name string, options ...SegmentOption) (*SegmentGenerator, error) {
	h, err := open(ctx, func(r *resources) error {
		chosen, err := rawSegmentOptions(options, &r.pinner)
		if err != nil {
			return err
		}
		var e C.flakeline_error
		return check(C.flakeline_segment_generator_new(chars(name), size(name), chosen, &r.raw, &e), &e)
	})
	if err != nil {
		return nil, err
	}
	return &SegmentGenerator{h}, nil
}

// Next returns the next number. It waits only if the store has not kept up.
func (g *SegmentGenerator) Next(ctx context.Context) (uint64, error) { return g.handle.next(ctx) }

// Take returns the next count numbers, at most 10,000,000: all of them, or an error and none.
func (g *SegmentGenerator) Take(ctx context.Context, count int) ([]uint64, error) {
	return take[uint64](ctx, &g.handle, count)
}

// Stats returns the counts since opening. It works after closing too.
func (g *SegmentGenerator) Stats() Stats { return g.handle.stats() }

// Close stops issuing. What is left of its blocks becomes a gap. Waiting and later calls fail with
// [ErrGeneratorClosed]. Closing again does no harm.
func (g *SegmentGenerator) Close() error { return g.handle.close() }
