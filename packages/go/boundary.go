package flakeline

/*
#cgo linux,amd64 LDFLAGS: ${SRCDIR}/libflakeline_linux_amd64.a
#cgo linux,arm64 LDFLAGS: ${SRCDIR}/libflakeline_linux_arm64.a
#cgo darwin,amd64 LDFLAGS: ${SRCDIR}/libflakeline_darwin_amd64.a
#cgo darwin,arm64 LDFLAGS: ${SRCDIR}/libflakeline_darwin_arm64.a
#cgo windows,amd64 LDFLAGS: ${SRCDIR}/libflakeline_windows_amd64.a
#cgo linux LDFLAGS: -lpthread -ldl -lm
#cgo darwin LDFLAGS: -framework CoreFoundation -framework Security -framework SystemConfiguration
#cgo windows LDFLAGS: -lws2_32 -luserenv -lntdll -lbcrypt -lsecur32 -ladvapi32
#include "flakeline.h"
*/
import "C"

import (
	"bytes"
	"runtime"
	"unsafe"
)

const ok = C.FLAKELINE_OK

func newError(e *C.flakeline_error) *Error {
	return &Error{
		Code:       Code(terminated(e.code[:])),
		Message:    terminated(e.message[:]),
		Position:   int(e.position),
		Row:        int(e.row),
		DistanceMS: int64(e.distance_ms),
	}
}

// check returns the error of a call that filled e if it failed.
func check(status C.flakeline_status, e *C.flakeline_error) error {
	if status == ok {
		return nil
	}
	return newError(e)
}

// describe builds the error of a status.
func describe(status C.flakeline_status) *Error {
	var e C.flakeline_error
	C.flakeline_describe(status, &e)
	return newError(&e)
}

// errorOf is the error for a value that cannot be passed to C.
func errorOf(status C.flakeline_status) error { return describe(status) }

// chars lends a string's bytes to C.
func chars(text string) *C.char {
	return (*C.char)(unsafe.Pointer(unsafe.StringData(text)))
}

func size(text string) C.size_t { return C.size_t(len(text)) }

// borrow views text as a string for the length of one call.
func borrow[T string | []byte](text T) string {
	// A slice begins with the pointer and length that make a string.
	return *(*string)(unsafe.Pointer(&text))
}

// first lends a slice to C, whose type To has the same layout as From.
func first[To, From any](values []From) *To {
	return (*To)(unsafe.Pointer(unsafe.SliceData(values)))
}

func view(text []C.char) []byte { return unsafe.Slice(first[byte](text), len(text)) }

func terminated(text []C.char) string {
	before, _, _ := bytes.Cut(view(text), []byte{0})
	return string(before)
}

// pack lays texts end to end, because C may not be given pointers inside Go memory.
func pack[T string | []byte](texts []T) (joined string, offsets []C.size_t) {
	offsets = make([]C.size_t, len(texts)+1)
	for i, text := range texts {
		offsets[i+1] = offsets[i] + C.size_t(len(text))
	}
	buffer := make([]byte, 0, offsets[len(texts)])
	for _, text := range texts {
		buffer = append(buffer, text...)
	}
	return borrow(buffer), offsets
}

// replace serves the Unmarshal and Scan methods, which leave their target alone on failure.
func replace[T any](target *T, value T, err error) error {
	if err == nil {
		*target = value
	}
	return err
}

// lend copies text for C to reach from inside a struct. Empty text is not NULL.
func lend(text string, pinner *runtime.Pinner) *C.char {
	start := first[C.char](append([]byte(text), 0))
	pinner.Pin(start)
	return start
}

// lendAll is like lend, for many texts in one allocation. The array is pinned too.
func lendAll[T string | []byte](texts []T, pinner *runtime.Pinner) []C.flakeline_bytes {
	joined, offsets := pack(texts)
	start, items := unsafe.Pointer(lend(joined, pinner)), make([]C.flakeline_bytes, len(texts))
	for i, text := range texts {
		items[i] = C.flakeline_bytes{data: unsafe.Add(start, offsets[i]), length: C.size_t(len(text))}
	}
	pinner.Pin(unsafe.SliceData(items))
	return items
}

// storage is where a call writes bytes, or what its result points to.
type storage struct {
	data             unsafe.Pointer
	capacity, length C.size_t
}

// withStorage makes a call with a guessed capacity, and again while that is short. The storage is
// pinned, because C may write pointers to it.
func withStorage(guess int, pinner *runtime.Pinner, call func(*storage, *C.flakeline_error) C.flakeline_status) (string, error) {
	var e C.flakeline_error
	out := storage{length: C.size_t(guess)}
	for {
		data := make([]byte, out.length)
		out.data, out.capacity = unsafe.Pointer(&data[0]), out.length
		pinner.Pin(out.data)
		if status := call(&out, &e); status == ok {
			return borrow(data[:out.length]), nil
		} else if status != C.FLAKELINE_BUFFER_TOO_SMALL {
			return "", newError(&e)
		}
	}
}

// listOf makes a call that fills an array: once to learn its length, and again to fill it.
func listOf[T any](call func(out *T, capacity C.size_t, length *C.size_t, e *C.flakeline_error) C.flakeline_status) ([]T, error) {
	var length C.size_t
	var e C.flakeline_error
	call(nil, 0, &length, nil)
	items := make([]T, length)
	return items, check(call(unsafe.SliceData(items), length, &length, &e), &e)
}
