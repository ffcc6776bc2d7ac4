// Runs one of the manual's recipes, with the store and database that FLAKELINE_STORE names.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	flakeline "github.com/flakeline/flakeline/packages/go"
)

var ids *flakeline.IDGenerator

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func printJSON(value any) { check(json.NewEncoder(os.Stdout).Encode(value)) }

func main() {
	ctx := context.Background()
	ids = must(flakeline.OpenIDGenerator(ctx, flakeline.MustParseLayout("twitter"), flakeline.WithSlot(7)))
	defer ids.Close()
	recipes := map[string]func(context.Context){"pgx": withPgx, "gorm": withGORM, "metrics": withMetrics}
	recipes[os.Args[1]](ctx)
}
