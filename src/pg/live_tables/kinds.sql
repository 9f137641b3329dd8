-- Parameters: $1 is the table that has the name now, and $2 the number of its key. $3 is the partition
-- that is to take the name over. It is null if a new parent will, which is then made with LIKE.
--
-- Each kind of thing that belongs to a table, or depends on it, has a file. Its queries are compiled into the
-- library, and all of them are asked before anything changes. A line in brackets says what the next one gives:
--
--   [Obstacles]    what stands in the way and its remedy, as whole sentences
--   [Relations]    the OIDs of other relations, which must be locked
--   [Schemas]      the schemas that must be on the search path for a definition to read back
--   [Steps]        a stage and a statement. In 'release', the name still means the old table. In 'prepare' it
--                  means the new one, and in 'finish' that has its rows, indexes and foreign keys too.
--   [Meanings]     a definition and what it calls. This is asked of the new table too, and must stay the same.
--   [Leftovers]    what still depends on the old table. This is asked only afterwards.
--
-- Within a stage, the steps run in this order. The owner comes first, and views need the primary key.
@include live_tables/kinds/table.sql
@include live_tables/kinds/columns.sql
@include live_tables/kinds/partitions.sql
@include live_tables/kinds/key.sql
@include live_tables/kinds/indexes.sql
@include live_tables/kinds/checks.sql
@include live_tables/kinds/foreign_keys.sql
@include live_tables/kinds/sequences.sql
@include live_tables/kinds/triggers.sql
@include live_tables/kinds/policies.sql
@include live_tables/kinds/statistics.sql
@include live_tables/kinds/publications.sql
@include live_tables/kinds/dependents.sql
@include live_tables/kinds/meanings.sql
