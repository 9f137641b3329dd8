# Who is held up while a partition is made or dropped. An event trigger stops the job in the middle.

setup
{
    CREATE EXTENSION ulid;
    CREATE TABLE users (id int PRIMARY KEY, n int);
    INSERT INTO users VALUES (1, 0);
    CREATE TABLE events (id ulid PRIMARY KEY, u int REFERENCES users) PARTITION BY RANGE (id);
    CREATE TABLE old PARTITION OF events FOR VALUES FROM (MINVALUE) TO (ulid_floor('2020-01-01 00:00+00'));
    CREATE TABLE current PARTITION OF events FOR VALUES FROM (ulid_floor('2020-01-01 00:00+00')) TO (ulid_floor('2150-01-01 00:00+00'));
    CREATE FUNCTION pause() RETURNS event_trigger LANGUAGE plpgsql SET lock_timeout = 0
        AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); END';
    CREATE EVENT TRIGGER pause ON ddl_command_start WHEN TAG IN ('CREATE TABLE', 'DROP TABLE') EXECUTE FUNCTION pause();
}

teardown { DROP FUNCTION pause CASCADE; DROP TABLE events, users; DROP EXTENSION ulid; }

session gate
step add_default { CREATE TABLE strays PARTITION OF events DEFAULT; }
step close { BEGIN; DO 'BEGIN PERFORM pg_advisory_xact_lock(1); END'; }
step open { COMMIT; }

session job
setup { SET TimeZone = UTC; }
step create { SELECT id_create_partitions('events', '1 year', '2150-01-01', '2150-01-01'); }
step drop { SELECT id_drop_partitions('events', now()); }

session app
step update_users { UPDATE users SET n = n + 1; }
step insert_current { INSERT INTO events VALUES (gen_ulid(), 1) RETURNING tableoid::regclass; }
step insert_later { INSERT INTO events VALUES (ulid_floor('2150-06-01 00:00+00'), 1) RETURNING tableoid::regclass; }
step count { SELECT count(*) FROM events; }

# A future partition holds up only the writers of the referenced table.
permutation close create insert_current count update_users(create) open

# Beside a default partition, a writer waits, and its row goes into the new partition.
permutation add_default close create insert_later(create) open

# A drop holds up the table's readers, but not the referenced table's writers.
permutation close drop update_users count(drop) open
