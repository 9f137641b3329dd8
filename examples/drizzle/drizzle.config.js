import process from "node:process";

// `drizzle-kit push` cannot see a partitioned table. List each here, with the tables that refer to it. It then
// leaves those alone, while `generate` and `migrate` still manage them.
export const notPushed = [];

export default {
  dialect: "postgresql",
  schema: process.argv.includes("push") ? "pushed.cjs" : "schema.js",
  dbCredentials: { url: process.env.DATABASE_URL },
  // Without the patterns, `push` would drop the partitions.
  tablesFilter: [...notPushed, "*_first", "*_default", "*_p2[0-9][0-9][0-9][0-9][0-9][0-9][0-9]*"].map((name) => `!${name}`),
};
