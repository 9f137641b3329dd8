-- view_settings('totals') returns the statements that give a new view of that name all that this one
-- has: its options, such as security_invoker, its owner, privileges, comment and triggers. They also
-- take away what the default privileges grant.
CREATE OR REPLACE FUNCTION view_settings(name regclass) RETURNS text LANGUAGE sql AS $$
    WITH view AS (SELECT * FROM pg_class WHERE oid = name),
    privileges (columns, list) AS (
        SELECT '', coalesce(relacl, acldefault('r', relowner)) FROM view
        UNION ALL SELECT format('(%I)', attname), attacl FROM pg_attribute WHERE attrelid = name),
    roles (oid, role) AS (SELECT oid, quote_ident(rolname) FROM pg_roles UNION ALL SELECT 0, 'PUBLIC'),
    statements (step, statement) AS (
        SELECT 1, format('ALTER VIEW %s SET (%s)', name, array_to_string(reloptions, ', ')) FROM view WHERE reloptions IS NOT NULL
        UNION ALL SELECT 2, format('COMMENT ON VIEW %s IS %L', name, obj_description(name, 'pg_class'))
        UNION ALL SELECT 3, pg_get_triggerdef(oid) FROM pg_trigger WHERE tgrelid = name
        UNION ALL SELECT 4, format('ALTER VIEW %s OWNER TO %s', name, relowner::regrole) FROM view
        UNION SELECT 5, format('REVOKE ALL ON %s FROM %s', name, role)
        FROM pg_default_acl, aclexplode(defaclacl) JOIN roles ON roles.oid = grantee
        UNION ALL SELECT 6, format('GRANT %s %s ON %s TO %s%s', privilege_type, columns, name, role,
                                   CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)
        FROM privileges, aclexplode(list) JOIN roles ON roles.oid = grantee)
    SELECT string_agg(statement, E';\n' ORDER BY step) FROM statements
$$;
