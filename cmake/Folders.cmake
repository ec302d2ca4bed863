# What a folder's own CMakeLists.txt calls. Any folder directly under src, tests, examples or
# bindings that has one is part of the build.
#
# All three functions take:
#   USES      folders of src whose libraries it needs; `runtime` and `base` are always there
#   PACKAGES  system libraries, by their pkg-config names
#   LINKS     other CMake targets
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

function(wilco_add_folders parent)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCEPT)
    file(GLOB lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        cmake_path(GET folder FILENAME name)
        if(NOT name IN_LIST arg_EXCEPT)
            add_subdirectory("${folder}")
        endif()
    endforeach()
endfunction()

function(wilco_link target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PACKAGES;LINKS")
    target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}/src")
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    target_link_libraries(${target} PUBLIC wilco_runtime m ${arg_LINKS})
    foreach(folder IN LISTS arg_USES ITEMS base)
        if(NOT target STREQUAL "wilco_${folder}")
            target_link_libraries(${target} PUBLIC $<TARGET_NAME_IF_EXISTS:wilco_${folder}>)
        endif()
    endforeach()
    foreach(package IN LISTS arg_PACKAGES)
        if(NOT TARGET PkgConfig::${package})
            pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
        endif()
        target_link_libraries(${target} PUBLIC PkgConfig::${package})
    endforeach()
endfunction()

# In src/NAME: makes the library wilco_NAME from every C file there and below.
#     wilco_library(USES script story PACKAGES expat)
function(wilco_library)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
    add_library(wilco_${name} STATIC ${sources})
    wilco_link(wilco_${name} ${ARGN})
    set_property(GLOBAL APPEND PROPERTY WILCO_LIBRARIES wilco_${name})
endfunction()

# Makes a program, such as a benchmark or an example.
#     wilco_program(bench_rules SOURCES rules.c USES compiler)
function(wilco_program target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PACKAGES;LINKS")
    add_executable(${target} ${arg_SOURCES})
    wilco_link(${target} USES ${arg_USES} PACKAGES ${arg_PACKAGES} LINKS ${arg_LINKS})
endfunction()

# Registers a command as the test FOLDER/NAME. It runs at the top of the repository, with WILCO
# (the program), WILCO_SOURCE (the repository) and WILCO_BUILD in its environment. Exit status 77
# means skipped.
#     wilco_add_test(cases $<TARGET_FILE:wilco_cli> test tests/cases)
function(wilco_add_test name)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    add_test(NAME ${folder}/${name} COMMAND ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set(environment "WILCO=$<TARGET_FILE:wilco_cli>" "WILCO_SOURCE=${PROJECT_SOURCE_DIR}"
                    "WILCO_BUILD=${PROJECT_BINARY_DIR}")
    set_tests_properties(${folder}/${name} PROPERTIES
        ENVIRONMENT "${environment}" TIMEOUT 300 SKIP_RETURN_CODE 77)
endfunction()

# In tests/FOLDER: each NAME_test.c is a cmocka program (the target FOLDER_NAME_test), and each
# NAME_test.sh a shell test, given the path of `wilco`. The folder's other C files are shared by
# its programs. The target FOLDER_tests builds them all; `ctest -R ^FOLDER/` runs them.
#     wilco_tests(USES script)
function(wilco_tests)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    file(GLOB programs CONFIGURE_DEPENDS *_test.c)
    file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
    file(GLOB shared CONFIGURE_DEPENDS *.c)
    list(FILTER shared EXCLUDE REGEX "_test\\.c$")
    set(support wilco_support)
    if(shared)
        set(support ${folder}_support)
        add_library(${support} STATIC ${shared})
        wilco_link(${support} ${ARGN} LINKS wilco_support)
    endif()
    add_custom_target(${folder}_tests)
    foreach(file IN LISTS programs scripts)
        string(REGEX REPLACE "^.*/(.*)_test\\.[a-z]+$" "\\1" name "${file}")
        if(file IN_LIST programs)
            wilco_program(${folder}_${name}_test SOURCES "${file}" ${ARGN} LINKS ${support})
            wilco_add_test(${name} ${folder}_${name}_test)
            add_dependencies(${folder}_tests ${folder}_${name}_test)
        else()
            wilco_add_test(${name}.sh sh "${file}" $<TARGET_FILE:wilco_cli>)
            add_dependencies(${folder}_tests wilco_cli)
        endif()
    endforeach()
endfunction()
