// The part of the schema that `drizzle-kit push` gets. For a table that is left out, that is its sequences.
const { getTableConfig, pgSequence } = require("drizzle-orm/pg-core");
const { notPushed } = require("./drizzle.config.js");

for (const [key, table] of Object.entries(require("./schema.js"))) {
  const { name, columns } = getTableConfig(table);
  if (!notPushed.includes(name)) {
    exports[key] = table;
    continue;
  }
  for (const column of columns.filter((c) => c.getSQLType().endsWith("serial") || c.generatedIdentity)) {
    const sequence = `${name}_${column.name}_seq`;
    exports[sequence] = pgSequence(sequence, column.getSQLType().startsWith("big") ? {} : { maxValue: 2 ** 31 - 1 });
  }
}
