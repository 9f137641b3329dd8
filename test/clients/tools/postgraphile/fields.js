// Prints the fields of a type in the GraphQL schema that PostGraphile makes.
import process from "node:process";
import { makeSchema } from "postgraphile";
import { makePgService } from "postgraphile/adaptors/pg";
import { PostGraphileAmberPreset } from "postgraphile/presets/amber";

const pgServices = [makePgService({ connectionString: process.env.DATABASE_URL, schemas: ["public"] })];
const { schema } = await makeSchema({ extends: [PostGraphileAmberPreset], pgServices });
const name = process.argv[2];
process.stdout.write(`${name.toLowerCase()}s: ${Object.keys(schema.getType(name).getFields()).join(" ")}\n`);
process.exit();
