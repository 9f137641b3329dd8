-- Rows expire a month at a time.
SET TimeZone = 'UTC';
SELECT format('%s expired, %s kept', count(*) FILTER (WHERE created_at < since),
              count(*) FILTER (WHERE created_at >= since + '1 hour' AND created_at < since + '1 day'))
FROM :orders, date_trunc('month', now() - interval '2 years') AS since;
