# A game that adds or fetches this folder gets the runtime, Wilco::wilco, and nothing else.
# Built by itself, it also makes the `wilco` program and, if asked, the tests.
cmake_minimum_required(VERSION 3.21)
project(Wilco VERSION 0.1.0 DESCRIPTION "A dialogue system for games" LANGUAGES C)

option(WILCO_TOOLS "Build the wilco program" ${PROJECT_IS_TOP_LEVEL})
option(WILCO_TESTS "Build the tests, examples and benchmarks" OFF)
option(WILCO_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)
option(WILCO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/Compiler.cmake)
include(cmake/Runtime.cmake)

if(WILCO_TOOLS)
    include(cmake/Folders.cmake)
    wilco_add_folders(src EXCEPT runtime cli)
    add_subdirectory(src/cli)
    if(WILCO_TESTS)
        enable_testing()
        wilco_add_folders(tests)
        wilco_add_folders(examples)
        wilco_add_folders(bindings)
        if(EXISTS "${PROJECT_SOURCE_DIR}/bench/CMakeLists.txt")
            add_subdirectory(bench)
        endif()
    endif()
endif()
