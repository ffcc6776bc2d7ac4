// The golden runner for Go. tests/golden/README.md has the protocol.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"log"
	"maps"
	"os"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

type object = map[string]any

// args has the arguments of every operation.
type args struct {
	Layout, Encoding, Text, JSON, Node, Kind, A, B, Errors, Column, Dialect string

	ID               idArg
	IDs              []*idArg
	UnixMS           int64 `json:"unix_ms"`
	Now, End         int64
	Start            json.RawMessage // Unix ms for bounds, and a stamp or null for clocks.
	Sequence         uint64
	Count            int
	Fields, Entries  map[string]uint64
	Strict, Unsigned bool
	Values           []*int64
	Texts            []*string
	MaxOffsetMS      *uint64 `json:"max_offset_ms"`
	MaxLeadMS        *uint64 `json:"max_lead_ms"`
	MaxJump          *uint64 `json:"max_jump"`
	Steps            []step
	Clocks           []string

	Headers headerList
	Parents []headerList
	Options chainOptions

	Edges                    map[string][]string
	Checks                   [][2]*string
	Current, Incoming, First *integer
	Key                      keyArg
	Parts                    []keyArg
	Partitioner              string

	Prefix string
	Keys   []string
}

type operations = map[string]func(args) any

// refused carries a failed call out of an operation.
type refused struct{ error }

func must[T any](value T, err error) T {
	if err != nil {
		panic(refused{err})
	}
	return value
}

func decoded[T any](data []byte) (value T) {
	if err := json.Unmarshal(data, &value); err != nil {
		log.Fatalf("cannot read %s: %v", data, err)
	}
	return value
}

func orNull[T int | int64](value T) any {
	if value < 0 {
		return nil
	}
	return value
}

func outcome(run func() any) (out object) {
	defer func() {
		cause := recover()
		var e *flakeline.Error
		if failure, ok := cause.(refused); ok && errors.As(failure.error, &e) {
			out = object{"error": object{
				"code":        e.Code,
				"position":    orNull(e.Position),
				"row":         orNull(e.Row),
				"distance_ms": orNull(e.DistanceMS),
				"message":     failure.Error(),
			}}
		} else if cause != nil {
			panic(cause)
		}
	}()
	return object{"result": run()}
}

func main() {
	known := operations{}
	for _, topic := range []operations{
		idOperations, timeOperations, clockOperations, generateOperations, chainOperations, orderOperations,
		claimOperations,
	} {
		maps.Copy(known, topic)
	}
	output := bufio.NewWriter(os.Stdout)
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(output)
	for line := 1; ; line++ {
		var request struct {
			Op   string
			Args args
		}
		if err := in.Decode(&request); err == io.EOF {
			break
		} else if err != nil {
			log.Fatalf("line %d: %v", line, err)
		}
		operation, found := known[request.Op]
		if !found {
			log.Fatalf("line %d: unknown operation %q", line, request.Op)
		}
		if err := out.Encode(outcome(func() any { return operation(request.Args) })); err != nil {
			log.Fatalf("line %d: %v", line, err)
		}
	}
	if err := output.Flush(); err != nil {
		log.Fatal(err)
	}
}
