# Turns the queries of kinds.sql into the items of a C++ array.
/^-- \[[A-Za-z]+\]$/ { printf "{Question::k%s, R\"sql(\n", substr($2, 2, length($2) - 2) }
/^ *(--|$)/ { next }
{ print }
/;$/ { print ")sql\"}," }
