// Tells a returning file's format from its content, and its language from its name.
#include "base/files.h"
#include "catalog/charset.h"
#include "locale/exchange.h"

Str exchange_language_in_name(const Catalog *catalog, const char *path) {
    for (Str name = path_stem(path); name.length > 0;) {
        if (catalog_locale(catalog, name)) {
            return name;
        }
        name = str_skip(name, str_span_until(name, ".-_ ") + 1);
    }
    return (Str){0};
}

void exchange_read(Intake *intake, Str bytes, const LineTable *table,
                   const ImportOptions *options) {
    enum { SNIFFED_BYTES = 4096 };
    const char *path = intake->path;
    bool packed = str_starts_with(bytes, STR("PK\3\4"));
    if (!packed && options->encoding.length > 0 && !encoding_is_clean_utf8(bytes)) {
        Str error = {0};
        if (!charset_convert(intake->arena, bytes, options->encoding, &bytes, &error)) {
            diagnostics_add_for_file(intake->diagnostics, &exchange_unreadable, path, STR_FMT,
                                     STR_ARG(error));
            return;
        }
        intake->is_narrow = true;
    }
    Str start =
        str_trim(source_from_bytes(intake->arena, path, str_slice(bytes, 0, SNIFFED_BYTES))->text);
    bool is_xml = str_starts_with(start, STR("<?xml")) ||
                  (str_starts_with(start, STR("<")) && str_contains(start, STR("xliff")));
    bool is_po = path_has_extension(path, ".po") || str_starts_with(start, STR("msgid \"")) ||
                 str_starts_with(start, STR("msgctxt \"")) ||
                 (str_starts_with(start, STR("#")) && str_contains(start, STR("\nmsgid \"")));
    if (!packed && is_xml) {
        exchange_read_xliff(intake, bytes);
    } else if (!packed && is_po) {
        exchange_read_po(intake, bytes);
    } else {
        exchange_read_sheet(intake, bytes, table, options->language);
    }
}
