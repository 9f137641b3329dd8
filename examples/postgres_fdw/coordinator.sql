-- Run this on the coordinator, with the extension in the same schema as on the shards. Insert through
-- the coordinator, which knows where a key belongs. The shards' primary keys then make it unique overall.
CREATE EXTENSION ulid;
CREATE EXTENSION postgres_fdw;

CREATE SERVER shard0 FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host 'shard0', dbname 'shop', extensions 'ulid');
CREATE SERVER shard1 FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host 'shard1', dbname 'shop', extensions 'ulid');
CREATE SERVER shard2 FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host 'shard2', dbname 'shop', extensions 'ulid');
CREATE USER MAPPING FOR CURRENT_USER SERVER shard0;  -- add OPTIONS (user ..., password ...)
CREATE USER MAPPING FOR CURRENT_USER SERVER shard1;
CREATE USER MAPPING FOR CURRENT_USER SERVER shard2;

CREATE TABLE orders (id ulid NOT NULL DEFAULT gen_ulid(), total numeric) PARTITION BY HASH (id);
CREATE FOREIGN TABLE orders0 PARTITION OF orders FOR VALUES WITH (MODULUS 3, REMAINDER 0)
    SERVER shard0 OPTIONS (table_name 'orders');
CREATE FOREIGN TABLE orders1 PARTITION OF orders FOR VALUES WITH (MODULUS 3, REMAINDER 1)
    SERVER shard1 OPTIONS (table_name 'orders');
CREATE FOREIGN TABLE orders2 PARTITION OF orders FOR VALUES WITH (MODULUS 3, REMAINDER 2)
    SERVER shard2 OPTIONS (table_name 'orders');
