//! tokio-postgres, with the tables of ../drivers.sql. Each lookup prints the total of its row.
use std::{env, error::Error};
use tokio_postgres::NoTls;
use uuid::Uuid;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let (client, connection) = tokio_postgres::connect(&env::var("DATABASE_URL")?, NoTls).await?;
    tokio::spawn(connection);

    // A plain uuid key needs nothing special.
    let insert = "INSERT INTO orders (total) VALUES (1) RETURNING id";
    let order: Uuid = client.query_one(insert, &[]).await?.get(0);
    let lookup = "SELECT total FROM orders WHERE id = $1";
    let total: i32 = client.query_one(lookup, &[&order]).await?.get(0);
    println!("{total}");

    // The driver checks types strictly, so a ulid travels as text. The lookup still uses the key.
    let insert = "INSERT INTO events (total) VALUES (2) RETURNING id::text";
    let event: String = client.query_one(insert, &[]).await?.get(0);
    let lookup = "SELECT total FROM events WHERE id = $1::text::ulid";
    let total: i32 = client.query_one(lookup, &[&event]).await?.get(0);
    println!("{total}");
    Ok(())
}
