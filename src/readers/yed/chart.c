// Reads GraphML as yEd and yEd Live write it.
#include "readers/yed/chart.h"

#include "base/unicode.h"
#include "readers/html.h"
#include "readers/prose.h"
#include "readers/xml.h"
#include "readers/yed/colour.h"

typedef struct Parse {
    Reader *reader;
    Arena *arena;
    Map keys;   // The <key> elements by id. Ids differ from file to file, so none is assumed.
    Map shared; // Live's shared styles and colours, by their keys.
    Map boxes;  // By id.
    const XmlElement *default_style;
    LIST(const XmlElement *) edges;
} Parse;

typedef struct Labels {
    Buffer text;
    Span span;
    size_t count; // Of those that are not blank.
} Labels;

static Str purpose_of(const XmlElement *key) {
    Str type = xml_attribute(key, "yfiles.type");
    return type.length > 0 ? type : xml_attribute(key, "attr.name");
}

// The <data> of an element whose key has one of those purposes.
static const XmlElement *data_of(const Parse *parse, const XmlElement *element,
                                 const char *purposes) {
    for (const XmlElement *data = element->children; data; data = data->next) {
        if (str_is(data->name, "data") &&
            prose_is_one_of(purpose_of(map_get(&parse->keys, xml_attribute(data, "key"))),
                            purposes)) {
            return data;
        }
    }
    return NULL;
}

// What "{y:GraphMLReference 3}" stands for, or NULL for any other value.
static const XmlElement *referred_to(const Parse *parse, Str value) {
    size_t space = str_find_last_char(value, ' ');
    if (!str_contains(value, STR("GraphMLReference")) || space == STR_NOT_FOUND) {
        return NULL;
    }
    return map_get(&parse->shared, str_slice(value, space + 1, value.length - 1));
}

static const XmlElement *resolve(const Parse *parse, const XmlElement *element) {
    bool refers = element && str_is(element->name, "GraphMLReference");
    return refers ? map_get(&parse->shared, xml_attribute(element, "ResourceKey")) : element;
}

// Live writes a property as an attribute, as a reference, or as a child named `Style.property`.
static const XmlElement *property(const Parse *parse, const XmlElement *element, const char *name) {
    Str suffix = str_format(parse->arena, ".%s", name);
    for (const XmlElement *child = element ? element->children : NULL; child; child = child->next) {
        if (str_ends_with(child->name, suffix)) {
            return child->children ? resolve(parse, child->children) : child;
        }
    }
    return referred_to(parse, xml_attribute(element, name));
}

static Str live_colour(const Parse *parse, const XmlElement *element) {
    static const char *const names[] = {"fill",       "color",   "value",
                                        "cssString",  "Member",  "tabFill",
                                        "background", "wrapped", "backgroundStyle"};
    enum { MOST_STEPS = 8 }; // References may form a ring.
    for (int step = 0; element && step < MOST_STEPS; step++) {
        const XmlElement *inner = NULL;
        for (size_t i = 0; !inner && i < COUNT_OF(names); i++) {
            inner = property(parse, element, names[i]);
            Str value = xml_attribute(element, names[i]);
            if (!inner && value.length > 0) {
                size_t dot =
                    str_is(element->name, "Static") ? str_find_last_char(value, '.') + 1 : 0;
                return colour_normalize(parse->arena, str_skip(value, dot), true);
            }
        }
        if (!inner) {
            const XmlElement *stop = xml_find(element, "GradientStop");
            if (!stop) {
                return colour_normalize(parse->arena, element->text, true);
            }
            inner = stop;
        }
        element = inner;
    }
    return (Str){0};
}

static void add_label(const Parse *parse, Labels *labels, Str text, Span span) {
    HtmlTag tag;
    text = prose_trim(text);
    if (html_tag(text, &tag) && prose_is_one_of(tag.name, "html body p div h1 h2 h3")) {
        text = prose_trim(html_to_text(parse->arena, text));
    }
    if (text.length == 0) {
        return;
    }
    if (labels->text.length > 0) {
        buffer_add_char(&labels->text, '\n');
    } else {
        labels->span = span;
    }
    buffer_add(&labels->text, text);
    labels->count++;
}

static void add_live_labels(const Parse *parse, Labels *labels, const XmlElement *data) {
    const XmlElement *list = xml_child(data, "List");
    for (const XmlElement *label = list ? list->children : NULL; label; label = label->next) {
        const XmlElement *text = property(parse, label, "Text");
        Str attribute = xml_attribute(label, "Text");
        str_take_prefix(&attribute, STR("{}")); // How an attribute escapes a leading brace.
        add_label(parse, labels, text ? text->text : attribute,
                  text ? text->text_span : label->span);
    }
}

