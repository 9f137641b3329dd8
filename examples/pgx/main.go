// pgx 5, with the tables of ../drivers.sql. Each query prints the total of the row that it finds.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/oklog/ulid"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, os.Getenv("DATABASE_URL"))
	check(err)
	show := func(query string, argument any) {
		var total int
		check(conn.QueryRow(ctx, query, argument).Scan(&total))
		fmt.Println(total)
	}

	// A plain uuid key needs nothing special.
	var order string
	check(conn.QueryRow(ctx, "INSERT INTO orders (total) VALUES (1) RETURNING id").Scan(&order))
	show("SELECT total FROM orders WHERE id = $1", order)
	show("SELECT total FROM orders WHERE uuidv7_time(id) >= $1", time.Now().Add(-time.Hour))

	// A ulid is a string, or a value of oklog/ulid.
	var event ulid.ULID
	check(conn.QueryRow(ctx, "INSERT INTO events (total) VALUES (2) RETURNING id").Scan(&event))
	show("SELECT total FROM events WHERE id = $1", event.String())
	show("SELECT total FROM events WHERE id = $1", event)

	// A slice of such values cannot be bound. Bind their strings.
	show("SELECT total FROM events WHERE id = ANY ($1::text[])", []string{event.String()})
}
