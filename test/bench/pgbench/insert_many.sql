INSERT INTO keyed (payload) SELECT generate_series(1, 100);