static Labels labels_of(const Parse *parse, const XmlElement *element, const XmlElement *realizer) {
    Labels labels = {.text = {.arena = parse->arena}, .span = element->span};
    for (const XmlElement *child = realizer ? realizer->children : NULL; child;
         child = child->next) {
        if (str_is(child->name, "NodeLabel") || str_is(child->name, "EdgeLabel")) {
            add_label(parse, &labels, child->text, child->text_span);
        }
    }
    add_live_labels(parse, &labels, data_of(parse, element, "NodeLabels EdgeLabels Labels"));
    const XmlElement *plain = data_of(parse, element, "label name text");
    if (labels.text.length == 0 && plain) {
        add_label(parse, &labels, plain->text, plain->text_span);
    }
    return labels;
}

// Whether a group still has the "Group 3" or "Folder 3" that yEd gave it.
static bool is_unnamed(const Parse *parse, const XmlElement *node, const XmlElement *realizer) {
    Labels labels = labels_of(parse, node, realizer);
    Str label = buffer_str(&labels.text);
    Str word = prose_first_word(label);
    int64_t number;
    return label.length == 0 || (prose_is_one_of(word, "Group Folder") &&
                                 str_to_int(str_trim(str_skip(label, word.length)), &number));
}

// A group is drawn one way when open and another when closed, each with a label of its own.
static const XmlElement *realizer_of(const Parse *parse, const XmlElement *node) {
    const XmlElement *graphics = data_of(parse, node, "nodegraphics edgegraphics");
    const XmlElement *realizers = xml_find(graphics, "Realizers");
    const XmlElement *open = realizers ? realizers->children : NULL;
    if (!open || !open->next) {
        return open || !graphics ? open : graphics->children;
    }
    bool closed = str_is(xml_attribute(realizers, "active"), "1");
    bool prefer_closed = closed || is_unnamed(parse, node, open);
    return prefer_closed && !is_unnamed(parse, node, open->next) ? open->next : open;
}

static double number_of(const XmlElement *element, const char *desktop, const char *live) {
    double value = 0;
    bool found = str_to_double(xml_attribute(element, desktop), &value) ||
                 str_to_double(xml_attribute(element, live), &value);
    return found ? value : 0;
}

static Shape shape_named(Str name) {
    size_t dot = str_find_last_char(name, '.');
    name = dot == STR_NOT_FOUND ? name : str_skip(name, dot + 1);
    if (prose_is_one_of(name, "diamond decision")) {
        return SHAPE_DIAMOND;
    }
    return prose_is_one_of(name, "start1 start2 terminator") ? SHAPE_TERMINAL : SHAPE_PLAIN;
}

