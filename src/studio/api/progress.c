// How much is written, wired, recorded and translated.
#include "studio/live/progress.h"
#include "studio/api/view.h"

void api_get_progress(Request *request) {
    View view;
    Bits rows;
    if (view_open(&view, request) && view_search(&view, &rows)) {
        reply_bytes(request, "application/json",
                    progress_print(request->arena, view.snapshot, rows, view.locale));
    }
}

void api_get_progress_days(Request *request) {
    reply_json(request, 200,
               database_row(request_database(request),
                            SQL("SELECT json_group_array(json_set(totals, '$.name', day)) AS "
                                "\"days:json\" FROM (SELECT * FROM progress ORDER BY day)")));
}
