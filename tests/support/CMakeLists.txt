add_library(wilco_support STATIC support.c)
wilco_link(wilco_support PACKAGES cmocka)
target_include_directories(wilco_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(wilco_support PRIVATE "WILCO_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
