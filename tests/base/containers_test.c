// Arenas, lists, maps, buffers and strings.
#include "base/buffer.h"
#include "base/map.h"
#include "base/unicode.h"
#include "support/support.h"

#include <stdalign.h>
#include <string.h>

static void allocations_are_zeroed_aligned_and_apart(void **state) {
    (void)state;
    enum { COUNT = 300 };
    uint64_t seed = 1;
    unsigned char *blocks[COUNT];
    size_t sizes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        sizes[i] = support_random(&seed, i % 25 == 0 ? 100000 : 200);
        blocks[i] = arena_allocate(support_arena(), sizes[i], 1);
        size_t alignment = sizes[i] % alignof(max_align_t) == 0 ? alignof(max_align_t) : 8;
        assert_int_equal((uintptr_t)blocks[i] % alignment, 0);
        assert_null(memchr(blocks[i], 1, sizes[i]));
        memset(blocks[i], 1, sizes[i]);
    }
    for (int i = 0; i < COUNT; i++) {
        assert_null(memchr(blocks[i], 0, sizes[i]));
    }
}

static void double_it(void *number) {
    *(int *)number *= 2;
}

static void add_one(void *number) {
    *(int *)number += 1;
}

static void deferred_calls_run_latest_first_and_once(void **state) {
    (void)state;
    int number = 1;
    Arena *arena = arena_create();
    arena_defer(arena, double_it, &number);
    arena_defer(arena_create_child(arena), add_one, &number);
    arena_reset(arena);
    assert_int_equal(arena_size(arena), 0);
    arena_destroy(arena);
    assert_int_equal(number, 4);
}

typedef struct Card {
    uint32_t key;
    uint32_t order;
} Card;

static int compare_cards(const void *a, const void *b) {
    return (int)((const Card *)a)->key - (int)((const Card *)b)->key;
}

static void sorting_is_stable(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (uint32_t count = 0; count < 70; count++) {
        LIST(Card) cards = {0};
        for (uint32_t i = 0; i < count; i++) {
            LIST_PUSH(support_arena(), &cards, (Card){support_random(&seed, 8), i});
        }
        LIST_SORT(&cards, compare_cards);
        for (size_t i = 1; i < cards.count; i++) {
            Card a = cards.items[i - 1];
            Card b = cards.items[i];
            assert_true(a.key < b.key || (a.key == b.key && a.order < b.order));
        }
    }
}

static void many_keys_are_found_as_each_one_is(void **state) {
    (void)state;
    Map map = {.arena = support_arena()};
    Str keys[101];
    void *values[COUNT_OF(keys)];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        keys[i] = str_format(map.arena, "key%zu", i);
    }
    for (size_t known = 0; known < COUNT_OF(keys); known += 2) {
        map_get_all(&map, keys, COUNT_OF(keys), values);
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            assert_ptr_equal(values[i], i < known && i % 2 == 0 ? &keys[i] : NULL);
        }
        Map copy = map_copy(map.arena, &map);
        map_put(&copy, keys[known], &keys[known]);
        assert_null(map_get(&map, keys[known]));
        map = copy;
    }
}

static void maps_agree_with_an_array(void **state) {
    (void)state;
    enum { KEYS = 3000 };
    Arena *arena = support_arena();
    uint64_t *expected = ARENA_ARRAY(arena, uint64_t, KEYS);
    Map by_name = {.arena = arena};
    IntMap by_number = {.arena = arena};
    uint64_t seed = 3;
    for (uint64_t step = 1; step < 10000; step++) {
        uint64_t key = support_random(&seed, KEYS);
        Str name = str_format(arena, "%0*u", (int)(key % 20), (unsigned)key);
        const MapEntry *named = map_find(&by_name, name);
        const IntMapEntry *numbered = int_map_find(&by_number, key << 40);
        assert_int_equal(named ? named->number : 0, expected[key]);
        assert_int_equal(numbered ? numbered->number : 0, expected[key]);
        bool added = false;
        map_insert(&by_name, name, &added)->number = step;
        int_map_insert(&by_number, key << 40, NULL)->number = step;
        assert_int_equal(added, expected[key] == 0);
        assert_true(!added || str_equal(by_name.entries[by_name.count - 1].key, name));
        expected[key] = step;
    }
}

