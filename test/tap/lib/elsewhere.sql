-- Lets one psql script drive a second connection, which has the same search path.
CREATE EXTENSION dblink;

CREATE PROCEDURE elsewhere(statements text) LANGUAGE plpgsql AS $$
BEGIN
    IF dblink_get_connections() IS NULL THEN
        PERFORM dblink_connect('other', format('host=%s port=%s dbname=%s user=%s', current_setting('unix_socket_directories'),
                                               current_setting('port'), current_database(), session_user));
        PERFORM dblink_exec('other', 'SET search_path = ' || current_setting('search_path'));
    END IF;
    PERFORM dblink_exec('other', statements);
END $$;

CREATE PROCEDURE wait_until_awaited(waiter int) LANGUAGE plpgsql AS $$
BEGIN
    WHILE pg_backend_pid() <> ALL (pg_blocking_pids(waiter)) AND NOT pg_try_advisory_xact_lock(waiter) LOOP
        PERFORM pg_sleep(0.001);
    END LOOP;
END $$;

-- The other connection commits as soon as this transaction waits for it, or has ended.
CREATE PROCEDURE commit_elsewhere_when_awaited() LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(pg_backend_pid());
    PERFORM dblink_send_query('other', format('CALL wait_until_awaited(%s); COMMIT', pg_backend_pid()));
END $$;

CREATE PROCEDURE finish_elsewhere() LANGUAGE plpgsql AS $$
BEGIN
    WHILE EXISTS (SELECT FROM dblink_get_result('other') AS result (status text)) LOOP END LOOP;
END $$;
