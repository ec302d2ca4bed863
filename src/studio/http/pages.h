// The web application's files, which are built into the program.
#ifndef WILCO_STUDIO_HTTP_PAGES_H
#define WILCO_STUDIO_HTTP_PAGES_H

#include "studio/http/request.h"

typedef struct PageFile {
    const char *path; // As in a URL: "/assets/index.js".
    const unsigned char *bytes;
    size_t size;
} PageFile;

// Written by cmake/embed_pages.cmake. It ends with a NULL path, and is empty in a build without
// pages.
extern const PageFile page_files[];

// Answers with the file at the request's path, or with index.html for one of the pages' own routes.
void pages_serve(Request *request);
// The media type that goes with a file's extension.
const char *pages_media_type(const char *path);

#endif
