// Reads and writes wilco.ids, and describes nodes for it.
#include "story/ledger.h"

#include "base/files.h"
#include "base/unicode.h"
#include "script/print.h"
#include "script/words.h"
#include "story/derive.h"

#include <string.h>

static const DiagnosticKind bad_ledger = {"bad-ledger", SEVERITY_ERROR,
                                          "wilco.ids is damaged, or from a newer Wilco."};

#define HEADING "# wilco ids "
enum { LEDGER_FORMAT = 1, FIELD_COUNT = 8, SKETCH_SAMPLES = 2 * LEDGER_SKETCH_SIZE };

typedef struct LedgerIndex {
    Map first;         // by folded id: the index of its first entry
    LIST(size_t) twin; // for each entry, the index plus one of a later one with its id
} LedgerIndex;

const LedgerEntry *ledger_find(const Ledger *ledger, Str id) {
    if (!ledger || ledger->count == 0) {
        return NULL;
    }
    const size_t *index = names_find_folded(&ledger->index->first, id);
    return index ? &ledger->items[*index] : NULL;
}

static void append(Arena *arena, Ledger *ledger, LedgerEntry entry) {
    LedgerIndex *index = ledger->index;
    MapEntry *slot = map_insert(&index->first, names_fold(arena, entry.id), NULL);
    size_t *first = slot->value;
    LIST_PUSH(arena, &index->twin, first ? index->twin.items[*first] : 0);
    if (first) {
        index->twin.items[*first] = ledger->count + 1;
    } else {
        slot->value = arena_copy(arena, &ledger->count, sizeof ledger->count);
    }
    LIST_PUSH(arena, ledger, entry);
}

bool ledger_stamped_twice(const Ledger *ledger, Str id) {
    const LedgerEntry *first = ledger_find(ledger, id);
    for (size_t next = first ? (size_t)(first - ledger->items) + 1 : 0; next > 0;
         next = ledger->index->twin.items[next - 1]) {
        if (ledger->items[next - 1].origin != first->origin) {
            return true;
        }
    }
    return false;
}

void ledger_put(Arena *arena, Ledger *ledger, LedgerEntry entry) {
    const LedgerEntry *found = ledger_find(ledger, entry.id);
    if (!found) {
        append(arena, ledger, entry);
        return;
    }
    entry.origin = found->origin;
    // Twins become copies of the entry, and ledger_print writes one.
    for (size_t next = (size_t)(found - ledger->items) + 1; next > 0;
         next = ledger->index->twin.items[next - 1]) {
        ledger->items[next - 1] = entry;
    }
}

static bool read_hex(Str text, uint8_t *bytes, size_t size) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < text.length && text.length == 2 * size; i++) {
        const char *digit = memchr(digits, text.data[i], sizeof digits - 1);
        if (!digit) {
            return false;
        }
        bytes[i / 2] = (uint8_t)(bytes[i / 2] << 4 | (digit - digits));
    }
    return text.length == 2 * size;
}

static bool read_hash(Str text, uint32_t *hash) {
    uint8_t bytes[sizeof *hash] = {0};
    bool is_hex = read_hex(text, bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++) {
        *hash = *hash << 8 | bytes[i];
    }
    return is_hex;
}

static Str take_field(Str *rest) {
    size_t length = 0;
    while (length < rest->length && words_space_length(str_skip(*rest, length)) == 0) {
        unicode_next(*rest, &length);
    }
    Str field = str_slice(*rest, 0, length);
    *rest = words_trim(str_skip(*rest, length));
    return field;
}

static Str unless_dash(Str field) {
    return str_is(field, "-") ? STR("") : field;
}

static bool read_entry(Str line, LedgerEntry *entry) {
    Str fields[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++) {
        fields[i] = take_field(&line);
    }
    *entry = (LedgerEntry){.id = fields[0],
                           .kind = fields[1],
                           .container = unless_dash(fields[2]),
                           .speaker = unless_dash(fields[3]),
                           .foreign = !str_is(fields[6], "-")};
    int64_t order = 0;
    if (!syntax_is_id(entry->id) || !read_hash(fields[4], &entry->hash) ||
        (fields[7].length > 0 && !read_hash(fields[7], &entry->origin)) ||
        !read_hex(fields[5], entry->sketch.bytes, LEDGER_SKETCH_SIZE) ||
        (entry->foreign && (!str_to_int(fields[6], &order) || order < 0 || order > UINT32_MAX))) {
        return false;
    }
    entry->order = (uint32_t)order;
    return line.length == 0;
}

