// Changing and deleting lines, one or many.
#include "studio/api/save.h"

enum { MOST_LINES_AT_ONCE = 50000 };

static bool check_tags(Request *request, const char *field) {
    StrList tags = request_list(request, field);
    for (size_t i = 0; i < tags.count; i++) {
        if (tags.items[i].length == 0 || str_contains(tags.items[i], STR(" "))) {
            return reply_error(request, 422, "invalid",
                               "`%.64s` cannot be a tag: a tag is one word", tags.items[i].data);
        }
    }
    return true;
}

static void take_fields(Request *request, Content *content, const void *context) {
    (void)context;
    content->text = request_has(request, "text") ? request_field(request, "text") : content->text;
    content->notes =
        request_has(request, "notes") ? request_field(request, "notes") : content->notes;
    if (request_has(request, "direction")) {
        content->direction = request_field(request, "direction");
    }
    if (request_has(request, "tags")) {
        StrList tags = request_list(request, "tags");
        content->tags = str_join(request->arena, tags.items, tags.count, STR(" "));
    }
}

void api_edit_line(Request *request) {
    Wish wish = {request_text(request, "id"), request_field(request, "version")};
    if (check_tags(request, "tags") &&
        save_lines(request, &(Save){.wishes = &wish, .count = 1, .change = take_fields})) {
        view_reply_with_line(request);
    }
}

void api_delete_line(Request *request) {
    Wish wish = {request_text(request, "id"), request_text(request, "version")};
    if (save_lines(request, &(Save){.wishes = &wish, .count = 1})) {
        reply_nothing(request);
    }
}

static bool is_listed(const StrList *tags, Str wanted) {
    for (size_t i = 0; i < tags->count; i++) {
        Str tag = tags->items[i];
        str_take_prefix(&tag, STR("#"));
        if (str_equal(tag, wanted)) {
            return true;
        }
    }
    return false;
}

static void retag(Request *request, Content *content, const void *context) {
    const StrList *removed = context;
    const StrList *added = removed + 1;
    StrList tags = {0};
    for (Str rest = content->tags, tag; str_next_field(&rest, ' ', &tag);) {
        if (!is_listed(removed, tag)) {
            LIST_PUSH(request->arena, &tags, tag);
        }
    }
    for (size_t i = 0; i < added->count; i++) {
        LIST_PUSH(request->arena, &tags, added->items[i]);
    }
    content->tags = str_join(request->arena, tags.items, tags.count, STR(" "));
}

void api_edit_lines(Request *request) {
    enum { MOST_TAGS = 32 };
    const json_t *lines = json_object_get(request->body, "lines");
    StrList tags[] = {request_list(request, "remove_tags"), request_list(request, "add_tags")};
    size_t tag_count = tags[0].count + tags[1].count;
    bool deleting = json_is_true(json_object_get(request->body, "delete"));
    Save save = {
        .count = json_array_size(lines), .change = deleting ? NULL : retag, .context = tags};
    if (save.count > MOST_LINES_AT_ONCE || tag_count > MOST_TAGS) {
        reply_error(request, 413, "too-large", "change at most %d lines and %d tags at once",
                    MOST_LINES_AT_ONCE, MOST_TAGS);
        return;
    }
    if (deleting == (tag_count > 0)) {
        reply_error(request, 400, "bad-body", "give either `delete`, or tags to add or remove");
        return;
    }
    Wish *wishes = ARENA_ARRAY(request->arena, Wish, save.count);
    for (size_t i = 0; i < save.count; i++) {
        const json_t *line = json_array_get(lines, i);
        wishes[i] = (Wish){json_to_str(json_object_get(line, "id")),
                           json_to_str(json_object_get(line, "version"))};
    }
    save.wishes = wishes;
    if (check_tags(request, "add_tags") && save_lines(request, &save)) {
        reply_json(request, 200, json_pack("{s:I}", "changed", (json_int_t)save.changed));
    }
}
