-- What some schemes' generators need.
CREATE SEQUENCE counter;

CREATE TABLE tickets (last_number bigint NOT NULL);
INSERT INTO tickets VALUES (0);
CREATE FUNCTION next_ticket() RETURNS bigint LANGUAGE sql
    AS 'UPDATE tickets SET last_number = last_number + 1 RETURNING last_number';

CREATE TYPE tenant_key AS (tenant integer, id ulid);
CREATE TYPE user_key AS (account integer, tenant integer, id ulid);
