-- The writers' orders, if they are whole.
SELECT o.id FROM :orders AS o LEFT JOIN :lines AS l ON order_id = o.id WHERE total > 0 GROUP BY o.id HAVING count(l.id) = 2;
