// Derives an id from what a node is, what contains it and what it says. Nothing here may change.
#include "story/derive.h"

#include "base/unicode.h"
#include "script/print.h"
#include "story/ledger.h"

#include <string.h>

enum {
    ID_LENGTH = 8,
    DIGIT_COUNT = 10,
    MOST_RENAMED = 8,    // names on one line whose old spellings are tried
    MOST_SPELLINGS = 64, // of one line
};

// Crockford's base 32: no letters that look like digits, and too few vowels to spell much.
static const char alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";

// Which of its names each renamed symbol on a line goes by: 0 is today's.
typedef struct Spelling {
    const Symbol *renamed[MOST_RENAMED];
    size_t choice[MOST_RENAMED];
    size_t count;
} Spelling;

const Symbol *derive_container(const Node *node) {
    if (node->kind == NODE_RULE) {
        return node->symbol;
    }
    for (node = node->parent; node; node = node->parent) {
        if (node->kind <= NODE_GOAL || node->kind == NODE_NODE || node->kind == NODE_STORY ||
            node->kind == NODE_REACTION) {
            return node->symbol;
        }
    }
    return NULL;
}

bool derive_is_foreign(const Node *node) {
    const Node *file = node_enclosing(node, NODE_FILE);
    return file && (file->flags & NODE_FOREIGN);
}

Str derive_wording(Arena *arena, const Node *node, Str printed) {
    return node_part(node, PART_TEXT) && derive_is_foreign(node)
               ? unicode_fold_typography(arena, printed)
               : printed;
}

// A speaker is spelled as it was declared, however it was typed.
static Str spell(const Node *name, void *context) {
    const Spelling *spelling = context;
    const Symbol *symbol = name->symbol;
    for (size_t i = 0; i < spelling->count; i++) {
        if (spelling->renamed[i] == symbol && spelling->choice[i] > 0) {
            Str old = symbol->former.items[spelling->choice[i] - 1];
            size_t dot = str_find_last_char(old, '.');
            return dot == STR_NOT_FOUND ? old : str_skip(old, dot + 1);
        }
    }
    return symbol && name->part == PART_SPEAKER ? symbol->name : name->text;
}

static uint64_t hash_node(Deriver *deriver, const Node *node, Str container, Spelling *spelling) {
    Buffer *content = &deriver->content;
    buffer_truncate(content, 0);
    buffer_add_c(content, node_keyword(node->kind));
    buffer_add_char(content, '\n');
    buffer_add(content, container);
    buffer_add_char(content, '\n');
    script_print_into(content, node, &(PrintStyle){PRINT_CANONICAL, spell, spelling});
    return str_hash(derive_wording(deriver->story->arena, node, buffer_str(content)));
}

// SplitMix64's output for the counter, in base 32. The first character is a letter, so that no
// spreadsheet takes an id for a number.
static Str write_id(char id[ID_LENGTH], uint64_t hash, uint64_t counter) {
    uint64_t bits = hash + (counter + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    bits ^= bits >> 31;
    for (int i = ID_LENGTH - 1; i > 0; i--, bits >>= 5) {
        id[i] = alphabet[bits & 31U];
    }
    id[0] = alphabet[DIGIT_COUNT + bits % (32 - DIGIT_COUNT)];
    return (Str){id, ID_LENGTH};
}

Str derive_id(Deriver *deriver, Node *node) {
    Story *story = deriver->story;
    uint64_t hash = hash_node(deriver, node, node->identity->container, &(Spelling){0});
    char *id = arena_allocate(story->arena, ID_LENGTH + 1, 1);
    // Few nodes have a twin, so only those that do are counted.
    for (IntMapEntry *counter = NULL;;) {
        Str candidate = write_id(id, hash, counter ? ++counter->number : 0);
        bool is_free = !ledger_find(story->ledger, candidate);
        MapEntry *entry = is_free ? map_insert(&story->index->ids, candidate, &is_free) : NULL;
        if (is_free) {
            entry->value = node;
            return candidate;
        }
        counter = counter ? counter : int_map_insert(&deriver->twins, hash, NULL);
    }
}

static void add_former_id(Deriver *deriver, const Node *node, uint64_t hash) {
    Story *story = deriver->story;
    IntMapEntry *counter = int_map_insert(&deriver->former_twins, hash, NULL);
    char id[ID_LENGTH];
    Str candidate;
    do {
        candidate = write_id(id, hash, counter->number++);
        if (str_equal(candidate, node->identity->id)) {
            return; // it was stamped before the rename
        }
    } while (map_get(&story->index->ids, candidate) || ledger_find(story->ledger, candidate));
    LIST_PUSH(story->arena, &node->identity->former, str_copy(story->arena, candidate));
}

static Spelling find_renamed(const Node *row) {
    Spelling spelling = {0};
    for (const Node *node = row->parts; node && node->part > PART_BRANCH;
         node = node_walk(node, row)) {
        const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
        bool is_new = symbol && symbol->former.count > 0 && spelling.count < MOST_RENAMED;
        for (size_t i = 0; i < spelling.count && is_new; i++) {
            is_new = spelling.renamed[i] != symbol;
        }
        if (is_new) {
            spelling.renamed[spelling.count++] = symbol;
        }
    }
    return spelling;
}

// Counts through every combination, like an odometer. False after the last.
static bool next_spelling(Spelling *spelling) {
    for (size_t i = 0; i < spelling->count; i++) {
        if (++spelling->choice[i] <= spelling->renamed[i]->former.count) {
            return true;
        }
        spelling->choice[i] = 0;
    }
    return false;
}

static bool looks_derived(Str id) {
    size_t length = 0;
    while (length < id.length && strchr(alphabet, id.data[length])) {
        length++;
    }
    return length == ID_LENGTH && id.length == ID_LENGTH;
}

void derive_former_ids(Deriver *deriver, const Node *node) {
    const Symbol *container = derive_container(node);
    size_t old_containers = container ? container->former.count : 0;
    Spelling spelling = find_renamed(node);
    if ((old_containers == 0 && spelling.count == 0) || !looks_derived(node->identity->id)) {
        return;
    }
    // Several spellings may print alike, and each hash must count this node only once.
    uint64_t hashes[MOST_SPELLINGS];
    size_t count = 0;
    size_t tries = 0;
    do {
        for (size_t i = 0; i <= old_containers && count < MOST_SPELLINGS; i++) {
            Str name = i == 0 ? node->identity->container : container->former.items[i - 1];
            hashes[count] = hash_node(deriver, node, name, &spelling);
            size_t first = 0;
            while (hashes[first] != hashes[count]) {
                first++;
            }
            count += first == count;
        }
    } while (next_spelling(&spelling) && ++tries < MOST_SPELLINGS);
    for (size_t i = 1; i < count; i++) {
        add_former_id(deriver, node, hashes[i]);
    }
}
