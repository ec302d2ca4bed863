// The lines of a view as files to take away.
#include "studio/api/view.h"
#include "voice/voice.h"

static bool select_lines(Request *request, View *view, LineList *lines) {
    Bits rows;
    if (!view_open(view, request) || !view_search(view, &rows)) {
        return false;
    }
    for (size_t i = bits_next(rows, 0); i != BITS_END; i = bits_next(rows, i + 1)) {
        LIST_PUSH(request->arena, lines, &snapshot_row(view->snapshot, i)->line);
    }
    return true;
}

static void send(const View *view, const char *what, const char *content_type, Str bytes) {
    Request *request = view->request;
    Str name = str_format(request->arena, STR_FMT "-%s.%s",
                          STR_ARG(view->snapshot->build->project->config.name), what,
                          request_text(request, "format").data);
    reply_download(request, content_type, name, bytes);
}

static void send_sheet(const View *view, const char *what, const Sheet *sheet) {
    Request *request = view->request;
    bool is_csv = str_is(request_text(request, "format"), "csv");
    Buffer out = {.arena = request->arena};
    Diagnostics problems = {.arena = request->arena};
    if (!sheet_write(sheet, is_csv ? SHEET_CSV : SHEET_XLSX, &out, &problems)) {
        view_reply_problems(request, 422, "invalid", &problems);
        return;
    }
    send(view, what,
         is_csv ? "text/csv; charset=utf-8"
                : "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
         buffer_str(&out));
}

void api_download_lines(Request *request) {
    View view;
    LineList lines = {0};
    if (!select_lines(request, &view, &lines)) {
        return;
    }
    const LineTable *table = &view.snapshot->table;
    if (str_is(request_text(request, "format"), "json")) {
        Buffer out = {.arena = request->arena};
        lines_write_json(table, &lines, view.language, &out);
        send(&view, "lines", "application/json", buffer_str(&out));
    } else {
        send_sheet(&view, "lines", lines_sheet(request->arena, table, &lines, view.language));
    }
}

void api_download_script(Request *request) {
    View view;
    LineList lines = {0};
    if (!select_lines(request, &view, &lines)) {
        return;
    }
    const LineTable *table = &view.snapshot->table;
    UtteranceList utterances = voice_utterances(request->arena, table, &lines, view.language,
                                                request_text(request, "voice"));
    const Sheet *sheet = voice_script(request->arena, table, &utterances);
    if (str_is(request_text(request, "format"), "html")) {
        Str title = view.snapshot->build->project->config.name;
        send(&view, "script", "text/html; charset=utf-8",
             voice_script_page(request->arena, sheet, title));
    } else {
        send_sheet(&view, "script", sheet);
    }
}
