// database/sql over pgx and over lib/pq, on the row that the example has inserted.
package main

import (
	"database/sql"
	"fmt"
	"os"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "github.com/lib/pq"
	"github.com/oklog/ulid"
)

func main() {
	for _, driver := range []string{"pgx", "postgres"} {
		db, err := sql.Open(driver, os.Getenv("DATABASE_URL")+"?sslmode=disable")
		if err != nil {
			panic(err)
		}
		var text string
		var id ulid.ULID
		if err := db.QueryRow("SELECT id, id::bytea FROM events").Scan(&text, &id); err != nil || text != id.String() {
			panic(fmt.Sprint(driver, text, err))
		}
		var total int
		if err := db.QueryRow("SELECT total FROM events WHERE id = $1 AND id = $2::bytea::ulid", text, id).Scan(&total); err != nil {
			panic(fmt.Sprint(driver, err))
		}
	}
}
