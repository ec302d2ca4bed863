# Each workloads/NAME.c is the program bench_NAME, and the target `bench` builds them all. They are
# left out of the usual build: scripts/bench makes its own, optimized.
get_property(libraries GLOBAL PROPERTY WILCO_LIBRARIES)
file(GLOB shared CONFIGURE_DEPENDS *.c)
file(GLOB workloads CONFIGURE_DEPENDS workloads/*.c)

add_library(bench_support STATIC EXCLUDE_FROM_ALL ${shared})
wilco_link(bench_support LINKS ${libraries})
target_include_directories(bench_support PUBLIC .)

add_custom_target(bench)
foreach(file IN LISTS workloads)
    cmake_path(GET file STEM name)
    wilco_program(bench_${name} SOURCES "${file}" LINKS bench_support)
    set_target_properties(bench_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    add_dependencies(bench bench_${name})
endforeach()

# A game links the runtime joined into one file, and so does the workload that plays like one.
target_sources(bench_story PRIVATE $<TARGET_OBJECTS:wilco>)
