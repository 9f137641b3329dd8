SELECT count(:generator) FROM (SELECT generate_series(1, :rows)) AS series;
