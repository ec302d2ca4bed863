// What commands call to read their arguments and to report.
#include "cli/cli.h"

#include "base/files.h"
#include "base/json.h"
#include "cli/arguments.h"
#include "project/project.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { JSON_RESULT_VERSION = 1 };

StrList cli_values(const Arguments *arguments, const char *name) {
    const CommandOption *option = arguments_find_option(arguments->command, str_from(name));
    assert(option);
    StrList values = {0};
    for (size_t i = 0; i < arguments->given.count; i++) {
        if (arguments->given.items[i].option == option) {
            LIST_PUSH(arguments->arena, &values, str_from(arguments->given.items[i].value));
        }
    }
    return values;
}

bool cli_flag(const Arguments *arguments, const char *name) {
    return cli_values(arguments, name).count > 0;
}

const char *cli_value(const Arguments *arguments, const char *name, const char *fallback) {
    StrList values = cli_values(arguments, name);
    return values.count > 0 ? LIST_LAST(&values).data : fallback;
}

bool cli_integer(const Arguments *arguments, const char *name, int64_t least, int64_t most,
                 int64_t *value) {
    const char *text = cli_value(arguments, name, NULL);
    if (text && !(str_to_int(str_from(text), value) && *value >= least && *value <= most)) {
        cli_wrong_usage(arguments,
                        "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not `%s`", name,
                        least, most, text);
        return false;
    }
    return true;
}

const char *cli_operand(const Arguments *arguments, size_t index, const char *fallback) {
    return index < arguments->operand_count ? arguments->operands[index] : fallback;
}

int cli_fail(const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("wilco: error: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    return CLI_FAILED;
}

int cli_wrong_usage(const Arguments *arguments, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fprintf(stderr, "%s: ", arguments->title);
    vfprintf(stderr, format, values);
    fprintf(stderr, "\nTry `%s --help`.\n", arguments->title);
    va_end(values);
    return CLI_WRONG_USAGE;
}

const char *cli_plural(size_t count) {
    return count == 1 ? "" : "s";
}

int cli_report(Diagnostics *diagnostics, bool strict) {
    diagnostics_sort(diagnostics);
    diagnostics_print(diagnostics, stderr);
    size_t errors = diagnostics->error_count;
    size_t warnings = diagnostics->warning_count;
    if (errors + warnings > 0) {
        fprintf(stderr, "%zu error%s, %zu warning%s\n", errors, cli_plural(errors), warnings,
                cli_plural(warnings));
    }
    return errors > 0 || (strict && warnings > 0) ? CLI_FAILED : CLI_OK;
}

void cli_print_json(json_t *result) {
    json_t *versioned = json_pack("{si}", "version", JSON_RESULT_VERSION);
    json_object_update_new(versioned, result);
    json_dumpf(versioned, stdout, JSON_INDENT(2));
    fputc('\n', stdout);
    json_decref(versioned);
}

// A pipe or a device, such as /dev/null, cannot be replaced.
static int write_to_device(const char *path, Str bytes) {
    FILE *stream = fopen(path, "wb");
    bool is_written = stream && (bytes.length == 0 || fwrite(bytes.data, bytes.length, 1, stream));
    bool is_closed = stream && fclose(stream) == 0;
    return is_written && is_closed ? CLI_OK
                                   : cli_fail("cannot write %s: %s", path, strerror(errno));
}

bool cli_holds_a_story(const char *path) {
    static const char *const names[] = {PROJECT_CONFIG_NAME, PROJECT_LEDGER_NAME, "takes.tsv"};
    bool named = path_has_extension(path, ".wilco");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        named |= str_equal_ignoring_case(str_from(path_name(path)), str_from(names[i]));
    }
    return named;
}

int cli_write_output(const Arguments *arguments, const char *path, Str bytes) {
    if (path && cli_holds_a_story(path)) {
        return cli_fail("%s is part of the story; write to another file", path);
    }
    return cli_write_script(arguments, path, bytes);
}

int cli_write_script(const Arguments *arguments, const char *path, Str bytes) {
    Str error = {0};
    if (!path || strcmp(path, "-") == 0) {
        fwrite(bytes.data ? bytes.data : "", 1, bytes.length, stdout);
    } else if (files_info(path).kind == FILE_OTHER) {
        return write_to_device(path, bytes);
    } else if (!files_replace(arguments->arena, path, bytes, &error)) {
        return cli_fail("%s", error.data);
    }
    return CLI_OK;
}
