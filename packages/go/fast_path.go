package flakeline

/*
#cgo noescape flakeline_try_format_timestamp
#cgo nocallback flakeline_try_format_timestamp
#cgo noescape flakeline_try_parse_timestamp
#cgo nocallback flakeline_try_parse_timestamp
#include "flakeline.h"

// The generator is C's memory. As an integer, it spares each call cgo's search for Go pointers.
static uint64_t try_next(uintptr_t generator) {
	return flakeline_generator_try_next((const flakeline_generator *)generator);
}
*/
import "C"

import (
	"runtime"
	"unsafe"
)

// These calls handle only success. After a failure, the ordinary call into C reports the error.
// Against that call, tryNext is 3.5 times as fast. tryParse and tryFormat are 1.15 and 1.2 times as
// fast, which is most of their lead over the time package: an empty call into C already costs 0.6
// of time.Parse. They return nothing in C, because cgo looks up the goroutine's stack twice to hand
// back a result.

func (h *handle) tryNext() (ID, bool) {
	id := C.try_next(C.uintptr_t(uintptr(unsafe.Pointer(h.raw))))
	runtime.KeepAlive(h)
	return ID(id), id != C.FLAKELINE_NO_ID
}

func tryParse(text string, strict bool) (int64, bool) {
	var out C.int64_t
	C.flakeline_try_parse_timestamp(chars(text), size(text), C.bool(strict), &out)
	return int64(out), out != C.FLAKELINE_NO_TIME
}

// tryFormat needs out to be zeros.
func tryFormat(unixMS int64, out *[timestampLength]C.char) bool {
	C.flakeline_try_format_timestamp(C.int64_t(unixMS), &out[0])
	return out[0] != 0
}
