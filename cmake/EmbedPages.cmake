# Writes the C file OUTPUT, with the table of src/studio/http/pages.h: every file under PAGES, or
# none if that is not set.
set(code "#include \"studio/http/pages.h\"\n\n")
set(rows "")
if(PAGES)
    file(GLOB_RECURSE names RELATIVE "${PAGES}" "${PAGES}/*")
endif()
foreach(name IN LISTS names)
    file(READ "${PAGES}/${name}" hex HEX)
    # One long string compiles many times faster than a list of numbers.
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    file(SIZE "${PAGES}/${name}" size)
    string(APPEND rows "    {\"/${name}\", (const unsigned char *)\"${bytes}\", ${size}},\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}const PageFile page_files[] = {\n${rows}    {NULL, NULL, 0},\n};\n")
