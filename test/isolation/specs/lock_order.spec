# The partition routines wait for the parent first, while they hold nothing. They look at the rows
# only once they have all their locks.

setup
{
    CREATE EXTENSION ulid;
    CREATE TABLE users (id int PRIMARY KEY, n int);
    INSERT INTO users VALUES (1, 0);
    CREATE TABLE events (id ulid PRIMARY KEY, u int REFERENCES users) PARTITION BY RANGE (id);
    CREATE TABLE strays PARTITION OF events DEFAULT;
    CREATE TABLE current PARTITION OF events FOR VALUES FROM (ulid_floor('2200-01-01 00:00+00')) TO (ulid_floor('2201-01-01 00:00+00'));
}

teardown { DROP TABLE events, users; DROP EXTENSION ulid; }

session vacuum
step hold_parent { BEGIN; LOCK ONLY events IN SHARE UPDATE EXCLUSIVE MODE; }
step let_go { COMMIT; }

session app
step update_users { UPDATE users SET n = n + 1; }
step insert_stray { INSERT INTO events VALUES (ulid_floor('2150-06-01 00:00+00'), 1); }
step insert_current { INSERT INTO events VALUES (ulid_floor('2200-06-01 00:00+00'), 1); }
step count { SELECT tableoid::regclass, count(*) FROM events GROUP BY 1; }

session job
setup { SET TimeZone = UTC; SET DateStyle = ISO; }
step create { SELECT id_create_partitions('events', '1 year', '2150-01-01', '2150-01-01'); }
step drop { SELECT id_drop_partitions('events', 'infinity'); }

# While the job waits, it holds up nobody.
permutation hold_parent create update_users insert_current count let_go

# It sees a row that has arrived meanwhile.
permutation hold_parent create insert_stray let_go count
permutation hold_parent drop insert_current let_go count
