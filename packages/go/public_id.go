package flakeline

/*
#cgo noescape flakeline_public_ids_encode
#cgo nocallback flakeline_public_ids_encode
#cgo noescape flakeline_public_ids_decode
#cgo nocallback flakeline_public_ids_decode
#include "flakeline.h"
*/
import "C"

import (
	"runtime"
	"unsafe"
)

// PublicIDs turns the IDs of one kind of thing into public text, and back. That hides an ID's time
// and neighbours, and does not authorise whoever has it. It is safe for concurrent use, needs no
// closing, and never prints its keys. Get one from [NewPublicIDs].
type PublicIDs struct {
	prefix  string
	ciphers owned[*C.flakeline_public_ids]
}

// NewPublicIDs takes a prefix that matches [a-z][a-z0-9]{0,15}, and 1 to 8 keys of at least 32
// bytes. The first key encodes, and all of them decode.
func NewPublicIDs[K string | []byte](prefix string, keys ...K) (*PublicIDs, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	var raw *C.flakeline_public_ids
	var e C.flakeline_error
	given := unsafe.SliceData(lendAll(keys, &pinner))
	if C.flakeline_public_ids_new(chars(prefix), size(prefix), given, C.size_t(len(keys)), &raw, &e) != ok {
		return nil, newError(&e)
	}
	return &PublicIDs{prefix, own(raw, func(raw *C.flakeline_public_ids) { C.flakeline_public_ids_free(raw) })}, nil
}

// Prefix returns what each text starts with, before its "_".
func (p *PublicIDs) Prefix() string { return p.prefix }

// Encode returns the prefix, "_" and 26 characters. It panics if p is not from [NewPublicIDs].
func (p *PublicIDs) Encode(id ID) string {
	var out [C.FLAKELINE_PUBLIC_ID_SIZE]C.char
	var length C.size_t
	var e C.flakeline_error
	status := C.flakeline_public_ids_encode(p.ciphers.raw, C.uint64_t(id), &out[0], C.size_t(len(out)), &length, &e)
	runtime.KeepAlive(p)
	return infallible(string(view(out[:length])), check(status, &e))
}

// Decode reads a text in any letter case, under any of the keys. A typo, a guess and a text made
// for another prefix all get [ErrPublicIDInvalid].
func (p *PublicIDs) Decode(text string) (ID, error) {
	var out C.uint64_t
	var e C.flakeline_error
	status := C.flakeline_public_ids_decode(p.ciphers.raw, chars(text), size(text), &out, &e)
	runtime.KeepAlive(p)
	return ID(out), check(status, &e)
}
