-- Lists what depends on orders.id, and on the columns that refer to it by a foreign key.
WITH RECURSIVE columns (rel, num) AS (
    SELECT attrelid, attnum FROM pg_attribute WHERE attrelid = 'orders'::regclass AND attname = 'id'
    UNION SELECT conrelid, conkey[array_position(confkey, num)]
    FROM pg_constraint JOIN columns ON confrelid = rel AND num = ANY (confkey))
SELECT DISTINCT pg_describe_object(classid, objid, objsubid)
FROM pg_depend JOIN columns ON (refclassid, refobjid, refobjsubid) = ('pg_class'::regclass, rel, num) ORDER BY 1;
