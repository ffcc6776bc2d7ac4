package flakeline

// #include "flakeline.h"
import "C"

import "runtime"

// SQL returns a select list that decodes a database's column into unix_ms, timestamp, sequence and
// each other field. The column's name is quoted. A float, or a value that is not an ID of this
// layout, fails the query.
func (l Layout) SQL(column string, dialect Dialect) (string, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	raw := l.raw()
	return withStorage(4096, &pinner, func(out *storage, e *C.flakeline_error) C.flakeline_status {
		return C.flakeline_layout_sql(&raw, chars(column), size(column), C.flakeline_dialect(dialect),
			(*C.char)(out.data), out.capacity, &out.length, e)
	})
}
