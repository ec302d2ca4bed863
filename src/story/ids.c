// Gives every rule and statement its id, and lists the pieces of text under theirs.
#include "story/derive.h"

#include "story/ledger.h"

static const DiagnosticKind duplicate_id = {"duplicate-id", SEVERITY_ERROR,
                                            "Two things have the same id."};
static const DiagnosticKind stamped_twice = {"stamped-twice", SEVERITY_WARNING,
                                             "Two merged branches each stamped the same words."};

// The ledger's entries for one foreign line and its twins, in their order.
typedef struct Recorded {
    const LedgerEntry *entry;
    struct Recorded *next;
} Recorded;

Node *story_find_id(const Story *story, Str id) {
    return names_find_folded(&story->index->ids, id);
}

static Symbol *entity_of_name_id(const Story *story, Str id) {
    Str suffix = STR(".name");
    size_t length = id.length - suffix.length;
    if (id.length <= suffix.length || !str_equal_ignoring_case(str_skip(id, length), suffix)) {
        return NULL;
    }
    return names_find_entity(story, str_slice(id, 0, length));
}

const Piece *story_find_piece(const Story *story, Str id) {
    const Node *node = story_find_id(story, id);
    if (node) {
        uint32_t number = story->index->piece_of_place[node->identity->index];
        return number > 0 ? &story->pieces.items[number - 1] : NULL;
    }
    const Symbol *entity = entity_of_name_id(story, id);
    return entity ? &story->pieces.items[story->index->first_name_piece + entity->index] : NULL;
}

static Str written_id(const Node *node) {
    const Node *option = node_option(node, OPTION_ID);
    return option ? option->text : node->kind == NODE_PHRASE ? node_name(node) : (Str){0};
}

// Of two nodes with one id, the one with the better claim keeps it.
static double claim(Binder *binder, const Node *node) {
    enum { SAME_CONTAINER = 2, SAME_TEXT = 4, CANNOT_BE_EDITED = 8 };
    if (node->kind == NODE_PHRASE || derive_is_foreign(node)) {
        return CANNOT_BE_EDITED;
    }
    const Ledger *ledger = binder->story->ledger;
    const LedgerEntry *entry = ledger_find(ledger, written_id(node));
    if (!entry) {
        return 0;
    }
    LedgerEntry today = ledger_describe(binder->arena, node);
    bool same_text = today.hash == entry->hash && str_equal(today.speaker, entry->speaker);
    double likeness = ledger_likeness(&today.sketch, &entry->sketch);
    // A line that is new but for its id has a poor claim, even in the right place.
    bool stayed = str_equal(today.container, entry->container) && likeness > 0.2;
    return (same_text ? SAME_TEXT : 0) + (stayed ? SAME_CONTAINER : 0) + likeness;
}

static void report_duplicate(Binder *binder, const Node *loser, const Node *keeper) {
    const Node *option = node_option(loser, OPTION_ID);
    bool can_mend = option && !derive_is_foreign(loser);
    Str id = written_id(loser);
    // Nobody made a mistake in a merge, so the story still builds.
    Diagnostic *error =
        can_mend && ledger_stamped_twice(binder->story->ledger, id)
            ? binder_report(binder, &stamped_twice, option, "run `wilco stamp` to write its new id",
                            "another branch stamped `" STR_FMT "` too, so this goes by a new id",
                            STR_ARG(id))
            : binder_report(binder, &duplicate_id, option ? option : loser,
                            can_mend ? "run `wilco stamp` to give the copy a new id"
                                     : "rename one of them",
                            "the id `" STR_FMT "` is used twice", STR_ARG(id));
    if (keeper) {
        diagnostics_set_related(binder->diagnostics, error, keeper->span, "the other is here");
    }
}

