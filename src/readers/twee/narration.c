// Twine shows a whole page and then waits; a talk speaks line by line and then offers a menu.
#include "readers/twee/narration.h"

#include "readers/twee/expression.h"
#include "readers/twee/telling.h"

// The tests that a link stands under, innermost first. One with no test stands for a click.
typedef struct Guard {
    const Node *test;
    bool holds;
    const struct Guard *outer;
} Guard;

typedef struct Link {
    Item *item;
    Node *test;
} Link;

typedef struct Menu {
    Telling *telling;
    LIST(Link) links;
    Map last_sets;  // For each variable, the offset in the file at which the passage last sets it.
    unsigned flags; // Facts made for its links so far.
    bool reopens;   // Some link leaves the reader on the page.
} Menu;

static void find_sets(Menu *menu, const Item *item, bool after_click) {
    for (; item; item = item->next) {
        if (item->kind == ITEM_SET) {
            MapEntry *last = map_insert(&menu->last_sets, item->target->text, NULL);
            uint64_t offset = after_click ? UINT64_MAX : item->span.start;
            last->number = offset > last->number ? offset : last->number;
        } else if (item->kind == ITEM_IF) {
            find_sets(menu, item->body, after_click);
            find_sets(menu, item->otherwise, after_click);
        } else if (item->kind == ITEM_LINK && !markup_leaves(item->body)) {
            find_sets(menu, item->body, true);
        }
    }
}

// Whether a test might come out otherwise by the time that the menu opens.
static bool may_change(const Menu *menu, const Node *test) {
    for (const Node *node = test; node; node = node_walk(node, test)) {
        const MapEntry *set =
            node->kind == NODE_NAME ? map_find(&menu->last_sets, node->text) : NULL;
        if ((node->kind == NODE_APPLY && !expression_counts_visits(node)) ||
            (set && set->number > test->span.start)) {
            return true;
        }
    }
    return false;
}

static void hide(Telling *telling, Node *parent, const Item *link) {
    telling_set(telling, parent, link->shown, node_new_bool(telling->arena, false, link->span),
                link->span);
}

// Makes the fact that says whether a link is on show.
static Node *add_flag(Menu *menu, Item *link) {
    Telling *telling = menu->telling;
    Str name = str_format(telling->arena, STR_FMT "_" STR_FMT "_link%u",
                          STR_ARG(node_name(telling->passage->tale->conversation)),
                          STR_ARG(node_name(telling->passage->node)), ++menu->flags);
    link->shown =
        node_new_name(telling->arena, syntax_legal_name(telling->arena, name), link->span);
    hide(telling, telling->passage->node, link);
    return telling_use(telling, link->shown);
}

static Node *link_test(Menu *menu, Item *link, const Guard *guards) {
    Telling *telling = menu->telling;
    bool needs_flag = link->is_used_up && !markup_leaves(link->body);
    for (const Guard *guard = guards; guard; guard = guard->outer) {
        needs_flag = needs_flag || !guard->test || may_change(menu, guard->test);
    }
    if (needs_flag) {
        return add_flag(menu, link);
    }
    Node *test = NULL;
    for (const Guard *guard = guards; guard; guard = guard->outer) {
        Node *term = telling_use(telling, guard->test);
        term = guard->holds ? term : reader_negate(telling->reader, term);
        test = node_join(telling->arena, NODE_AND, term, test);
    }
    return test;
}

// A test that could not be carried over hides no link, so that nothing becomes unreachable.
static void find_links(Menu *menu, Item *item, const Guard *guards) {
    for (; item; item = item->next) {
        if (item->kind == ITEM_LINK) {
            Link link = {item, link_test(menu, item, guards)};
            LIST_PUSH(menu->telling->arena, &menu->links, link);
            if (!markup_leaves(item->body)) {
                menu->reopens = true;
                find_links(menu, item->body, &(Guard){.outer = guards});
            }
        } else if (item->kind == ITEM_IF) {
            Guard held = {item->value, true, guards};
            Guard failed = {item->value, false, guards};
            find_links(menu, item->body, item->value ? &held : guards);
            find_links(menu, item->otherwise, item->value ? &failed : guards);
        }
    }
}

// A menu that is come back to has a node of its own, so that the passage is not played again.
static Node *add_menu_node(Telling *telling) {
    Passage *passage = telling->passage;
    Str wanted = str_concat(telling->arena, node_name(passage->node), STR("_links"));
    Str name = reader_unique(telling->reader, &passage->tale->node_names,
                             syntax_legal_name(telling->arena, wanted));
    reader_goto(telling->reader, passage->node, name, passage->span);
    Node *node = node_append(telling->arena, passage->tale->conversation, NODE_NODE, passage->span);
    node_add_name(telling->arena, node, PART_NAME, name);
    return node;
}

static void write_choice(Telling *telling, Node *home, Link link) {
    const Item *item = link.item;
    Node *choice = telling_append(telling, home, NODE_CHOICE, item->span);
    node_add(choice, PART_TEST, link.test);
    if (item->seconds > 0) {
        node_add_option(telling->arena, choice, OPTION_AFTER)->number = item->seconds;
    } else {
        node_add(choice, PART_TEXT, telling_caption(telling, item));
    }
    bool stays = !markup_leaves(item->body);
    if (stays && item->is_used_up) {
        hide(telling, choice, item);
    }
    telling_write(telling, choice, item->body);
    if (stays) {
        reader_goto(telling->reader, choice, node_name(home), item->span);
    }
}

void narration_write(const Shelf *shelf, Passage *passage) {
    Reader *reader = passage->tale->reader;
    Telling telling = {
        .shelf = shelf, .passage = passage, .reader = reader, .arena = reader->arena};
    Menu menu = {.telling = &telling, .last_sets = {.arena = reader->arena}};
    find_sets(&menu, passage->items, false);
    find_links(&menu, passage->items, NULL);
    telling_write(&telling, passage->node, passage->items);
    Node *home = menu.reopens ? add_menu_node(&telling) : passage->node;
    for (size_t i = 0; i < menu.links.count; i++) {
        write_choice(&telling, home, menu.links.items[i]);
    }
    if (!passage->node->body) {
        telling_append(&telling, passage->node, NODE_RETURN, passage->span);
    }
    reader_take_comments(reader, passage->node, &telling.comments);
}
