# Joins the runtime into the two files that a game can copy, wilco.h and wilco.c:
#
#     cmake -D OUTPUT=FOLDER -P cmake/Join.cmake
#
# Every function of the runtime's own headers becomes static, so that only wilco_ names are left to
# meet a game's.
cmake_minimum_required(VERSION 3.21)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH top)

# Sets `result` to a file's text, with each of the runtime's headers in place of its first include.
function(expand name result)
    file(READ "${top}/src/${name}" text)
    if(name MATCHES "\\.h$")
        # A prototype starts in the first column, with a type and then a name and a parenthesis.
        string(REGEX REPLACE "\n([A-Za-z][^\n;{=]*[ *][a-z][a-z0-9_]*\\()" "\nWILCO_INTERNAL \\1"
               text "${text}")
        string(REGEX REPLACE "\nWILCO_INTERNAL (static|typedef) " "\n\\1 " text "${text}")
    endif()
    string(REPLACE "#include \"wilco.h\"\n" "" text "${text}")
    while(text MATCHES "#include \"(runtime/[^\"]+)\"\n")
        set(line "${CMAKE_MATCH_0}")
        set(header "${CMAKE_MATCH_1}")
        set(inserted "")
        get_property(is_joined GLOBAL PROPERTY "joined ${header}")
        if(NOT is_joined)
            set_property(GLOBAL PROPERTY "joined ${header}" TRUE)
            expand("${header}" inserted)
        endif()
        string(FIND "${text}" "${line}" offset)
        string(SUBSTRING "${text}" 0 ${offset} before)
        string(SUBSTRING "${text}" ${offset} -1 after)
        string(REPLACE "${line}" "" after "${after}")
        set(text "${before}${inserted}${after}")
    endwhile()
    set(${result} "\n// ---- src/${name}\n\n${text}" PARENT_SCOPE)
endfunction()

file(READ "${top}/LICENSE" license)
file(READ "${top}/include/wilco.h" header)
file(READ "${top}/cmake/wilco.c.in" joined)
file(GLOB sources RELATIVE "${top}/src" "${top}/src/runtime/*.c")
set(runtime "")
foreach(source IN LISTS sources)
    expand("${source}" text)
    string(APPEND runtime "${text}")
endforeach()
string(REPLACE "@runtime@\n" "${runtime}" joined "${joined}")
file(WRITE "${OUTPUT}/wilco.c" "/*\n${license}*/\n\n${joined}")
file(WRITE "${OUTPUT}/wilco.h" "/*\n${license}*/\n\n${header}")
