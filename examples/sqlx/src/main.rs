//! sqlx, with the tables of ../drivers.sql. Each lookup prints the total of its row.
use sqlx::{query_scalar, types::Uuid, Connection, PgConnection};
use std::{env, error::Error};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let db = &mut PgConnection::connect(&env::var("DATABASE_URL")?).await?;

    // A plain uuid key needs nothing special.
    let insert = query_scalar("INSERT INTO orders (total) VALUES (1) RETURNING id");
    let order: Uuid = insert.fetch_one(&mut *db).await?;
    let lookup = query_scalar("SELECT total FROM orders WHERE id = $1").bind(order);
    let total: i32 = lookup.fetch_one(&mut *db).await?;
    println!("{total}");

    // A string can be bound to a ulid as it is. To read one, select it as text.
    let insert = query_scalar("INSERT INTO events (total) VALUES (2) RETURNING id::text");
    let event: String = insert.fetch_one(&mut *db).await?;
    let lookup = query_scalar("SELECT total FROM events WHERE id = $1").bind(event);
    let total: i32 = lookup.fetch_one(&mut *db).await?;
    println!("{total}");
    Ok(())
}
