package flakeline_test

import (
	"fmt"
	"os"
	"syscall"
	"testing"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

func TestAResultThatCannotFitIsAnError(t *testing.T) {
	const rows = 10_000_000
	numbers := openSegments(t)
	ids, times, texts := make([]flakeline.ID, rows), make([]int64, rows), make([]string, rows)

	var pages uint64
	var limit syscall.Rlimit
	must(fmt.Sscan(string(must(os.ReadFile("/proc/self/statm"))), &pages))
	equal(t, syscall.Getrlimit(syscall.RLIMIT_AS, &limit), nil)
	low := syscall.Rlimit{Cur: pages*uint64(os.Getpagesize()) + 70<<20, Max: limit.Max}
	equal(t, syscall.Setrlimit(syscall.RLIMIT_AS, &low), nil)
	defer syscall.Setrlimit(syscall.RLIMIT_AS, &limit)

	_, _, appended := flakeline.AppendTimestamps(nil, times)
	for _, err := range []error{
		failure(numbers.Take(t.Context(), rows)),
		failure(hourly.DecodeMany(ids)),
		failure(flakeline.ShardMany(ids, 2)),
		failure(flakeline.FormatTimestamps(times)),
		failure(flakeline.ParseTimestamps(texts)),
		appended,
	} {
		is(t, err, flakeline.ErrOutOfMemory)
	}
	equal(t, must(numbers.Next(t.Context())), 1)
}
