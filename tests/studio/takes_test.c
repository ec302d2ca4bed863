// Uploading, hearing and choosing takes, and recording scripts.
#include "client.h"
#include "stories.h"

#include "base/files.h"

#include <unistd.h>

#define TAKES "/lines/colour/takes/en/Abel"

// Half a second of a square wave.
static Str wav(uint16_t level) {
    enum { RATE = 8000, FRAMES = RATE / 2 };
    Buffer out = {.arena = support_arena()};
    buffer_add_c(&out, "RIFF");
    buffer_add_u32(&out, 36 + 2 * FRAMES);
    buffer_add_c(&out, "WAVEfmt ");
    const uint32_t layout[] = {16, 1 | 1 << 16, RATE, 2 * RATE, 2 | 16 << 16};
    for (size_t i = 0; i < COUNT_OF(layout); i++) {
        buffer_add_u32(&out, layout[i]);
    }
    buffer_add_c(&out, "data");
    buffer_add_u32(&out, 2 * FRAMES);
    for (int i = 0; i < FRAMES; i++) {
        buffer_add_u16(&out, i % 20 < 10 ? level : (uint16_t)-level);
    }
    return buffer_str(&out);
}

static Answer upload(int status, const char *target, Str bytes) {
    Answer answer = ask_with_bytes("POST", target, bytes);
    assert_int_equal(answer.status, status);
    return answer;
}

static Str stored(const char *file) {
    Str bytes = {0};
    assert_true(files_read(support_arena(),
                           format("%s/voice/en/Abel/%s", client.options.story, file), SIZE_MAX,
                           &bytes, NULL));
    return bytes;
}

static void takes_are_kept_chosen_and_go_stale(void **state) {
    (void)state;
    client_start(STORY);
    assert_at(upload(201, TAKES "?scratch=true", wav(1000)), "milliseconds", "500");
    assert_at(get("/lines/colour"), "recorded", "scratch");
    upload(201, TAKES "?choose=false", wav(2000));
    assert_string_equal(each(get("/lines/colour/takes"), "takes", "chosen"), "true|false");
    expect(200, "PUT", TAKES "/chosen", "{`number`:2}");
    expect(404, "PUT", TAKES "/chosen", "{`number`:3}");
    assert_string_equal(each(get("/lines?state=voice:final"), "lines", "id"), "colour");
    client_stop();
    client_serve();
    assert_at(get("/lines/colour"), "voices.0.audio", "/api/v1" TAKES "/2");
    assert_true(str_equal(get(TAKES "/1").body, stored("takes/colour.1.flac")));
    assert_true(str_equal(get(TAKES "/2").body, stored("colour.flac")));
    uint32_t hash = (uint32_t)str_hash(wav(1000));
    assert_true(str_equal(stored(format("masters/colour.%08x.wav", hash)), wav(1000)));
    edit(200, "colour", "`text`:`Which hue?`");
    assert_at(get("/lines/colour"), "recorded", "stale");
    assert_at(get("/lines/colour/takes"), "takes.1.words", "What colour?");
}

static void audio_is_served_in_ranges(void **state) {
    (void)state;
    client_start(STORY);
    upload(201, TAKES, wav(1000));
    Str whole = stored("colour.flac");
    size_t size = whole.length;
    const char *tail = format("bytes %zu-%zu/%zu", size - 4, size - 1, size);
    const char *const ranges[][2] = {{"1-3", format("bytes 1-3/%zu", size)},
                                     {format("%zu-", size - 4), tail},
                                     {"-4", tail},
                                     {format("%zu-9999999", size - 4), tail}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        client.headers = format("Range: bytes=%s\r\n", ranges[i][0]);
        Answer part = expect(206, "GET", TAKES "/1", NULL);
        assert_string_equal(header_of(part, "Content-Range"), ranges[i][1]);
        assert_true(str_equal(part.body, i == 0 ? STR("LaC") : str_skip(whole, size - 4)));
    }
    client.headers = format("Range: bytes=%zu-\r\n", size);
    expect(416, "GET", TAKES "/1", NULL);
    client.headers = "Range: bytes=9-2,x\r\n";
    assert_string_equal(header_of(get(TAKES "/1"), "Content-Type"), "audio/flac");
}

static void what_is_not_a_take_of_this_line_is_refused(void **state) {
    (void)state;
    client_prepare(STORY);
    support_write(client.options.story, "locale/de.po", GERMAN);
    client_serve();
    upload(422, TAKES, STR("<script>alert(1)</script>"));
    upload(422, TAKES, STR(""));
    upload(422, TAKES, str_slice(wav(1), 0, 44));
    upload(404, "/lines/colour/takes/en/Nora", wav(1));
    upload(404, "/lines/colour/takes/../Abel", wav(1));
    upload(422, "/lines/smoke/takes/de/Nora", wav(1));
    assert_false(files_exists(format("%s/voice", client.options.story)));
    assert_at(upload(201, "/lines/colour/takes/de/Abel", wav(1)), "words", "Welche Färbung?");
    assert_at(get("/lines/colour"), "recorded", "missing");
}

static void a_take_that_links_out_of_the_story_is_not_served(void **state) {
    (void)state;
    client_start(STORY);
    upload(201, TAKES, wav(1000));
    const char *path = format("%s/voice/en/Abel/colour.flac", client.options.story);
    assert_int_equal(unlink(path), 0);
    expect(404, "GET", TAKES "/1", NULL);
    assert_int_equal(symlink(support_write(support_folder(), "private", "Not yours"), path), 0);
    expect(409, "GET", TAKES "/1", NULL);
}

static void a_recording_script_has_cues_and_keeps_text_as_text(void **state) {
    (void)state;
    client_start(STORY);
    edit(200, "colour", "`text`:`<i>What</i> & why?`");
    Str sheet = get("/downloads/recording-script?format=csv&voice=Abel&section=Smoke").body;
    assert_str_contains(
        sheet, "colour,Abel,Nora: There's smoke on the east ridge.,<i>What</i> & why?,sitting up");
    assert_false(str_contains(sheet, STR("smoke,")));
    Str page = get("/downloads/recording-script?format=html").body;
    assert_str_contains(page, "<td>&#60;i&#62;What&#60;/i&#62; &#38; why?</td>");
    assert_str_contains(page, "山火事だ");
}

static void takes_are_still_heard_while_their_list_is_broken(void **state) {
    (void)state;
    client_start(STORY);
    upload(201, TAKES, wav(1000));
    get("/pack");
    change_on_disk("voice/en/Abel/takes.tsv", "<<<<<<< HEAD\n");
    assert_at(get("/lines/colour"), "recorded", "final");
    get(TAKES "/1");
    upload(409, TAKES, wav(2000));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(takes_are_kept_chosen_and_go_stale),
        STUDIO_TEST(audio_is_served_in_ranges),
        STUDIO_TEST(what_is_not_a_take_of_this_line_is_refused),
        STUDIO_TEST(a_take_that_links_out_of_the_story_is_not_served),
        STUDIO_TEST(a_recording_script_has_cues_and_keeps_text_as_text),
        STUDIO_TEST(takes_are_still_heard_while_their_list_is_broken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
