-- A BEFORE trigger cannot move a row to another partition, so it cannot make the key either.

-- [Obstacles]
SELECT format(obstacle, attname, $1) FROM pg_attribute JOIN pg_type t ON t.oid = atttypid, LATERAL (VALUES
    (NOT attnotnull, 'The key may be null. Run ALTER TABLE %2$s ALTER %1$I SET NOT NULL.'),
    (attgenerated <> '', 'The key is a generated column. Run ALTER TABLE %2$s ALTER %1$I DROP EXPRESSION.'),
    (NOT atthasdef AND typdefaultbin IS NULL AND EXISTS (SELECT FROM pg_trigger WHERE tgrelid = $1 AND tgtype & 7 = 7),
     'The key has no default, and a BEFORE INSERT trigger cannot set a partition key. Give column %I a default.')
) AS tests (applies, obstacle)
WHERE (attrelid, attnum) = ($1, $2) AND applies
UNION ALL
SELECT format('Trigger %I assigns the key, and a BEFORE INSERT trigger cannot move a row to another partition. Leave the key to its default.', tgname)
FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid JOIN pg_attribute ON (attrelid, attnum) = (tgrelid, $2),
     format('\mnew\s*\.\s*"?%s"?(?![\w$])', regexp_replace(attname, '\W', '\\\&', 'g')) AS field
WHERE tgrelid = $1 AND tgtype & 7 = 7 AND regexp_replace(prosrc, '--[^\n]*|/\*([^*]|\*(?!/))*\*/', '', 'g')
      ~* format('%1$s\s*:=|(;|\m(begin|then|else|loop))\s*%1$s\s*=|\minto\s+(strict\s+)?([\w."]+\s*,\s*)*%1$s', field);
