# The runtime: the one library that a game links. It needs only the C library.
file(GLOB runtime_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/runtime/*.c")
if(NOT runtime_sources)
    add_library(wilco INTERFACE)
    target_include_directories(wilco INTERFACE "${PROJECT_SOURCE_DIR}/include")
    return()
endif()

add_library(wilco ${runtime_sources})
add_library(Wilco::wilco ALIAS wilco)
target_include_directories(wilco
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    PRIVATE "${PROJECT_SOURCE_DIR}/src")
set_target_properties(wilco PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT MSVC)
    # A fused multiply-add rounds differently, and a story must play the same everywhere.
    target_compile_options(wilco PRIVATE -ffp-contract=off)
endif()
if(UNIX)
    target_link_libraries(wilco PRIVATE m)
endif()
