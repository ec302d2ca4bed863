// Excel saves plain CSV in the computer's own code page, and the file does not say which that was.
#ifndef WILCO_LOCALE_CODE_PAGE_H
#define WILCO_LOCALE_CODE_PAGE_H

#include "base/str.h"

#define CODE_PAGE_WESTERN "Windows-1252"

// The name, for iconv, of the code page in which the bytes read as text, among those that are
// usual for the languages. NULL if there is none, or nothing to choose between two.
const char *code_page_guess(Str bytes, const StrList *languages, Str source_language);

// Whether a translation seems to have had its letters saved as question marks. In a file that
// `is_narrow`, so could not hold every letter, one such mark within a word is enough.
bool code_page_lost_letters(Str text, Str source, bool is_narrow);

#endif
