// The prompt, on libedit. It asks us for each key, and the story runs while it waits.
#include "cli/terminal/prompt.h"

#include "base/keys.h"
#include "base/os.h"
#include "base/unicode.h"

#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { IDLE_MS = 25, HISTORY_SIZE = 500, MOST_COMPLETIONS = 80, ESCAPE = 0x1B };

struct Prompt {
    Screen *screen;
    const Player *player;
    PromptCallbacks callbacks;
    EditLine *editor;
    History *history;
    Buffer typing; // Keys that completion presses, of which `typed` bytes have been given.
    size_t typed;
    int escape_length; // How far into an arrow key's sequence we are, whose bytes are not keys.
};

static Prompt *prompt_of(EditLine *editor) {
    Prompt *prompt = NULL;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt;
}

static const char *prompt_text(EditLine *editor) {
    (void)editor;
    return SCREEN_PROMPT;
}

// ---- Completion ----

typedef struct Matches {
    Arena *arena;
    Str typed;
    StrList words;
} Matches;

static void consider(void *context, const char *word) {
    Matches *matches = context;
    Str text = str_from(word);
    if (str_equal_ignoring_case(str_slice(text, 0, matches->typed.length), matches->typed)) {
        LIST_PUSH(matches->arena, &matches->words, str_copy(matches->arena, text));
    }
}

static Str common_start(StrList words) {
    Str common = words.items[0];
    for (size_t i = 1; i < words.count; i++) {
        while (!str_starts_with(words.items[i], common)) {
            common.length--;
        }
    }
    return str_slice(common, 0, unicode_valid_length(common));
}

static void list_matches(const Prompt *prompt, const Matches *matches) {
    size_t count = matches->words.count;
    size_t shown = count < MOST_COMPLETIONS ? count : MOST_COMPLETIONS;
    printf("\n");
    screen_abandon_footer(prompt->screen);
    screen_say(prompt->screen, INK_FAINT, "    %s%s",
               str_join(matches->arena, matches->words.items, shown, STR("  ")).data,
               shown < count ? "  ..." : "");
    prompt->screen->at_prompt = true;
}

// This types its result, since a function bound with EL_ADDFN is never freed by libedit.
static void complete(Prompt *prompt) {
    const LineInfo *line = el_line(prompt->editor);
    Str before = {line->buffer, (size_t)(line->cursor - line->buffer)};
    size_t start = str_find_last_char(before, ' ') + 1; // Not found wraps round to 0.
    Matches matches = {.arena = arena_create()};
    matches.typed = str_copy(matches.arena, str_skip(before, start));
    player_complete(prompt->player, str_to_c(matches.arena, str_slice(before, 0, start)), consider,
                    &matches);
    LIST_SORT(&matches.words, str_compare_items);
    Str common = matches.words.count > 0 ? common_start(matches.words) : (Str){0};
    if (matches.words.count == 1 || common.length > matches.typed.length) {
        buffer_add_repeated(&prompt->typing, '\b', unicode_count(matches.typed));
        buffer_add(&prompt->typing, common);
        buffer_add_c(&prompt->typing, matches.words.count == 1 ? " " : "");
    } else if (matches.words.count > 1) {
        list_matches(prompt, &matches);
        el_set(prompt->editor, EL_REFRESH);
    }
    arena_destroy(matches.arena);
}

// ---- Keys ----

static wchar_t finish_character(int first) {
    char bytes[4] = {(char)first};
    size_t length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : first >= 0xC0 ? 2 : 1;
    for (size_t i = 1; i < length; i++) {
        bytes[i] = (char)keys_read(IDLE_MS);
    }
    size_t offset = 0;
    return (wchar_t)unicode_next((Str){bytes, length}, &offset);
}

static void follow_escape(Prompt *prompt, int key) {
    bool opens = prompt->escape_length == 1 && (key == '[' || key == 'O');
    bool goes_on = prompt->escape_length > 1 && key < '@';
    prompt->escape_length = key == ESCAPE ? 1 : opens || goes_on ? prompt->escape_length + 1 : 0;
}

static int read_key(EditLine *editor, wchar_t *character) {
    Prompt *prompt = prompt_of(editor);
    const PromptCallbacks *callbacks = &prompt->callbacks;
    while (!os_stop_requested()) {
        if (prompt->typed < prompt->typing.length) {
            *character = (wchar_t)unicode_next(buffer_str(&prompt->typing), &prompt->typed);
            return 1;
        }
        const LineInfoW *line = el_wline(editor);
        bool empty = line->lastchar == line->buffer;
        if (empty) {
            callbacks->idle(callbacks->context);
        }
        int key = keys_read(IDLE_MS);
        if (key == KEYS_ENDED) {
            break;
        }
        // Escape alone means nothing here, and must not swallow the key after it.
        if (key == ESCAPE && !keys_waiting(IDLE_MS)) {
            continue;
        }
        bool is_ours = key != KEYS_NONE && empty && prompt->escape_length == 0;
        if (key == '\t' && !empty) {
            complete(prompt);
        } else if (key != KEYS_NONE && !(is_ours && callbacks->key(callbacks->context, key))) {
            follow_escape(prompt, key);
            *character = finish_character(key);
            return 1;
        }
    }
    return 0;
}

// ---- Lines ----

Prompt *prompt_open(Screen *screen, const Player *player, PromptCallbacks callbacks) {
    // Names may be in any script, even where no locale is set.
    if (!setlocale(LC_CTYPE, "") || MB_CUR_MAX == 1) {
        (void)setlocale(LC_CTYPE, "C.UTF-8");
    }
    Prompt *prompt = ARENA_NEW(screen->arena, Prompt);
    *prompt = (Prompt){screen,         player,
                       callbacks,      el_init("wilco", stdin, stdout, stderr),
                       history_init(), {.arena = screen->arena}};
    if (!prompt->editor || !prompt->history) {
        arena_out_of_memory();
    }
    HistEvent event;
    history(prompt->history, &event, H_SETSIZE, HISTORY_SIZE);
    history(prompt->history, &event, H_SETUNIQUE, 1);
    el_set(prompt->editor, EL_CLIENTDATA, prompt);
    el_set(prompt->editor, EL_EDITOR, "emacs");
    el_set(prompt->editor, EL_SIGNAL, 1);
    el_set(prompt->editor, EL_PROMPT, prompt_text);
    el_set(prompt->editor, EL_HIST, history, prompt->history);
    el_set(prompt->editor, EL_GETCFN, read_key);
    el_set(prompt->editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(prompt->editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    return prompt;
}

void prompt_close(Prompt *prompt) {
    el_end(prompt->editor);
    history_end(prompt->history);
}

const char *prompt_read(Prompt *prompt) {
    // libedit prints a bare prompt, which the first idle moment replaces with the whole footer.
    screen_clear_footer(prompt->screen);
    buffer_truncate(&prompt->screen->footer, 0);
    prompt->screen->at_prompt = true;
    int length = 0;
    const char *line = el_gets(prompt->editor, &length);
    if (!line || length <= 0 || os_stop_requested()) {
        return NULL;
    }
    screen_note_typed(prompt->screen, str_slice(str_from(line), 0, strcspn(line, "\n")));
    HistEvent event;
    history(prompt->history, &event, H_ENTER, line);
    return line;
}
