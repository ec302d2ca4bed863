// Writes a suite's results as JUnit XML, which CI servers show.
#include "base/unicode.h"
#include "player/suite.h"

// Colour codes, and the characters that XML cannot hold at all, are left out.
static void add_text(Buffer *out, Str text) {
    for (size_t at = 0; at < text.length;) {
        uint32_t code = unicode_next(text, &at);
        size_t colour = code == '\033' ? str_find_char(str_skip(text, at), 'm') : STR_NOT_FOUND;
        if (colour != STR_NOT_FOUND) {
            at += colour + 1;
        } else if (code == '&' || code == '<' || code == '>' || code == '"') {
            buffer_printf(out, "&#%u;", (unsigned)code);
        } else if (code == '\n' || code == '\t' || (code >= ' ' && (code | 1) != 0xFFFF)) {
            buffer_add_code_point(out, code);
        }
    }
}

static void add_attribute(Buffer *out, const char *name, const char *value) {
    buffer_printf(out, " %s=\"", name);
    add_text(out, str_from(value));
    buffer_add_char(out, '"');
}

static void add_test(Buffer *out, const Test *test) {
    buffer_add_c(out, "    <testcase");
    add_attribute(out, "name", test->path);
    add_attribute(out, "classname", test->story);
    add_attribute(out, "file", test->path);
    buffer_printf(out, " time=\"%.3f\"", test->seconds);
    if (test->verdict == TEST_PASSED || test->verdict == TEST_UPDATED) {
        buffer_add_c(out, "/>\n");
        return;
    }
    if (test->verdict == TEST_FAILED) {
        buffer_printf(out, " line=\"%u\">\n      <failure message=\"the story went differently\">",
                      (unsigned)test->line);
    } else {
        buffer_add_c(out, ">\n      <error message=\"the test could not be run\">");
    }
    add_text(out, test->detail);
    buffer_printf(out, "</%s>\n    </testcase>\n",
                  test->verdict == TEST_FAILED ? "failure" : "error");
}

Str suite_junit(const Suite *suite) {
    Buffer out = {.arena = suite->arena};
    Str counts = str_format(suite->arena, "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
                            suite->tests.count, suite_count(suite, TEST_FAILED),
                            suite_count(suite, TEST_BROKEN));
    buffer_printf(&out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
                  "  <testsuite name=\"wilco\" %s>\n",
                  counts.data, counts.data);
    for (size_t i = 0; i < suite->tests.count; i++) {
        add_test(&out, &suite->tests.items[i]);
    }
    buffer_add_c(&out, "  </testsuite>\n</testsuites>\n");
    return buffer_str(&out);
}
