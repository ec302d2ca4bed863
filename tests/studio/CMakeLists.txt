wilco_tests(USES studio)

set(shared "${PROJECT_SOURCE_DIR}/examples/shared")
wilco_program(studio_tester SOURCES tester/tester.c "${shared}/loading.c" LINKS Wilco::wilco)
target_include_directories(studio_tester PRIVATE "${shared}")
