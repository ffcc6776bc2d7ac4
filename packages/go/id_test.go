package flakeline_test

import (
	"encoding/json"
	"flag"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

func TestIDIsAStringInJSONAndReadsIntegersExactly(t *testing.T) {
	equal(t, string(must(json.Marshal(map[flakeline.ID]flakeline.ID{1: x}))), `{"1":"1896789227446759429"}`)
	var ids []flakeline.ID
	equal(t, json.Unmarshal([]byte(`["1896789227446759429", 18446744073709551615, "\u0037", null]`), &ids), nil)
	equal(t, [4]flakeline.ID(ids), [4]flakeline.ID{x, math.MaxUint64, 7, 0})
	id := x
	for text, code := range map[string]flakeline.Code{
		`1.89679E+18`:          flakeline.ErrIDLostPrecision,
		`-1`:                   flakeline.ErrIDNegative,
		`18446744073709551616`: flakeline.ErrIDTooLarge,
		`""`:                   flakeline.ErrIDEmpty,
	} {
		is(t, json.Unmarshal([]byte(text), &id), code)
	}
	equal(t, json.Unmarshal([]byte(`true`), &id) != nil, true)
	equal(t, id, x)
}

func TestIDIsABigintInSQL(t *testing.T) {
	equal[any](t, must(flakeline.ID(math.MaxInt64).Value()), int64(math.MaxInt64))
	is(t, failure(flakeline.ID(math.MaxInt64+1).Value()), flakeline.ErrIDTooLarge)
	for _, source := range []any{int64(x), uint64(x), x.String(), []byte(x.String())} {
		var id flakeline.ID
		equal(t, id.Scan(source), nil)
		equal(t, id, x)
	}
	id := x
	is(t, id.Scan(int64(-1)), flakeline.ErrIDNegative)
	is(t, id.Scan(1.0), flakeline.ErrIDLostPrecision)
	is(t, id.Scan(nil), flakeline.ErrArgumentInvalid)
	equal(t, id, x)
}

func TestLayoutWorksInFlagsAndComparesByValue(t *testing.T) {
	var layout flakeline.Layout
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.TextVar(&layout, "layout", flakeline.Layout{}, "")
	equal(t, flags.Parse([]string{"-layout", twitter.String()}), nil)
	equal(t, layout, twitter)
	equal(t, layout == flakeline.MustParseLayout("classic"), false)
}

func TestPartsKeepTheLayoutsOrderAndComposeBack(t *testing.T) {
	discord := flakeline.MustParseLayout("discord")
	parts := must(discord.Decode(175928847299117063))
	equal(t, string(must(json.Marshal(parts))), `{"id":"175928847299117063","unix_ms":1462015105796,`+
		`"timestamp":"2016-04-30T11:18:25.796Z","sequence":7,"fields":{"worker":1,"process":0}}`)
	equal(t, must(discord.Compose(parts.Time(), parts.Sequence(), parts.Fields())), parts.ID())
	guess := must(flakeline.GuessLayouts(x, time.UnixMilli(ms)))[0]
	equal(t, guess, flakeline.Guess{Preset: "twitter", Parts: must(twitter.Decode(x))})
}

func TestDecodeAgreesWithTheCoreAtEachLayoutsEnds(t *testing.T) {
	odd := []string{"epoch=0,time:64", "epoch=9999-12-31T23:59:59.999Z,time:1", "epoch=1960-01-01T00:00:00Z,tick=86400s,time:32,a:32"}
	for _, text := range append(flakeline.Presets(), odd...) {
		layout := flakeline.MustParseLayout(text)
		last := must(layout.BoundsUnsignedMS(math.MinInt64, math.MaxInt64)).Last
		for _, id := range []flakeline.ID{0, last / 3, last, last + 1, math.MaxUint64} {
			parts, err := layout.Decode(id)
			columns, refused := layout.DecodeMany([]flakeline.ID{id})
			if refused != nil {
				is(t, err, flakeline.ErrIDOutsideLayout)
				continue
			}
			equal(t, err, nil)
			equal(t, parts.UnixMS(), columns.UnixMS[0])
			equal(t, parts.Sequence(), uint64(columns.Sequence[0]))
			equal(t, len(parts.Fields()), len(columns.Fields))
			for name, value := range parts.Fields() {
				equal(t, value, uint64(columns.Fields[name][0]))
			}
		}
	}
}

func TestALayoutHasATimeAndADuration(t *testing.T) {
	layout := flakeline.MustParseLayout("sonyflake-v1")
	equal(t, layout.Epoch(), time.Date(2014, 9, 1, 0, 0, 0, 0, time.UTC))
	equal(t, layout.Tick(), 10*time.Millisecond)
}

func TestAFieldNameIsNeverCutShort(t *testing.T) {
	layout := flakeline.MustParseLayout("epoch=0,time:41,abcdefghijklmnop:4")
	equal(t, must(layout.ComposeMS(0, 0, map[string]uint64{"abcdefghijklmnop": 3})), 3)
	is(t, failure(layout.ComposeMS(0, 0, map[string]uint64{"abcdefghijklmnopq": 3})), flakeline.ErrFieldUnknown)
	fields := map[string]uint64{"datacenter": 0, "worker\x00": 1}
	is(t, failure(twitter.ComposeMS(ms, 0, fields)), flakeline.ErrFieldUnknown)
}

func TestANegativeShardCountIsRefused(t *testing.T) {
	is(t, failure(flakeline.Shard(x, -1)), flakeline.ErrShardCountInvalid)
	is(t, failure(flakeline.ShardMany(nil, -1)), flakeline.ErrShardCountInvalid)
}

func TestSQLNeedsADialectAndHasRoomForALongName(t *testing.T) {
	is(t, failure(twitter.SQL("id", 0)), flakeline.ErrDialectUnknown)
	is(t, failure(twitter.SQL("\xff", flakeline.Spark)), flakeline.ErrTextNotUnicode)
	name := strings.Repeat("n", 255)
	short := must(twitter.SQL("n", flakeline.DuckDB))
	equal(t, must(twitter.SQL(name, flakeline.DuckDB)), strings.ReplaceAll(short, `"n"`, `"`+name+`"`))
}

func TestNullRowsAreZeroAndTheMaskIsNotChanged(t *testing.T) {
	ids, present := []flakeline.ID{x, x, math.MaxUint64}, []bool{true, false, true}
	out := must(twitter.DecodeMany(ids, flakeline.WithPresent(present), flakeline.NullBadRows()))
	equal(t, [3]uint32(out.Fields["worker"]), [3]uint32{7, 0, 0})
	equal(t, [3]bool(out.Present), [3]bool{true, false, false})
	equal(t, out.Errors[0].Row, 2)
	equal(t, present[2], true)
	equal(t, slices.Equal(must(twitter.DecodeMany(ids, flakeline.NullBadRows())).UnixMS, []int64{ms, ms, 0}), true)
	is(t, failure(twitter.DecodeMany(ids, flakeline.WithPresent(present[:2]))), flakeline.ErrArgumentInvalid)
	equal(t, len(must(twitter.DecodeMany(nil, flakeline.NullBadRows())).Fields), 2)
}
