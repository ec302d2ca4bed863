// Exporting and importing 250,000 lines in each format, beside 25,000.
#include "base/files.h"
#include "base/os.h"
#include "bench.h"
#include "locale/locale.h"
#include "project/project.h"

enum { FEW = 25000, MANY = 250000, LINES_PER_SCENE = 20, ROUNDS = 4, MOST_TIMES_THE_COST = 12 };

// One story on disk, and the file that went out from it.
typedef struct Job {
    const char *folder;
    const char *file;
    size_t lines;
    LocaleFormat format;
    void (*work)(const struct Job *job);
    Str untranslated; // its PO file as `wilco locale add` writes it
} Job;

static void destroy_project(void *project) {
    project_destroy(project);
}

static LineTable *open_story(Arena *arena, const Job *job) {
    Project *project = project_load(job->folder, NULL);
    arena_defer(arena, destroy_project, project);
    bench_check(project->diagnostics.error_count == 0, "the story has errors");
    return lines_table(project->arena, project->story, project->catalog, STR("en"));
}

static void write_script(const Job *job) {
    static const char *const words[] = {"smoke",      "over", "the", "ridge",   "again,",
                                        "<i>now</i>", "tide", "is",  "turning", "\"fast\""};
    Arena *arena = arena_create();
    Buffer script = {.arena = arena};
    uint64_t seed = 1;
    buffer_add_c(&script, "cast Nora\ncast Abel\nfact cans = 0\n");
    for (size_t i = 0; i < job->lines; i++) {
        if (i % LINES_PER_SCENE == 0) {
            buffer_printf(&script, "conversation Scene%zu\n    /// It is late.\n", i);
        }
        buffer_add_c(&script, i % 2 ? "    Nora:" : "    Abel (dry):");
        for (uint32_t count = 4 + bench_random(&seed, 10); count > 0; count--) {
            buffer_printf(&script, " %s", words[bench_random(&seed, COUNT_OF(words))]);
        }
        // Scattered, as stamped ids are.
        buffer_printf(&script, "%s. #id:k%08x\n", i % 10 ? "" : " {cans}",
                      (uint32_t)i * 2654435761U);
    }
    bench_check(files_replace(arena, path_join(arena, job->folder, "story.wilco"),
                              buffer_str(&script), NULL),
                "cannot write the story");
    arena_destroy(arena);
}

static void translate(Arena *lasting, Job *job) {
    Arena *arena = arena_create();
    const LineTable *table = open_story(arena, job);
    Locale *locale = catalog_add_locale(table->catalog, STR("de"));
    Buffer untranslated = {.arena = arena};
    locale_update(table, locale, true);
    catalog_print_locale(locale, &untranslated);
    job->untranslated = str_copy(lasting, buffer_str(&untranslated));
    for (size_t i = 0; i < table->count; i++) {
        locale_set(locale, &table->lines[i], str_concat(arena, STR("Ü "), table->lines[i].text),
                   false);
    }
    bench_check(catalog_save_locale(locale, &(Diagnostics){.arena = arena}), "cannot save");
    arena_destroy(arena);
}

// All that `wilco locale export` does.
static void export(const Job *job) {
    Arena *arena = arena_create();
    Diagnostics diagnostics = {.arena = arena};
    const LineTable *table = open_story(arena, job);
    LineList lines = {0};
    LocaleExport export = {table, &lines, table->catalog->locales, 1, job->format, &diagnostics};
    FileWrite write = {job->file, .print = locale_print_export, .context = &export};
    bool written =
        lines_select(arena, table, &(LineFilter){.kind = STR("line")}, &lines, &diagnostics) &&
        files_replace_all(arena, &write, 1, NULL);
    bench_check(written && lines.count == job->lines, "exported %zu lines", lines.count);
    arena_destroy(arena);
}

// All that `wilco locale import` does, into a language that has only just been added.
static void import(const Job *job) {
    Arena *arena = arena_create();
    Diagnostics diagnostics = {.arena = arena};
    files_replace(arena, path_join(arena, job->folder, "locale/de.po"), job->untranslated, NULL);
    const LineTable *table = open_story(arena, job);
    Str bytes = {0};
    files_read(arena, job->file, SOURCE_SIZE_LIMIT, &bytes, NULL);
    Import plan =
        locale_plan_import(arena, table, job->file, bytes, &(ImportOptions){0}, &diagnostics);
    bench_check(locale_apply_import(table, &plan, &diagnostics) &&
                    plan.counts[CHANGE_ADDED] == job->lines,
                "imported %zu lines", plan.counts[CHANGE_ADDED]);
    const Line *last = &table->lines[job->lines - 1];
    bench_check(
        str_equal(lines_words(table, last, STR("de")), str_concat(arena, STR("Ü "), last->text)),
        "the last translation came back changed");
    arena_destroy(arena);
}

// The small story is done ten times over, so that both timings are as long, and as open to noise.
static void repeat(void *context) {
    const Job *job = context;
    for (size_t done = 0; done < MANY; done += job->lines) {
        job->work(job);
    }
}

static void race(Arena *arena, Job jobs[2], void (*work)(const Job *job), const char *verb) {
    jobs[0].work = jobs[1].work = work;
    Contender contenders[] = {{repeat, &jobs[0]}, {repeat, &jobs[1]}};
    // Each size has its rounds back to back. A virtual machine may give idle pages back to its
    // host, and they then cost over ten times as much to touch. Taking turns would charge that to
    // the large story alone, since the small one reuses its own pages nine times in ten.
    for (size_t i = 0; i < COUNT_OF(contenders); i++) {
        bench_race(&contenders[i], 1, ROUNDS);
    }
    bench_report((Row){.what = str_format(arena, "%s 250,000 lines as %s", verb,
                                          locale_format_name(jobs[0].format))
                                   .data,
                       .value = contenders[1].seconds,
                       .unit = "s",
                       .beside = "25,000 lines",
                       .other = contenders[0].seconds * FEW / MANY,
                       .times_the_cost = MOST_TIMES_THE_COST});
}

int main(void) {
    Arena *arena = arena_create();
    const char *folder = files_make_temporary_folder(arena, NULL);
    bench_check(folder != NULL, "cannot make a folder");
    Job jobs[] = {{path_join(arena, folder, "few"), path_join(arena, folder, "few.out"), FEW},
                  {path_join(arena, folder, "many"), path_join(arena, folder, "many.out"), MANY}};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        write_script(&jobs[i]);
        translate(arena, &jobs[i]);
    }
    for (LocaleFormat format = LOCALE_PO; format <= LOCALE_XLSX; format++) {
        jobs[0].format = jobs[1].format = format;
        race(arena, jobs, export, "Export");
        race(arena, jobs, import, "Import");
    }
    bench_report((Row){.what = "Peak memory, with the file being imported",
                       .value = (double)os_peak_memory() / 1e6,
                       .unit = "MB"});
    files_remove(arena, folder, NULL);
    arena_destroy(arena);
    return 0;
}
