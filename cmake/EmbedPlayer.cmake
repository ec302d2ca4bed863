# Writes the C file OUTPUT, with the two strings of src/page/page.h: bindings/page as one page, and
# the module PLAYER in hexadecimal. Both are empty if PLAYER is not set.
set(folder "${CMAKE_CURRENT_LIST_DIR}/../bindings/page")
if(PLAYER)
    file(READ "${folder}/page.css" style)
    file(READ "${folder}/page.js" script)
    file(READ "${folder}/page.html" page)
    string(REPLACE "/* page.css */" "${style}" page "${page}")
    string(REPLACE "// page.js" "${script}" page "${page}")
    string(HEX "${page}" page)
    string(REGEX REPLACE "(..)" "\\\\x\\1" page "${page}")
    file(READ "${PLAYER}" player HEX)
endif()
file(WRITE "${OUTPUT}" "#include \"page/page.h\"\n\nconst char page_markup[] = \"${page}\";\n"
                       "const char page_player[] = \"${player}\";\n")