static bool is_newer(Str line) {
    int64_t format = 0;
    return str_take_prefix(&line, STR(HEADING)) && str_to_int(take_field(&line), &format) &&
           format > LEDGER_FORMAT;
}

// Keeping both sides is always right for this file, so the marks of a conflict mean nothing.
static bool is_conflict_mark(Str line) {
    return str_starts_with(line, STR("<<<<<<<")) || str_starts_with(line, STR("=======")) ||
           str_starts_with(line, STR(">>>>>>>")) || str_starts_with(line, STR("|||||||"));
}

Ledger *ledger_read(Arena *arena, const Source *source, Diagnostics *diagnostics) {
    Ledger *ledger = ARENA_NEW(arena, Ledger);
    ledger->index = ARENA_NEW(arena, LedgerIndex);
    ledger->index->first.arena = arena;
    Str rest = source ? source->text : (Str){0};
    for (Str line; str_next_line(&rest, &line);) {
        line = words_trim(line);
        LedgerEntry entry;
        if (is_newer(line)) {
            Diagnostic *error = diagnostics_add(diagnostics, &bad_ledger, span_of(source, line),
                                                "this file was written by a newer Wilco");
            diagnostics_set_fix(diagnostics, error, "update Wilco");
            break;
        }
        if (line.length == 0 || line.data[0] == '#' || is_conflict_mark(line)) {
            continue;
        }
        if (read_entry(line, &entry)) {
            append(arena, ledger, entry);
        } else {
            Diagnostic *error = diagnostics_add(diagnostics, &bad_ledger, span_of(source, line),
                                                "this is not an entry that `wilco stamp` wrote");
            diagnostics_set_fix(diagnostics, error,
                                "restore it from version control, or delete it");
        }
    }
    return ledger;
}

Ledger *ledger_copy(Arena *arena, const Ledger *ledger) {
    Ledger *copy = ledger_read(arena, NULL, NULL);
    for (size_t i = 0; ledger && i < ledger->count; i++) {
        append(arena, copy, ledger->items[i]);
    }
    return copy;
}

static Str print_entry(Arena *arena, const LedgerEntry *entry) {
    Buffer out = {.arena = arena};
    const Str words[] = {entry->id, entry->kind, entry->container, entry->speaker};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        buffer_add(&out, words[i].length > 0 ? words[i] : STR("-"));
        buffer_add_char(&out, ' ');
    }
    buffer_printf(&out, "%08x ", entry->hash);
    for (size_t i = 0; i < LEDGER_SKETCH_SIZE; i++) {
        buffer_add_char(&out, "0123456789abcdef"[entry->sketch.bytes[i] >> 4]);
        buffer_add_char(&out, "0123456789abcdef"[entry->sketch.bytes[i] & 15U]);
    }
    if (entry->foreign) {
        buffer_printf(&out, " %u\n", entry->order);
    } else if (entry->origin) {
        buffer_printf(&out, " - %08x\n", entry->origin);
    } else {
        buffer_add_c(&out, " -\n");
    }
    return buffer_str(&out);
}

Str ledger_print(Arena *arena, const Ledger *ledger) {
    StrList lines = {0};
    for (size_t i = 0; i < ledger->count; i++) {
        LIST_PUSH(arena, &lines, print_entry(arena, &ledger->items[i]));
    }
    LIST_SORT(&lines, str_compare_items);
    Buffer out = {.arena = arena};
    buffer_printf(&out, HEADING "%d - written by `wilco stamp`; keep it in version control\n",
                  LEDGER_FORMAT);
    for (size_t i = 0; i < lines.count; i++) {
        if (i == 0 || !str_equal(lines.items[i], lines.items[i - 1])) {
            buffer_add(&out, lines.items[i]);
        }
    }
    return buffer_str(&out);
}

