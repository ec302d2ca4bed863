// Serves the built-in files of the web application.
#include "studio/http/pages.h"

#include "base/files.h"

static const char no_pages[] =
    "<!doctype html><html lang=en><meta charset=utf-8><title>Wilco studio</title>"
    "<h1>This build of Wilco has no pages</h1>"
    "<p>The <a href=/api/v1/openapi.json>API</a> is running. To get the pages, install Node.js "
    "20 or later and start the studio with <code>scripts/wilco studio</code>, or configure with "
    "<code>-DWILCO_PAGES=ON</code> and build again.";

static const char *const media_types[][2] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".json", "application/json"},
    {".webmanifest", "application/manifest+json"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".ico", "image/x-icon"},
    {".woff2", "font/woff2"},
    {".flac", "audio/flac"},
    {".wav", "audio/wav"},
    {".ogg", "audio/ogg"},
    {".opus", "audio/ogg"},
    {".mp3", "audio/mpeg"},
};

const char *pages_media_type(const char *path) {
    for (size_t i = 0; i < COUNT_OF(media_types); i++) {
        if (path_has_extension(path, media_types[i][0])) {
            return media_types[i][1];
        }
    }
    return "application/octet-stream";
}

static const PageFile *find_file(Str path) {
    for (const PageFile *file = page_files; file->path != NULL; file++) {
        if (str_is(path, file->path)) {
            return file;
        }
    }
    return NULL;
}

void pages_serve(Request *request) {
    if (!str_is(request->method, "GET") && !str_is(request->method, "HEAD")) {
        reply_header(request, "Allow", STR("GET"));
        reply_error(request, 405, "wrong-method", "pages can only be read");
        return;
    }
    // The names of assets hold a hash of their contents, so they can be cached for good.
    bool is_asset = str_starts_with(request->path, STR("/assets/"));
    const PageFile *file = find_file(request->path);
    if (file == NULL && !is_asset) {
        file = find_file(STR("/index.html"));
    }
    if (file != NULL) {
        reply_header(request, "Cache-Control",
                     is_asset ? STR("max-age=31536000, immutable") : STR("no-cache"));
        reply_bytes(request, pages_media_type(file->path),
                    (Str){(const char *)file->bytes, file->size});
    } else if (is_asset) {
        reply_error(request, 404, "not-found", "there is no such file; reload the page");
    } else {
        reply_bytes(request, pages_media_type("index.html"), str_from(no_pages));
    }
}