static void enter_written_id(Binder *binder, Node *node) {
    Str id = written_id(node);
    const Symbol *entity = entity_of_name_id(binder->story, id);
    if (entity) {
        report_duplicate(binder, node, entity->declaration);
        return;
    }
    MapEntry *entry = map_insert(&binder->story->index->ids, names_fold(binder->arena, id), NULL);
    Node *rival = entry->value;
    if (rival && claim(binder, node) <= claim(binder, rival)) {
        report_duplicate(binder, node, rival);
        return;
    }
    if (rival) {
        rival->identity->id = (Str){0};
        report_duplicate(binder, rival, node);
    }
    entry->value = node;
    node->identity->id = id;
}

static void enter_written_ids(Binder *binder) {
    enum { AHEAD = 8 };
    const NodeList *places = &binder->story->places;
    Map *ids = &binder->story->index->ids;
    map_reserve(ids, places->count);
    for (size_t i = 0; i < places->count; i++) {
        if (i + AHEAD < places->count) {
            map_prefetch(ids, written_id(places->items[i + AHEAD]));
        }
        if (written_id(places->items[i]).length > 0) {
            enter_written_id(binder, places->items[i]);
        }
    }
}

static bool has_identity(const Node *node) {
    if (binder_is_broken(node) && !node_option(node, OPTION_ID)) {
        return false;
    }
    return node->kind == NODE_PHRASE
               ? node->symbol && node->symbol->declaration == node
               : node->kind != NODE_MENU && syntax_option_fits(OPTION_ID, node->kind);
}

static void add_place(Binder *binder, Node *node) {
    Story *story = binder->story;
    const Symbol *container = derive_container(node);
    Identity *identity = node->identity = ARENA_NEW(binder->arena, Identity);
    identity->container = container                         ? container->full_name
                          : node_enclosing(node, NODE_WHEN) ? STR("when")
                                                            : STR("");
    identity->index = (uint32_t)story->places.count;
    identity->stamped = story_is_stamped(node);
    LIST_PUSH(binder->arena, &story->places, node);
}

// With `in_any_node`, only the conversation counts of the container.
static Str recorded_key(Arena *arena, const LedgerEntry *entry, bool in_any_node) {
    Str container = entry->container;
    container = in_any_node ? str_slice(container, 0, str_find_char(container, '.')) : container;
    return str_format(arena, STR_FMT " " STR_FMT " " STR_FMT " %x", STR_ARG(entry->kind),
                      STR_ARG(container), STR_ARG(entry->speaker), entry->hash);
}

static int compare_orders(const void *left, const void *right) {
    uint32_t a = (*(const LedgerEntry *const *)left)->order;
    uint32_t b = (*(const LedgerEntry *const *)right)->order;
    return (a > b) - (a < b);
}

// The foreign entries whose ids nothing has yet.
static Map index_recorded(Arena *arena, const Story *story, bool in_any_node) {
    const Ledger *ledger = story->ledger;
    LIST(const LedgerEntry *) entries = {0};
    for (size_t i = 0; ledger && i < ledger->count; i++) {
        if (ledger->items[i].foreign && !story_find_id(story, ledger->items[i].id)) {
            LIST_PUSH(arena, &entries, &ledger->items[i]);
        }
    }
    LIST_SORT(&entries, compare_orders);
    Map recorded = {.arena = arena};
    for (size_t i = entries.count; i-- > 0;) {
        Str key = recorded_key(arena, entries.items[i], in_any_node);
        MapEntry *slot = map_insert(&recorded, key, NULL);
        slot->value =
            arena_copy(arena, &(Recorded){entries.items[i], slot->value}, sizeof(Recorded));
    }
    return recorded;
}

