// What the Node ORMs' queries by time have in common.
import process from "node:process";

export const table = process.argv[2];
export const start = new Date("2026-01-05T10:00Z");
export const end = new Date("2026-01-05T11:00Z");

// Runs the queries in turn, and prints their numbers of rows. renew() ends the connection.
export async function printCounts(renew, ...queries) {
  const counts = [];
  for (const query of queries) {
    await renew();
    counts.push((await query()).length);
  }
  process.stdout.write(`${counts.join(" ")}\n`);
  process.exit();
}
