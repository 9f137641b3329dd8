# Expands a script's sources: awk -v directory=src/pg -f expand.awk SCRIPT
#
# A line "@include FILE name=value ..." stands for FILE, with each @name@ replaced by its value.
# Values are words, and also apply in the files that FILE includes. Those include no others.
# A line that uses a name whose value is empty is left out, which makes a clause optional.
#
# A line "@section FILE NAME" stands for that section of the portable edition, without OR REPLACE.

function substitute(line, bindings,    pairs, count, i, name, value, at) {
    count = split(bindings, pairs, " ")
    for (i = count; i > 0; i--) {
        at = index(pairs[i], "=")
        name = "@" substr(pairs[i], 1, at - 1) "@"
        value = substr(pairs[i], at + 1)
        if (value == "" && index(line, name) > 0)
            return LEFT_OUT
        while ((at = index(line, name)) > 0)
            line = substr(line, 1, at - 1) value substr(line, at + length(name))
    }
    return line
}

function fail(message) {
    print "expand.awk: " message > "/dev/stderr"
    exit 1
}

function copy_section(file, name,    line, is_inside, count) {
    while ((getline line < file) > 0) {
        if (line == "-- End of section.")
            is_inside = 0
        sub(/^CREATE OR REPLACE /, "CREATE ", line)
        if (is_inside && ++count)
            print line
        if (index(line, "-- Section " name ".") == 1)
            is_inside = 1
    }
    if (count == 0)
        fail(file " has no section " name)
    close(file)
}

function expand(file, bindings, depth,    line, words, status) {
    while ((status = (getline line < file)) > 0) {
        line = substitute(line, bindings)
        if (line == LEFT_OUT)
            continue
        if (line ~ /@[a-z_]+@/)
            fail(file ": a name has no value: " line)
        if (split(line, words, " ") == 3 && words[1] == "@section") {
            copy_section(directory "/" words[2], words[3])
            continue
        }
        if (split(line, words, " ") < 2 || words[1] != "@include") {
            print line
            continue
        }
        sub(/^ *@include +[^ ]+/, "", line)
        if (depth == 2 || line !~ /^( +[a-z_]+=[a-z0-9_]*)*$/)
            fail(file ": too deep, or a value is no word: " words[2] line)
        expand(directory "/" words[2], bindings " " line, depth + 1)
    }
    if (status < 0)
        fail("cannot read " file)
    close(file)
}

BEGIN {
    LEFT_OUT = "\n"
    expand(ARGV[1], "", 0)
}
