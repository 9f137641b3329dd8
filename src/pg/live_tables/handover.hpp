// One table hands its name to another, with all that belongs to it or depends on it: a plain table
// to its new parent, or a parent to one of its partitions. kinds.sql describes the arguments.
#pragma once

#include "pg/locks/lock_retrier.hpp"
#include "pg/statements/catalog_query.hpp"
#include "pg/statements/statements.hpp"

namespace ulid {

// Refuses a caller or a transaction that cannot do it, before any lock is taken.
void check_caller(Oid table);

// A list of sentences, each with its remedy. The second raises one error for all of them, if any.
List* obstacles_to(QueryArguments tables);
void refuse(const char* verb, Oid table, const List* obstacles);

void request_handover_locks(LockTry& locks, Oid table);

// The steps name the table, so the heir must have that name from release() on. Each happens once,
// within one try of the lock retrier, and so all of them or none.
class Handover {
  public:
    explicit Handover(QueryArguments tables);

    // Takes from the old table what only one can have, and renames it with this label.
    void release(const char* label);
    void prepare(Oid heir) const;
    // The heir must have the rows and the indexes by now.
    void finish(Oid heir) const;

    // Raises an error if a definition has changed its meaning, or was left with the old table. Also
    // if a trigger has written to one of the tables, since no statement of ours checks their rows.
    void check(Oid heir) const;

    const FormData_pg_class was;

  private:
    const Oid old_;
    const List* steps_;
    const List* meanings_;
    const List* relations_;
    std::int64_t writes_ = 0;
    List* foreign_keys_ = NIL;
};

void move_identities(Oid old, Oid heir);

// For each column of the table, its number in the other, which has the same names.
inline AttrMap* columns_in(Oid other, Oid table) {
    AttrMap* map = make_attrmap(class_of(table).relnatts);
    for (int i = 0; i < map->maplen; ++i)
        map->attnums[i] = column_in(other, table, static_cast<AttrNumber>(i + 1));
    return map;
}

}  // namespace ulid
