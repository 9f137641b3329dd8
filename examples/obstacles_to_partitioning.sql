-- Lists what must be changed, or made again, when the table orders becomes partitioned by id.
SELECT indexrelid::regclass::text AS object, 'add id to it, or drop it' AS remedy FROM pg_index
JOIN pg_attribute ON attrelid = indrelid AND attname = 'id'
WHERE indrelid = 'orders'::regclass AND (indisunique OR indisexclusion) AND attnum <> ALL (indkey[:indnkeyatts - 1])
UNION SELECT attname, 'use a plain sequence that the table does not own' FROM pg_attribute
WHERE CASE WHEN attrelid = 'orders'::regclass AND NOT attisdropped THEN pg_get_serial_sequence('orders', attname) END <> ''
UNION SELECT conname, 'make it again in the swap' FROM pg_constraint
WHERE contype = 'f' AND 'orders'::regclass IN (conrelid, confrelid)
UNION SELECT pg_describe_object(classid, objid, 0), 'make it again in the swap' FROM pg_depend
WHERE refobjid = 'orders'::regclass AND classid::regclass::text ~ 'rewrite|proc|policy|trigger|publication';