static void read_looks(const Parse *parse, Box *box, const XmlElement *node,
                       const XmlElement *realizer) {
    const XmlElement *data = data_of(parse, node, "NodeStyle");
    const XmlElement *style = resolve(parse, data ? data->children : parse->default_style);
    const XmlElement *bounds = xml_child(realizer, "Geometry");
    bounds = bounds ? bounds : xml_child(data_of(parse, node, "NodeGeometry"), "RectD");
    box->x = number_of(bounds, "x", "X");
    box->y = number_of(bounds, "y", "Y");
    box->width = number_of(bounds, "width", "Width");
    box->height = number_of(bounds, "height", "Height");
    const XmlElement *fill = xml_child(realizer, "Fill");
    if (!realizer) {
        box->fill = live_colour(parse, style);
    } else if (!str_is(xml_attribute(fill, "transparent"), "true")) {
        box->fill = colour_normalize(parse->arena, xml_attribute(fill, "color"), false);
    }
    const Str names[] = {xml_attribute(xml_child(realizer, "Shape"), "type"),
                         xml_attribute(realizer, "configuration"), xml_attribute(style, "shape"),
                         xml_attribute(style, "type")};
    for (size_t i = 0; i < COUNT_OF(names) && box->shape == SHAPE_PLAIN; i++) {
        box->shape = shape_named(names[i]);
    }
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

// Ties go by label, because the order in the file changes whenever yEd saves it.
static int compare_boxes(const Box *a, const Box *b, bool across) {
    int horizontal = compare_numbers(a->x + a->width / 2, b->x + b->width / 2);
    int vertical = compare_numbers(a->y, b->y);
    int order = (across && horizontal != 0) || vertical == 0 ? horizontal : vertical;
    return order != 0 ? order : str_compare(a->label, b->label);
}

static int compare_members(const void *a, const void *b) {
    return compare_boxes(*(Box *const *)a, *(Box *const *)b, false);
}

static int compare_arrows(const void *a, const void *b) {
    const Arrow *first = *(Arrow *const *)a;
    const Arrow *second = *(Arrow *const *)b;
    int order = compare_boxes(first->to, second->to, true);
    return order != 0 ? order : str_compare(first->label, second->label);
}

static void read_graph(Parse *parse, const XmlElement *graph, Box *group);

static void read_node(Parse *parse, const XmlElement *node, Box *group) {
    const XmlElement *realizer = realizer_of(parse, node);
    const XmlElement *description = data_of(parse, node, "description");
    const XmlElement *inside = xml_child(node, "graph");
    Labels labels = labels_of(parse, node, realizer);
    Box *box = ARENA_NEW(parse->arena, Box);
    *box = (Box){.label = buffer_str(&labels.text),
                 .span = labels.span,
                 .is_group = inside != NULL,
                 .group = group};
    box->description = description ? description->text : (Str){0};
    read_looks(parse, box, node, realizer);
    LIST_PUSH(parse->arena, &group->members, box);
    map_put(&parse->boxes, xml_attribute(node, "id"), box);
    reader_tally(parse->reader, "nodes", 1);
    reader_tally(parse->reader, "node labels", labels.count);
    if (inside) {
        reader_tally(parse->reader, "groups", 1);
        read_graph(parse, inside, box);
    }
}

static void read_graph(Parse *parse, const XmlElement *graph, Box *group) {
    for (const XmlElement *child = graph->children; child; child = child->next) {
        if (str_is(child->name, "node")) {
            read_node(parse, child, group);
        } else if (str_is(child->name, "edge")) {
            LIST_PUSH(parse->arena, &parse->edges, child);
        }
    }
    LIST_SORT(&group->members, compare_members);
}

Arrow *chart_connect(Arena *arena, Box *from, Box *to) {
    Arrow *arrow = ARENA_NEW(arena, Arrow);
    *arrow = (Arrow){.from = from, .to = to, .span = to->span};
    LIST_PUSH(arena, &from->arrows, arrow);
    return arrow;
}

static bool has_live_head(const Parse *parse, const XmlElement *style, const char *end) {
    const XmlElement *head = property(parse, style, end);
    Str name = head ? xml_attribute(head, str_is(head->name, "Static") ? "Member" : "type")
                    : xml_attribute(style, end);
    return (head || name.length > 0) &&
           !str_contains(unicode_fold_case(parse->arena, name), STR("none"));
}

// An arrow means what it shows, even if it was drawn from the other end.
static bool points_backward(const Parse *parse, const XmlElement *edge,
                            const XmlElement *realizer) {
    const XmlElement *heads = xml_child(realizer, "Arrows");
    if (heads) {
        Str source = xml_attribute(heads, "source");
        return str_is(xml_attribute(heads, "target"), "none") && source.length > 0 &&
               !str_is(source, "none");
    }
    const XmlElement *data = data_of(parse, edge, "EdgeStyle");
    const XmlElement *style = resolve(parse, data ? data->children : NULL);
    return has_live_head(parse, style, "sourceArrow") &&
           !has_live_head(parse, style, "targetArrow");
}

static void read_edge(Parse *parse, const XmlElement *edge) {
    const XmlElement *realizer = realizer_of(parse, edge);
    Labels labels = labels_of(parse, edge, realizer);
    Box *from = map_get(&parse->boxes, xml_attribute(edge, "source"));
    Box *to = map_get(&parse->boxes, xml_attribute(edge, "target"));
    reader_tally(parse->reader, "edges", 1);
    reader_tally(parse->reader, "edge labels", labels.count);
    if (!from || !to) {
        reader_report(parse->reader, &reader_broken_link, edge->span,
                      "one end of this arrow is on no box");
        return;
    }
    bool backward = points_backward(parse, edge, realizer);
    Arrow *arrow = chart_connect(parse->arena, backward ? to : from, backward ? from : to);
    arrow->label = buffer_str(&labels.text);
    arrow->span = labels.span;
}

static void index_shared(Parse *parse, const XmlElement *element) {
    for (; element; element = element->next) {
        if (xml_attribute(element, "Key").length > 0) {
            map_put(&parse->shared, xml_attribute(element, "Key"), element);
        }
        index_shared(parse, element->children);
    }
}

static void index_keys(Parse *parse, const XmlElement *root) {
    for (const XmlElement *key = root->children; key; key = key->next) {
        const XmlElement *fallback = xml_child(key, "default");
        if (str_is(key->name, "key")) {
            map_put(&parse->keys, xml_attribute(key, "id"), key);
        }
        if (fallback && str_is(purpose_of(key), "NodeStyle")) {
            parse->default_style = fallback->children;
        }
    }
    index_shared(parse, root);
}

Box *chart_parse(Reader *reader) {
    Arena *arena = reader->arena;
    const XmlElement *root = xml_parse(arena, reader->source, reader->diagnostics);
    if (!root) {
        return NULL;
    }
    Parse parse = {reader, arena, .keys = {.arena = arena}, .shared = {.arena = arena},
                   .boxes = {.arena = arena}};
    Box *sheet = ARENA_NEW(arena, Box);
    *sheet = (Box){.label = path_stem(reader->source->path), .span = root->span, .is_group = true};
    index_keys(&parse, root);
    for (const XmlElement *graph = root->children; graph; graph = graph->next) {
        if (str_is(graph->name, "graph")) {
            read_graph(&parse, graph, sheet);
        }
    }
    for (size_t i = 0; i < parse.edges.count; i++) {
        read_edge(&parse, parse.edges.items[i]);
    }
    for (size_t i = 0; i < parse.boxes.count; i++) {
        Box *box = parse.boxes.entries[i].value;
        LIST_SORT(&box->arrows, compare_arrows);
    }
    return sheet;
}
