package main

import (
	"maps"
	"math/rand/v2"
	"slices"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

const twitterEpoch = 1288834974657

type parts struct {
	unixMS                       int64
	datacenter, worker, sequence uint32
}

// shifted is what people write by hand for twitter's layout. It checks nothing.
func shifted(id flakeline.ID) parts {
	return parts{int64(id>>22) + twitterEpoch, uint32(id >> 17 & 31), uint32(id >> 12 & 31), uint32(id & 4095)}
}

func decode() {
	twitter, random := flakeline.MustParseLayout("twitter"), rand.New(rand.NewPCG(1, 1))
	ids, want := make([]flakeline.ID, rows), make([]parts, rows)
	for i := range ids {
		ids[i] = flakeline.ID(random.Int64())
		want[i] = shifted(ids[i])
	}
	decodeTime(twitter, ids, want)
	decodeOne(twitter, ids, want)
	decodeSlice(twitter, ids)
}

func decodeTime(twitter flakeline.Layout, ids []flakeline.ID, all []parts) {
	want, out := make([]int64, rows), make([]int64, rows)
	for i := range want {
		want[i] = all[i].unixMS
	}
	race("decode one and read its time",
		checked("flakeline", want, func() []int64 {
			for i, id := range ids {
				out[i] = must(twitter.Decode(id)).UnixMS()
			}
			return out
		}),
		checked("a bare shift", want, func() []int64 {
			for i, id := range ids {
				out[i] = int64(id>>22) + twitterEpoch
			}
			return out
		}),
	)
}

func decodeOne(twitter flakeline.Layout, ids []flakeline.ID, want []parts) {
	out := make([]parts, rows)
	race("decode one",
		checked("flakeline", want, func() []parts {
			for i, id := range ids {
				decoded := must(twitter.Decode(id))
				datacenter, _ := decoded.Field("datacenter")
				worker, _ := decoded.Field("worker")
				out[i] = parts{decoded.UnixMS(), uint32(datacenter), uint32(worker), uint32(decoded.Sequence())}
			}
			return out
		}),
		checked("shifts and masks", want, func() []parts {
			for i, id := range ids {
				out[i] = shifted(id)
			}
			return out
		}),
	)
}

func decodeSlice(twitter flakeline.Layout, ids []flakeline.ID) {
	ours := func() flakeline.Columns { return must(twitter.DecodeMany(ids)) }
	peer := func() flakeline.Columns {
		unixMS, sequence := make([]int64, len(ids)), make([]uint32, len(ids))
		datacenter, worker := make([]uint32, len(ids)), make([]uint32, len(ids))
		for i, id := range ids {
			p := shifted(id)
			unixMS[i], sequence[i], datacenter[i], worker[i] = p.unixMS, p.sequence, p.datacenter, p.worker
		}
		fields := map[string][]uint32{"datacenter": datacenter, "worker": worker}
		return flakeline.Columns{UnixMS: unixMS, Sequence: sequence, Fields: fields}
	}
	a, b := ours(), peer()
	if !slices.Equal(a.Sequence, b.Sequence) || !maps.EqualFunc(a.Fields, b.Fields, slices.Equal) {
		panic("the shifts give other answers")
	}
	race("decode a slice",
		checked("flakeline", b.UnixMS, func() []int64 { return ours().UnixMS }),
		checked("shifts and masks", b.UnixMS, func() []int64 { return peer().UnixMS }),
	)
}
