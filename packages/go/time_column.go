package flakeline

// #include "flakeline.h"
import "C"

import (
	"slices"
	"unsafe"
)

// chunkRows is how many texts are packed at a time. They are still in the first cache when C reads
// them, and the crossing is a small part of their cost.
const chunkRows = 512

// AppendTimestamps formats a column of Unix milliseconds and appends the rows to dst, end to end
// and 24 bytes each. A null row is 24 zero bytes. By default it fails at the first bad row, and
// then returns dst as it was. With a reused dst it is much faster than [FormatTimestamps].
func AppendTimestamps(dst []byte, unixMS []int64, options ...ColumnOption) ([]byte, Rows, error) {
	length := len(unixMS) * timestampLength
	if needed := len(dst) + length; needed > cap(dst) {
		if err := checkMemory(needed); err != nil {
			return dst, Rows{}, err
		}
	}
	grown := slices.Grow(dst, length)[:len(dst)+length]
	out := grown[len(dst):]
	rows, err := formatColumn(out, unixMS, options)
	if err != nil {
		return dst, Rows{}, err
	}
	for i, present := range rows.Present {
		if !present {
			clear(out[i*timestampLength:][:timestampLength])
		}
	}
	return grown, rows, nil
}

func formatColumn(out []byte, unixMS []int64, options []ColumnOption) (Rows, error) {
	return withRows(len(unixMS), options, func(rows *C.flakeline_rows, e *C.flakeline_error) C.flakeline_status {
		var length C.size_t
		return C.flakeline_format_timestamps(first[C.int64_t](unixMS), C.size_t(len(unixMS)), rows,
			first[C.char](out), C.size_t(len(out)), &length, e)
	})
}

// FormatTimestamps formats a column of Unix milliseconds. By default it fails at the first bad
// row. The strings share one allocation.
func FormatTimestamps(unixMS []int64, options ...ColumnOption) (Column[string], error) {
	if err := checkMemory(len(unixMS) * (timestampLength + int(unsafe.Sizeof("")))); err != nil {
		return Column[string]{}, err
	}
	out := make([]byte, len(unixMS)*timestampLength)
	rows, err := formatColumn(out, unixMS, options)
	if err != nil {
		return Column[string]{}, err
	}
	// Nothing writes to out again, so the strings can keep it.
	joined, texts := borrow(out), make([]string, len(unixMS))
	for i := range texts {
		texts[i] = joined[i*timestampLength:][:timestampLength]
	}
	return Column[string]{zeroNulls(texts, rows), rows}, nil
}

// ParseTimestamps parses a column into Unix milliseconds. By default it fails at the first bad row.
func ParseTimestamps[T string | []byte](texts []T, options ...ColumnOption) (Column[int64], error) {
	return parseColumn(len(texts), packer(texts), false, options)
}

// ParseTimestampsStrict is like [ParseTimestamps], but reads only what [FormatTimestamp] writes.
func ParseTimestampsStrict[T string | []byte](texts []T, options ...ColumnOption) (Column[int64], error) {
	return parseColumn(len(texts), packer(texts), true, options)
}

// packing lays the texts from row start end to end, and writes where each ends. The result lasts
// until the next call.
type packing func(start int, ends []C.size_t) []byte

func packer[T string | []byte](texts []T) packing {
	buffer := make([]byte, 0, min(len(texts), chunkRows)*timestampLength)
	return func(start int, ends []C.size_t) []byte {
		chunk := texts[start:][:len(ends)]
		canonical := packCanonical(chunk, buffer[:len(chunk)*timestampLength], ends)
		buffer = buffer[:canonical*timestampLength]
		for i := canonical; i < len(chunk); i++ {
			buffer = append(buffer, chunk[i]...)
			ends[i] = C.size_t(len(buffer))
		}
		return buffer
	}
}

// packCanonical packs texts for as long as they have the canonical length, and says how many did. A
// copy of a constant size is a few moves, where any other is a call.
func packCanonical[T string | []byte](texts []T, joined []byte, ends []C.size_t) int {
	type row = [timestampLength / 8][8]byte
	rows, ends := unsafe.Slice(first[row](joined), len(texts)), ends[:len(texts)]
	for i := range texts {
		// As in borrow, a slice begins like a string.
		text := *(*string)(unsafe.Pointer(&texts[i]))
		if len(text) != timestampLength {
			return i
		}
		from, to := (*row)(unsafe.Pointer(unsafe.StringData(text))), &rows[i]
		to[0], to[1], to[2] = from[0], from[1], from[2]
		ends[i] = C.size_t(i+1) * timestampLength
	}
	return len(texts)
}

func parseColumn(count int, pack packing, strict bool, options []ColumnOption) (Column[int64], error) {
	if err := checkMemory(count * 8); err != nil {
		return Column[int64]{}, err
	}
	out, offsets := make([]int64, count), make([]C.size_t, min(count, chunkRows)+1)
	rows, err := withRows(count, options, func(rows *C.flakeline_rows, e *C.flakeline_error) C.flakeline_status {
		status := C.flakeline_status(ok)
		for start := 0; start < count && status == ok; start += chunkRows {
			chunk := min(count-start, chunkRows)
			joined := pack(start, offsets[1:][:chunk])
			moveToChunk(rows, start)
			status = C.flakeline_parse_timestamps(first[C.char](joined), C.size_t(len(joined)), &offsets[0],
				C.size_t(chunk), C.bool(strict), rows, first[C.int64_t](out[start:]), e)
		}
		return status
	})
	if err != nil {
		return Column[int64]{}, err
	}
	return Column[int64]{zeroNulls(out, rows), rows}, nil
}
