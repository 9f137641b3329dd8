SELECT format('%s partitions with rows, %s first, %s ahead', used, count(*) FILTER (WHERE partition::text LIKE '%first'), count(*) FILTER (WHERE until > now()))
FROM (SELECT :'orders', count(DISTINCT tableoid) FROM :orders UNION ALL SELECT :'lines', count(DISTINCT tableoid) FROM :lines) AS t (name, used),
     id_partitions(name::regclass) GROUP BY name, used;
