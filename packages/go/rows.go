package flakeline

/*
#include "flakeline.h"
extern void flakelineGoBadRow(void *context, flakeline_error *error);
*/
import "C"

import (
	"fmt"
	"runtime"
	"runtime/cgo"
	"slices"
	"unsafe"
)

// Rows tells which rows of a result hold a value.
type Rows struct {
	// Present is false for each null row. It is nil if the call had no option that allows one.
	Present []bool
	// Errors lists the rows that [NullBadRows] made null, in order.
	Errors []*Error
}

// Column is the result of a call on a column.
type Column[T any] struct {
	// Values has an entry for each row, which is the zero value in a null row.
	Values []T
	Rows
}

// ColumnOption changes how a call on a column treats its rows.
type ColumnOption func(*columnOptions)

type columnOptions struct {
	present []bool
	nullBad bool
}

// WithPresent gives a flag for each row, false where it is null. Nil means that no row is. The
// slice is not changed.
func WithPresent(present []bool) ColumnOption {
	return func(o *columnOptions) { o.present = present }
}

// NullBadRows makes each bad row null and lists it in [Rows.Errors], instead of failing the call.
func NullBadRows() ColumnOption {
	return func(o *columnOptions) { o.nullBad = true }
}

//export flakelineGoBadRow
func flakelineGoBadRow(context unsafe.Pointer, e *C.flakeline_error) {
	rows := (*cgo.Handle)(context).Value().(*Rows)
	rows.Errors = append(rows.Errors, newError(e))
}

// withRows makes a call on a column of count rows.
func withRows(
	count int,
	options []ColumnOption,
	call func(*C.flakeline_rows, *C.flakeline_error) C.flakeline_status,
) (Rows, error) {
	var chosen columnOptions
	for _, option := range options {
		if option != nil {
			option(&chosen)
		}
	}
	rows := Rows{Present: slices.Clone(chosen.present)}
	if rows.Present != nil && len(rows.Present) != count {
		return Rows{}, fmt.Errorf("%w (%d presence flags for %d rows)",
			errorOf(C.FLAKELINE_ARGUMENT_INVALID), len(rows.Present), count)
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	raw := C.flakeline_rows{size: C.sizeof_flakeline_rows}
	if chosen.nullBad {
		if rows.Present == nil {
			rows.Present = slices.Repeat([]bool{true}, count)
		}
		handle := cgo.NewHandle(&rows)
		defer handle.Delete()
		pinner.Pin(&handle)
		raw.on_bad_row = C.flakeline_bad_row_callback(C.flakelineGoBadRow)
		raw.context = unsafe.Pointer(&handle)
	}
	if len(rows.Present) > 0 {
		pinner.Pin(&rows.Present[0])
		raw.present = first[C.bool](rows.Present)
	}
	var e C.flakeline_error
	if call(&raw, &e) != ok {
		return Rows{}, newError(&e)
	}
	return rows, nil
}

// moveToChunk moves a call's options on to the chunk of the column that starts at row.
func moveToChunk(rows *C.flakeline_rows, row int) {
	if rows.present != nil {
		rows.present = (*C.bool)(unsafe.Add(unsafe.Pointer(rows.present), row-int(rows.first_row)))
	}
	rows.first_row = C.size_t(row)
}

// zeroNulls clears the null rows, where C leaves values that mean nothing.
func zeroNulls[T int64 | uint32 | string](values []T, rows Rows) []T {
	var zero T
	for i, present := range rows.Present {
		// Written so that it compiles to no branch, which scattered nulls would mispredict.
		value := values[i]
		if !present {
			value = zero
		}
		values[i] = value
	}
	return values
}
