INSERT INTO keyed (payload) VALUES (1);
