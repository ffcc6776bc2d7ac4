package main

import (
	"encoding/json"
	"strconv"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

// idArg is text to parse, or {"int": "123"}.
type idArg struct{ json.RawMessage }

func (a idArg) id() flakeline.ID {
	if a.RawMessage[0] == '"' {
		return must(flakeline.ParseID(decoded[string](a.RawMessage), flakeline.Decimal))
	}
	native := decoded[struct{ Int string }](a.RawMessage)
	return flakeline.ID(must(strconv.ParseUint(native.Int, 10, 64)))
}

func (a args) layout() flakeline.Layout     { return must(flakeline.ParseLayout(a.Layout)) }
func (a args) encoding() flakeline.Encoding { return must(flakeline.ParseEncoding(a.Encoding)) }

func (a args) publicIDs() *flakeline.PublicIDs {
	return must(flakeline.NewPublicIDs(a.Prefix, a.Keys...))
}

func (a args) ids() ([]flakeline.ID, []flakeline.ColumnOption) {
	given, options := column(a, a.IDs)
	ids := make([]flakeline.ID, len(given))
	for i, id := range given {
		if id.RawMessage != nil {
			ids[i] = id.id()
		}
	}
	return ids, options
}

var idOperations = operations{
	"layout": func(a args) any {
		capacity := a.layout().Capacity()
		return object{
			"text":             a.layout(),
			"slots":            strconv.FormatUint(capacity.Slots, 10),
			"ids_per_tick":     capacity.IDsPerTick,
			"expires_at_ms":    capacity.ExpiresAtMS,
			"js_safe_until_ms": capacity.JSSafeUntilMS,
		}
	},
	"layout_fields": func(a args) any {
		layout, fields := a.layout(), [][]any{}
		for _, field := range layout.Fields() {
			fields = append(fields, []any{field.Name, field.Bits, field.Shift})
		}
		return object{"epoch_ms": layout.EpochMS(), "tick_ms": layout.TickMS(), "fields": fields}
	},
	"presets": func(args) any { return flakeline.Presets() },
	"decode":  func(a args) any { return must(a.layout().Decode(a.ID.id())) },
	"compose": func(a args) any { return must(a.layout().ComposeMS(a.UnixMS, a.Sequence, a.Fields)) },
	"bounds": func(a args) any {
		bounds := a.layout().BoundsMS
		if a.Unsigned {
			bounds = a.layout().BoundsUnsignedMS
		}
		if ids := must(bounds(decoded[int64](a.Start), a.End)); ids != nil {
			return []flakeline.ID{ids.First, ids.Last}
		}
		return nil
	},
	"guess": func(a args) any {
		out := [][]string{}
		for _, guess := range must(flakeline.GuessLayoutsMS(a.ID.id(), a.Now)) {
			out = append(out, []string{guess.Preset, guess.Parts.Timestamp()})
		}
		return out
	},
	"public_encode": func(a args) any { return a.publicIDs().Encode(a.ID.id()) },
	"public_decode": func(a args) any { return must(a.publicIDs().Decode(a.Text)) },
	"format_id":     func(a args) any { return must(flakeline.FormatID(a.ID.id(), a.encoding())) },
	"parse_id":      func(a args) any { return must(flakeline.ParseID(a.Text, a.encoding())) },
	"shard":         func(a args) any { return must(flakeline.Shard(a.ID.id(), a.Count)) },
	"shard_many": func(a args) any {
		ids, options := a.ids()
		return columnResult(must(flakeline.ShardMany(ids, a.Count, options...)))
	},
	"sql": func(a args) any {
		return must(a.layout().SQL(a.Column, must(flakeline.ParseDialect(a.Dialect))))
	},
	"decode_many": func(a args) any {
		layout := a.layout()
		ids, options := a.ids()
		out, fields := must(layout.DecodeMany(ids, options...)), object{}
		for name, values := range out.Fields {
			fields[name] = withNulls(values, out.Rows)
		}
		return object{
			"unix_ms":  withNulls(out.UnixMS, out.Rows),
			"sequence": withNulls(out.Sequence, out.Rows),
			"fields":   fields,
			"errors":   badRows(out.Rows),
		}
	},
}
