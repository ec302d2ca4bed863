// The tables of the studio's database, as the steps that build them.
#ifndef WILCO_STUDIO_STORE_SCHEMA_H
#define WILCO_STUDIO_STORE_SCHEMA_H

#include "base/arena.h"

struct sqlite3;

// Step N takes a database from version N to N + 1. A released step never changes; add another.
extern const char *const schema_migrations[];
extern const size_t schema_migration_count;

// Runs the steps that the database lacks, all or none. Returns NULL, or why it cannot be used.
const char *schema_migrate(struct sqlite3 *handle, const char *const *steps, size_t count,
                           Arena *arena);

#endif
