-- The declarations of wilco.h, for the FFI. Written by scripts/lua-header.
require("ffi").cdef([[
typedef struct wilco_pack wilco_pack;
typedef struct wilco_language wilco_language;
typedef struct wilco_world wilco_world;
typedef uint32_t wilco_name;
typedef uint64_t wilco_entity;
typedef uint64_t wilco_talk;
typedef uint64_t wilco_line;
typedef uint64_t wilco_menu;
typedef uint64_t wilco_action;
typedef int64_t wilco_time;
typedef int32_t wilco_result;
enum {
    WILCO_OK = 0,
    WILCO_INVALID = 1,
    WILCO_UNKNOWN = 2,
    WILCO_WRONG_TYPE = 3,
    WILCO_STALE = 4,
    WILCO_REFUSED = 5,
    WILCO_FULL = 6,
    WILCO_NO_MEMORY = 7,
    WILCO_DAMAGED = 8,
    WILCO_TOO_NEW = 9
};
const char *wilco_version(void);
const char *wilco_result_text(wilco_result result);
const char *wilco_error(const wilco_world *world);
enum {
    WILCO_NOTHING = 0,
    WILCO_BOOL = 1,
    WILCO_NUMBER = 2,
    WILCO_TEXT = 3,
    WILCO_ENTITY = 4,
    WILCO_ENUM = 5
};
typedef struct wilco_value {
    int32_t type;
    int32_t reserved;
    double number;
    wilco_entity entity;
    const char *text;
    const char *name;
    const char *phrase;
} wilco_value;
typedef struct wilco_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} wilco_allocator;
wilco_result wilco_pack_open(const void *bytes, size_t size,
    const wilco_allocator *allocator, wilco_pack **pack);
void wilco_pack_close(wilco_pack *pack);
wilco_result wilco_language_open(const void *bytes, size_t size,
    const wilco_allocator *allocator,
    wilco_language **language);
void wilco_language_close(wilco_language *language);
const char *wilco_language_code(const wilco_language *language);
const char *wilco_language_line(const wilco_language *language, uint32_t index);
const char *wilco_language_asset(const wilco_language *language, uint32_t index);
typedef struct wilco_languages {
    const wilco_language *text;
    const wilco_language *fallback;
    const wilco_language *voice;
} wilco_languages;
enum {
    WILCO_PACE_TIMED = 0,
    WILCO_PACE_GAME = 1,
    WILCO_PACE_UNTIMED = 2
};
typedef void (*wilco_query)(void *context, const wilco_world *world, wilco_name query,
    const wilco_value *arguments, uint32_t count, wilco_value *answer);
typedef struct wilco_capacity {
    uint32_t entities;
    uint32_t talks;
    uint32_t events;
    uint32_t timers;
    uint32_t text_bytes;
    uint32_t output_bytes;
    uint32_t reserved[2];
} wilco_capacity;
typedef struct wilco_options {
    uint32_t size;
    int32_t pace;
    uint64_t seed;
    uint32_t reading_speed;
    uint32_t reserved;
    wilco_capacity capacity;
    wilco_languages languages;
    wilco_allocator allocator;
    wilco_query query;
    void *query_context;
} wilco_options;
wilco_result wilco_create(const wilco_pack *pack, const wilco_options *options,
    wilco_world **world);
void wilco_destroy(wilco_world *world);
wilco_result wilco_reserve(wilco_world *world, const wilco_capacity *capacity);
wilco_result wilco_set_languages(wilco_world *world, const wilco_languages *languages);
enum {
    WILCO_EVENT = 1,
    WILCO_FACT = 2,
    WILCO_ENTITY_FACT = 3,
    WILCO_COMMAND = 4,
    WILCO_QUERY = 5,
    WILCO_ACTION = 6,
    WILCO_KIND = 7
};
wilco_name wilco_find(const wilco_world *world, int32_t sort, const char *name);
enum {
    WILCO_IS_GAME = 1,
    WILCO_IS_PLAYER = 2,
    WILCO_IS_SPEAKER = 4,
    WILCO_IS_PRESENT = 8,
    WILCO_IS_ADDED = 16
};
typedef struct wilco_info {
    int32_t sort;
    int32_t type;
    uint32_t flags;
    uint32_t part_count;
    wilco_name kind;
    uint32_t reserved;
    wilco_talk talk;
    uint64_t user;
    const char *name;
    const char *text;
} wilco_info;
uint32_t wilco_name_count(const wilco_world *world);
const wilco_info *wilco_describe(const wilco_world *world, wilco_name name);
const wilco_info *wilco_describe_part(const wilco_world *world, wilco_name name,
    uint32_t index);
wilco_entity wilco_find_entity(const wilco_world *world, const char *name);
wilco_entity wilco_next_entity(const wilco_world *world, wilco_entity entity);
const wilco_info *wilco_describe_entity(const wilco_world *world, wilco_entity entity);
wilco_result wilco_arrive(wilco_world *world, const char *name, wilco_name kind,
    wilco_entity *entity);
wilco_result wilco_leave(wilco_world *world, wilco_entity entity);
wilco_result wilco_forget(wilco_world *world, wilco_entity entity);
wilco_result wilco_set_user(wilco_world *world, wilco_entity entity, uint64_t user);
wilco_result wilco_get(const wilco_world *world, wilco_name fact, wilco_entity entity,
    wilco_value *value);
wilco_result wilco_set(wilco_world *world, wilco_name fact, wilco_entity entity,
    const wilco_value *value);
wilco_result wilco_evaluate(const wilco_world *world, const char *expression,
    wilco_value *value);
wilco_result wilco_watch(wilco_world *world, wilco_name name, int32_t on);
typedef struct wilco_event {
    wilco_name name;
    uint32_t argument_count;
    wilco_entity sender;
    wilco_entity target;
    const wilco_value *arguments;
} wilco_event;
wilco_result wilco_raise(wilco_world *world, const wilco_event *event);
wilco_result wilco_peek(const wilco_world *world, const wilco_event *event,
    const char **caption);
wilco_result wilco_update(wilco_world *world, wilco_time elapsed);
wilco_time wilco_next_timer(const wilco_world *world);
wilco_result wilco_finish(wilco_world *world, wilco_line line);
wilco_result wilco_cue(wilco_world *world, wilco_line line, const char *name);
wilco_result wilco_choose(wilco_world *world, wilco_menu menu, uint32_t index,
    wilco_entity who);
wilco_result wilco_interrupt(wilco_world *world, wilco_talk talk);
wilco_result wilco_action_done(wilco_world *world, wilco_action action);
wilco_result wilco_action_failed(wilco_world *world, wilco_action action);
wilco_result wilco_seed(wilco_world *world, uint64_t seed);
wilco_result wilco_fix_roll(wilco_world *world, const char *id, const wilco_value *value);
enum {
    WILCO_TALK_STARTED = 1,
    WILCO_TALK_JOINED = 2,
    WILCO_TALK_ENDED = 3,
    WILCO_LINE_STARTED = 4,
    WILCO_LINE_ENDED = 5,
    WILCO_MENU_OPENED = 6,
    WILCO_MENU_CLOSED = 7,
    WILCO_DO_COMMAND = 8,
    WILCO_ACTION_STARTED = 9,
    WILCO_ACTION_DROPPED = 10,
    WILCO_EVENT_HEARD = 11,
    WILCO_FACT_CHANGED = 12,
    WILCO_PROBLEM = 13,
    WILCO_TRACE =
    14
};
enum {
    WILCO_NORMAL = 0,
    WILCO_CUT = 1,
    WILCO_SUSPENDED = 2,
    WILCO_RESUMED = 3,
    WILCO_TIMED_OUT = 4,
    WILCO_REPLACED = 5
};
enum {
    WILCO_PROBLEM_RUNAWAY = 1,
    WILCO_PROBLEM_FULL = 2,
    WILCO_PROBLEM_ARITHMETIC = 3,
    WILCO_PROBLEM_SCRIPT = 4,
    WILCO_PROBLEM_FAILED = 5,
    WILCO_PROBLEM_TEXT = 6,
    WILCO_PROBLEM_QUERY = 7,
    WILCO_PROBLEM_LOST = 8
};
typedef struct wilco_choice {
    const char *id;
    const char *text;
    const char *tags;
    int32_t enabled;
    int32_t reserved;
} wilco_choice;
typedef struct wilco_output {
    int32_t kind;
    int32_t reason;
    wilco_name name;
    uint32_t count;
    wilco_talk talk;
    wilco_line line;
    wilco_menu menu;
    wilco_action action;
    wilco_entity entity;
    wilco_entity target;
    uint64_t user;
    wilco_time duration;
    uint32_t file_line;
    uint32_t reserved;
    const char *id;
    const char *label;
    const char *text;
    const char *tags;
    const char *direction;
    const char *asset;
    const char *file;
    const wilco_entity *participants;
    const wilco_choice *choices;
    const wilco_value *values;
} wilco_output;
const wilco_output *wilco_poll(wilco_world *world);
wilco_result wilco_save(const wilco_world *world, void *buffer, size_t capacity,
    size_t *size);
wilco_result wilco_load(wilco_world *world, const void *save, size_t size);
wilco_result wilco_reload(wilco_world *world, const wilco_pack *pack,
    const wilco_languages *languages);
enum {
    WILCO_WON = 1,
    WILCO_RAN_ALSO = 2,
    WILCO_OUTSCORED = 3,
    WILCO_TEST_FAILED = 4,
    WILCO_SPENT = 5,
    WILCO_NO_CAST = 6,
    WILCO_IN_GOAL = 16,
    WILCO_IN_STORY = 17,
    WILCO_IN_REACTION = 18,
    WILCO_IN_TASK = 19,
    WILCO_IN_ACTION = 20,
    WILCO_IN_RULE = 21,
    WILCO_IN_CONVERSATION = 22,
    WILCO_WAITING = 23
};
typedef struct wilco_note {
    int32_t kind;
    int32_t suspended;
    uint32_t file_line;
    uint32_t at_file_line;
    double score;
    const char *id;
    const char *at;
    const char *file;
    char text[256];
} wilco_note;
wilco_result wilco_why(const wilco_world *world, const wilco_event *event,
    wilco_note *notes, uint32_t capacity, uint32_t *count);
wilco_result wilco_explain(const wilco_world *world, wilco_entity entity,
    wilco_note *notes, uint32_t capacity, uint32_t *count);
wilco_result wilco_trace(wilco_world *world, int32_t on);
wilco_result wilco_record(wilco_world *world, void *buffer, size_t capacity);
size_t wilco_recorded(const wilco_world *world);
typedef struct wilco_placeholder {
    const char *name;
    wilco_value value;
} wilco_placeholder;
wilco_result wilco_placeholders(const wilco_world *world, wilco_talk talk,
    const wilco_language *language, const char *id,
    wilco_placeholder *placeholders, uint32_t capacity,
    uint32_t *count);
wilco_result wilco_render(const wilco_language *language, const char *id,
    const wilco_placeholder *placeholders, uint32_t count,
    char *buffer, size_t capacity, size_t *length);
]])