static void buffers_hold_text_and_little_endian_numbers(void **state) {
    (void)state;
    Buffer out = {.arena = support_arena()};
    buffer_printf(&out, "%300s", "x");
    assert_int_equal(strlen(out.data), 300);
    buffer_truncate(&out, 1);
    buffer_align(&out, 4);
    buffer_add_u32(&out, 0);
    buffer_add_u16(&out, 0x0102);
    buffer_set_u32(&out, 4, 0x0A0B0C0D);
    assert_true(str_equal(buffer_str(&out), STR(" \0\0\0\x0D\x0C\x0B\x0A\x02\x01")));
    buffer_truncate(&out, 0);
    buffer_add_json_string(&out, STR("\"\\\n\x01é\xFF"));
    assert_str(buffer_str(&out), "\"\\\"\\\\\\n\\u0001é\xEF\xBF\xBD\"");
}

static void strings_split_and_search(void **state) {
    (void)state;
    Arena *arena = support_arena();
    StrList lines = {0};
    Str rest = STR("a\r\nb\rc\n\nd");
    for (Str line; str_next_line(&rest, &line);) {
        LIST_PUSH(arena, &lines, line);
    }
    assert_str(str_join(arena, lines.items, lines.count, STR("|")), "a|b|c||d");
    assert_int_equal(str_find(STR("aab"), STR("ab")), 1);
    assert_int_equal(str_find((Str){0}, STR("a")), STR_NOT_FOUND);
    assert_str(str_replace(arena, STR("a.b."), STR("."), STR("::")), "a::b::");
    assert_str(str_trim(STR(" \ta b\r\n")), "a b");
    assert_true(str_compare(STR("ab"), STR("abc")) < 0);
    assert_int_equal(str_hash(STR("a")), 0xAF63DC4C8601EC8CU);
}

static void a_span_ends_where_strcspn_does(void **state) {
    (void)state;
    // Bytes that are next to a stop, or are one but for their top bit.
    static const char others[] = "a\x0b\x0c\x8a\x8d\x01\xff";
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        size_t length = support_random(&seed, 40);
        char *text = ARENA_ARRAY(support_arena(), char, length + 1);
        for (size_t at = 0; at < length; at++) {
            const char *from = support_random(&seed, 20) ? others : "\r\n";
            text[at] = from[support_random(&seed, (uint32_t)strlen(from))];
        }
        assert_int_equal(str_span_until((Str){text, length}, "\r\n"), strcspn(text, "\r\n"));
    }
}

static void numbers_are_read_whole_or_not_at_all(void **state) {
    (void)state;
    int64_t whole = 0;
    double real = 0;
    assert_true(str_to_int(STR("-9223372036854775808"), &whole) && whole == INT64_MIN);
    assert_true(str_to_int(STR("9223372036854775807"), &whole) && whole == INT64_MAX);
    assert_false(str_to_int(STR("9223372036854775808"), &whole));
    assert_true(str_to_double(STR("-2.5e1"), &real) && real == -25);
    const char *const refused[] = {"", "-", "1x", " 1", "0x10", "nan", "1e999", "1,5"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(str_to_int(str_from(refused[i]), &whole));
        assert_false(str_to_double(str_from(refused[i]), &real));
    }
}

static void folding_drops_accents_but_not_marks_that_make_words(void **state) {
    (void)state;
    Arena *arena = support_arena();
    assert_str(unicode_fold_case(arena, STR("Straße É")), "strasse é");
    assert_str(unicode_fold_accents(arena, STR("Café ＡЁ")), "cafe aе");
    assert_str(unicode_fold_accents(arena, STR("が किताब")), "が किताब");
    assert_str(unicode_normalize(arena, STR("e\xCC\x81")), "é");
    Str mixed = STR("e\xCC\x81日😀");
    assert_int_equal(unicode_count(mixed), 4);
    assert_int_equal(unicode_count_utf16(mixed), 5);
    assert_int_equal(unicode_count_graphemes(mixed), 3);
    assert_int_equal(unicode_width(mixed), 5);
    assert_true(unicode_is_letter(0x65E5) && !unicode_is_letter('_') && !unicode_is_letter('@'));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(allocations_are_zeroed_aligned_and_apart),
        TEST(deferred_calls_run_latest_first_and_once),
        TEST(sorting_is_stable),
        TEST(many_keys_are_found_as_each_one_is),
        TEST(maps_agree_with_an_array),
        TEST(buffers_hold_text_and_little_endian_numbers),
        TEST(strings_split_and_search),
        TEST(a_span_ends_where_strcspn_does),
        TEST(numbers_are_read_whole_or_not_at_all),
        TEST(folding_drops_accents_but_not_marks_that_make_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
