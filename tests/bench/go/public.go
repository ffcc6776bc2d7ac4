package main

import (
	"math/rand/v2"
	"strings"

	flakeline "github.com/flakeline/flakeline/packages/go"
	"github.com/sqids/sqids-go"
)

// publicRows are few, because sqids takes long over each.
const publicRows = 200

func publicIDs() {
	orders, peer := must(flakeline.NewPublicIDs("ord", strings.Repeat("k", 32))), must(sqids.New())
	random, ids := rand.New(rand.NewPCG(1, 1)), make([]uint64, publicRows)
	ours, theirs := make([]string, publicRows), make([]string, publicRows)
	for i := range ids {
		ids[i] = uint64(random.Int64())
	}
	each := func(name string, work func(i int)) contender {
		return contender{name, func() float64 {
			return perItem(publicRows, func() {
				for i := range publicRows {
					work(i)
				}
			})
		}}
	}
	race("encode a public ID",
		each("flakeline", func(i int) { ours[i] = orders.Encode(flakeline.ID(ids[i])) }),
		each("sqids", func(i int) { theirs[i] = must(peer.Encode(ids[i : i+1])) }),
	)
	same := func(got, want uint64) {
		if got != want {
			panic("a text decodes to another ID")
		}
	}
	race("decode a public ID",
		each("flakeline", func(i int) { same(uint64(must(orders.Decode(ours[i]))), ids[i]) }),
		each("sqids", func(i int) { same(peer.Decode(theirs[i])[0], ids[i]) }),
	)
}
