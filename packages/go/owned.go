package flakeline

import "runtime"

// owned is a C object. Closing does not free it: the collector does, once no call can be using it,
// so calls need no lock. Every use of raw must be followed by a KeepAlive.
type owned[Pointer any] struct {
	raw Pointer
	// life carries the cleanup, so that a copy of this struct keeps raw alive too. It points to a
	// pointer, because the runtime may batch small objects that have none and never clean them up.
	life **byte
}

func own[Pointer any](raw Pointer, free func(Pointer)) owned[Pointer] {
	o := owned[Pointer]{raw, new(*byte)}
	runtime.AddCleanup(o.life, free, raw)
	return o
}