// Gives the lines of foreign files the ids under which the ledger knows them, word for word.
// Twins that have changed node are left to `stamp`, which can tell them by their neighbours.
static void take_recorded_ids(Binder *binder, bool in_any_node) {
    Story *story = binder->story;
    Map recorded = index_recorded(binder->arena, story, in_any_node);
    for (size_t i = 0; i < story->places.count && recorded.count > 0; i++) {
        Node *node = story->places.items[i];
        if (node->identity->id.length > 0 || !node->identity->stamped || !derive_is_foreign(node)) {
            continue;
        }
        LedgerEntry today = ledger_describe_exactly(binder->arena, node);
        MapEntry *slot = map_find(&recorded, recorded_key(binder->arena, &today, in_any_node));
        const Recorded *next = slot ? slot->value : NULL;
        while (next && story_find_id(story, next->entry->id)) {
            slot->value = next->next;
            next = next->next;
        }
        if (next && !(in_any_node && next->next)) {
            node->identity->id = next->entry->id;
            map_put(&story->index->ids, names_fold(binder->arena, next->entry->id), node);
        }
    }
}

static void add_piece(Story *story, Node *node) {
    Node *text = node_part(node, PART_TEXT);
    if (!text || binder_is_broken(node)) {
        return;
    }
    PieceKind kind = node->kind == NODE_LINE      ? PIECE_LINE
                     : node->kind == NODE_CHOICE  ? PIECE_CHOICE
                     : node->kind == NODE_CAPTION ? PIECE_CAPTION
                                                  : PIECE_PHRASE;
    LIST_PUSH(story->arena, &story->pieces,
              (Piece){node->identity->id, kind, node, text,
                      kind == PIECE_LINE ? node->symbol : NULL, node->identity->container});
    story->index->piece_of_place[node->identity->index] = (uint32_t)story->pieces.count;
}

static void add_name_piece(Story *story, const Symbol *entity) {
    Node *node = entity->declaration;
    const Node *written = node_part(node, node_part(node, PART_VALUE) ? PART_VALUE : PART_NAME);
    Node *text =
        node_new_text(story->arena, entity->display_name, written ? written->span : (Span){0});
    LIST_PUSH(
        story->arena, &story->pieces,
        (Piece){str_concat(story->arena, entity->name, STR(".name")), PIECE_NAME, node, text});
}

static void list_pieces(Story *story) {
    const SymbolList *entities = &story->symbols[SYMBOL_ENTITY];
    story->index->piece_of_place = ARENA_ARRAY(story->arena, uint32_t, story->places.count);
    LIST_RESERVE(story->arena, &story->pieces, story->places.count + entities->count);
    for (size_t i = 0; i < story->places.count; i++) {
        add_piece(story, story->places.items[i]);
    }
    story->index->first_name_piece = story->pieces.count;
    for (size_t i = 0; i < entities->count; i++) {
        add_name_piece(story, entities->items[i]);
    }
}

// A rule has no name but its id, so that is what its `was` renames.
static void add_former_rule_ids(Arena *arena, const Node *rule) {
    for (Node *was = node_part(rule, PART_OPTION); was; was = node_next_part(was)) {
        if (was->form == OPTION_WAS) {
            LIST_PUSH(arena, &rule->identity->former, was->text);
        }
    }
}

void ids_give(Binder *binder) {
    Story *story = binder->story;
    Arena *arena = binder->arena;
    for (size_t i = 0; i < story->files.count; i++) {
        Node *file = story->files.items[i];
        for (Node *row = file->body; row; row = node_walk_rows(row, file)) {
            if (has_identity(row)) {
                add_place(binder, row);
            }
        }
    }
    enter_written_ids(binder);
    Deriver deriver = {story, {.arena = arena}, {.arena = arena}, {.arena = arena}};
    take_recorded_ids(binder, false);
    take_recorded_ids(binder, true); // A chart's nodes come and go as its arrows are redrawn.
    for (size_t i = 0; i < story->places.count; i++) {
        Node *node = story->places.items[i];
        if (node->identity->id.length == 0) {
            node->identity->id = derive_id(&deriver, node);
            node->flags |= NODE_DERIVED_ID;
        }
        if (node->kind == NODE_RULE || node->kind == NODE_WHEN) {
            add_former_rule_ids(arena, node);
        }
    }
    for (size_t i = 0; i < story->places.count && story->index->has_former_names; i++) {
        derive_former_ids(&deriver, story->places.items[i]);
    }
    list_pieces(story);
}