static Str described_text(Arena *arena, const Node *node) {
    const Node *text = node_part(node, PART_TEXT);
    return derive_wording(arena, node,
                          script_print_inline(arena, text ? text : node, PRINT_CANONICAL));
}

LedgerEntry ledger_describe_exactly(Arena *arena, const Node *node) {
    Str kind = str_from(node_keyword(node->kind));
    uint64_t hash = str_hash(described_text(arena, node));
    return (LedgerEntry){
        .id = node->identity->id,
        .kind = str_contains(kind, STR(" ")) ? str_replace(arena, kind, STR(" "), STR("-")) : kind,
        .container = node->identity->container,
        .speaker = node->kind == NODE_LINE && node->symbol ? node->symbol->name : STR(""),
        .hash = (uint32_t)(hash ^ (hash >> 32))};
}

LedgerEntry ledger_describe(Arena *arena, const Node *node) {
    LedgerEntry entry = ledger_describe_exactly(arena, node);
    entry.sketch = ledger_sketch(described_text(arena, node));
    return entry;
}

uint32_t ledger_origin(Arena *arena, const Node *node) {
    Buffer around = {.arena = arena};
    buffer_add_c(&around, path_name(node->span.source->path));
    const Node *row = node->parent->kind == NODE_MENU ? node->parent : node;
    const Node *neighbours[] = {row->parent, node_before(row), node_before(node), node->next,
                                node->body};
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        if (neighbours[i] && neighbours[i]->kind != NODE_FILE) {
            buffer_add(&around, span_text(neighbours[i]->span));
        }
    }
    return (uint32_t)str_hash(buffer_str(&around)) | 1U;
}

bool ledger_same(const LedgerEntry *a, const LedgerEntry *b) {
    return a->hash == b->hash && str_equal(a->kind, b->kind) &&
           str_equal(a->container, b->container) && str_equal(a->speaker, b->speaker);
}

static void sample(uint32_t least[SKETCH_SAMPLES], uint64_t gram) {
    gram = (gram ^ (gram >> 31)) * 0x9E3779B97F4A7C15U;
    uint32_t seed = (uint32_t)(gram >> 32);
    for (uint32_t i = 0; i < SKETCH_SAMPLES; i++) {
        uint32_t hash = (seed + i * 0x9E3779B9U) * 0x85EBCA6BU;
        hash = (hash ^ (hash >> 15)) * 0xC2B2AE35U;
        hash ^= hash >> 16;
        least[i] = hash < least[i] ? hash : least[i];
    }
}

// MinHash: for each of 32 hashes, four bits of the least over all runs of three characters. Two
// texts agree on a sample about as often as they share runs. Case and punctuation do not count.
Sketch ledger_sketch(Str text) {
    enum { BITS_A_CHARACTER = 21 };
    uint32_t least[SKETCH_SAMPLES];
    memset(least, 0xFF, sizeof least);
    uint64_t gram = ' ';
    uint32_t previous = ' ';
    for (size_t at = 0; at <= text.length;) {
        uint32_t c = at < text.length ? unicode_to_lower(unicode_next(text, &at)) : (at++, ' ');
        c = unicode_is_space(c) || unicode_is_punctuation(c) ? ' ' : c;
        if (c != ' ' || previous != ' ') {
            gram = (gram << BITS_A_CHARACTER | c) & (UINT64_MAX >> 1);
            sample(least, gram);
        }
        previous = c;
    }
    Sketch sketch = {0};
    for (int i = 0; i < SKETCH_SAMPLES; i++) {
        sketch.bytes[i / 2] |= (uint8_t)((least[i] & 15U) << (i % 2 * 4));
    }
    return sketch;
}

double ledger_likeness(const Sketch *a, const Sketch *b) {
    int agreed = 0;
    for (int i = 0; i < LEDGER_SKETCH_SIZE; i++) {
        unsigned difference = a->bytes[i] ^ b->bytes[i];
        agreed += ((difference & 15U) == 0) + ((difference >> 4) == 0);
    }
    // One sample in sixteen agrees by chance.
    int by_chance = SKETCH_SAMPLES / 16;
    return agreed > by_chance ? (double)(agreed - by_chance) / (SKETCH_SAMPLES - by_chance) : 0;
}
