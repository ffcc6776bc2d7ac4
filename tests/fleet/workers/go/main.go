// The fleet test's Go worker. It appends IDs to a file until its input ends. Each line of input is
// its clock's new offset from the real time, in milliseconds.
package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"log"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	flakeline "github.com/flakeline/flakeline/packages/go"
	"github.com/flakeline/flakeline/tests/golden/runners/go/options"
)

type config struct {
	Layout  flakeline.Layout
	Options json.RawMessage
	Out     string
	Batch   int
	PauseMS float64 `json:"pause_ms"`
}

type report struct {
	Stats  *flakeline.Stats       `json:"stats"`
	Errors map[flakeline.Code]int `json:"errors"`
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// skewedClock follows the real time at an offset.
type skewedClock struct {
	manual flakeline.ManualClock
	// mutex keeps a stale reading from being set after a newer one, which would be a rollback.
	mutex    sync.Mutex
	offsetMS int64
}

func (c *skewedClock) update() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.manual.SetMS(time.Now().UnixMilli() + c.offsetMS)
}

func (c *skewedClock) followInput() {
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		offset, err := strconv.ParseInt(strings.TrimSpace(lines.Text()), 10, 64)
		check(err)
		c.mutex.Lock()
		c.offsetMS = offset
		c.mutex.Unlock()
	}
	check(lines.Err())
}

// count notes a generation error and backs off. The end of input is none, and any other is fatal.
func (r *report) count(err error) {
	var failure *flakeline.Error
	if errors.As(err, &failure) {
		r.Errors[failure.Code]++
		time.Sleep(10 * time.Millisecond)
	} else if !errors.Is(err, context.Canceled) {
		check(err)
	}
}

// singles returns what it got before any error.
func singles(ctx context.Context, ids *flakeline.IDGenerator) (got []flakeline.ID, err error) {
	for range 16 {
		id, err := ids.Next(ctx)
		if err != nil {
			return got, err
		}
		got = append(got, id)
	}
	return got, nil
}

func (r *report) work(ctx context.Context, c config, clock *skewedClock, ids *flakeline.IDGenerator) {
	out, err := os.OpenFile(c.Out, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	check(err)
	for round := 0; ctx.Err() == nil; round++ {
		clock.update()
		var got []flakeline.ID
		if round%2 == 0 {
			got, err = ids.Take(ctx, c.Batch)
		} else {
			got, err = singles(ctx, ids)
		}
		bytes := make([]byte, 0, 8*len(got))
		for _, id := range got {
			bytes = binary.LittleEndian.AppendUint64(bytes, uint64(id))
		}
		_, unwritten := out.Write(bytes)
		check(unwritten)
		r.count(err)
		time.Sleep(time.Duration(c.PauseMS * float64(time.Millisecond)))
	}
	check(out.Close())
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: fleet-worker JSON")
	}
	var c config
	check(json.Unmarshal([]byte(os.Args[1]), &c))

	ctx, stop := context.WithCancel(context.Background())
	clock := new(skewedClock)
	clock.update()
	go func() { clock.followInput(); stop() }()
	go func() {
		for range time.Tick(time.Millisecond) {
			clock.update()
		}
	}()

	r := report{Errors: map[flakeline.Code]int{}}
	chosen := append(options.Read[flakeline.IDOption](c.Options), flakeline.WithClock(&clock.manual))
	for ctx.Err() == nil {
		ids, err := flakeline.OpenIDGenerator(ctx, c.Layout, chosen...)
		if err != nil {
			r.count(err)
			continue
		}
		r.work(ctx, c, clock, ids)
		check(ids.Close())
		stats := ids.Stats()
		r.Stats = &stats
	}
	check(json.NewEncoder(os.Stdout).Encode(r))
}
