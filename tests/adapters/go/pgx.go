package main

import (
	"context"
	"log"
	"os"

	flakeline "github.com/flakeline/flakeline/packages/go"
	"github.com/jackc/pgx/v5"
)

func place(ctx context.Context, db *pgx.Conn, item string) (flakeline.ID, error) {
	id, err := ids.Next(ctx)
	if err == nil {
		_, err = db.Exec(ctx, "INSERT INTO orders (id, item) VALUES ($1, $2)", id, item)
	}
	return id, err
}

// withPgx saves one order by INSERT and one by COPY, and prints them as it reads them back.
func withPgx(ctx context.Context) {
	db := must(pgx.Connect(ctx, os.Getenv("FLAKELINE_STORE")))
	defer db.Close(ctx)
	must(db.Exec(ctx, "CREATE TABLE orders (id bigint PRIMARY KEY, item text)"))

	tea, milk := must(place(ctx, db, "tea")), must(ids.Next(ctx))
	copied := pgx.CopyFromRows([][]any{{milk, "milk"}})
	must(db.CopyFrom(ctx, pgx.Identifier{"orders"}, []string{"id", "item"}, copied))
	if _, err := db.Exec(ctx, "INSERT INTO orders VALUES ($1)", flakeline.ID(1<<63)); err == nil {
		log.Panic("an ID that does not fit a BIGINT was saved")
	}

	rows := must(db.Query(ctx, "SELECT * FROM orders WHERE id = ANY($1) ORDER BY id", []flakeline.ID{tea, milk}))
	printJSON(must(pgx.CollectRows(rows, pgx.RowToStructByName[Order])))
}
