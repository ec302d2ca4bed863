# The runtime: the one library that a game links. It needs only the C library.
#
#   wilco          Wilco::wilco, from the joined file. Static, unless BUILD_SHARED_LIBS is on.
#   wilco_shared   Wilco::shared, the same as a shared library, for installing and for bindings.
#   wilco_runtime  The separate files with their internals visible, for the tools and the tests.
file(GLOB runtime_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/runtime/*.c")
file(GLOB runtime_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/runtime/*.h")

set(WILCO_JOINED "${PROJECT_BINARY_DIR}/joined")
add_custom_command(
    OUTPUT "${WILCO_JOINED}/wilco.c" "${WILCO_JOINED}/wilco.h"
    COMMAND "${CMAKE_COMMAND}" -D "OUTPUT=${WILCO_JOINED}" -P cmake/Join.cmake
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    DEPENDS ${runtime_sources} ${runtime_headers} include/wilco.h cmake/Join.cmake cmake/wilco.c.in
    VERBATIM)
add_custom_target(wilco_joined DEPENDS "${WILCO_JOINED}/wilco.c")

function(wilco_add_runtime target)
    add_library(${target} ${ARGN})
    target_include_directories(${target} PUBLIC
        "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
        "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    if(UNIX)
        target_link_libraries(${target} PRIVATE m)
    endif()
    if(NOT MSVC)
        # A fused multiply-add rounds differently, and a story must play the same everywhere.
        target_compile_options(${target} PRIVATE -ffp-contract=off)
    endif()
endfunction()

function(wilco_add_joined_runtime target)
    wilco_add_runtime(${target} ${ARGN} "${WILCO_JOINED}/wilco.c")
    add_dependencies(${target} wilco_joined)
    # The interface only ever grows, so the shared library's version stays at 0.
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME wilco DEFINE_SYMBOL WILCO_EXPORTS VERSION ${PROJECT_VERSION} SOVERSION 0)
endfunction()

wilco_add_joined_runtime(wilco)
add_library(Wilco::wilco ALIAS wilco)

if(PROJECT_IS_TOP_LEVEL AND NOT BUILD_SHARED_LIBS AND CMAKE_SHARED_LIBRARY_SUFFIX)
    wilco_add_joined_runtime(wilco_shared SHARED)
    set_target_properties(wilco_shared PROPERTIES EXPORT_NAME shared ARCHIVE_OUTPUT_NAME wilco_dll)
    add_library(Wilco::shared ALIAS wilco_shared)
endif()

if(WILCO_TOOLS)
    wilco_add_runtime(wilco_runtime STATIC ${runtime_sources})
    target_include_directories(wilco_runtime PRIVATE "${PROJECT_SOURCE_DIR}/src")
endif()

# For scripts/coverage.
if(WILCO_COVERAGE AND TARGET wilco_runtime)
    target_compile_options(wilco_runtime PRIVATE --coverage)
    target_link_options(wilco_runtime INTERFACE --coverage)
endif()
