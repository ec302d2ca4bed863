# The `wilco` program. Each commands/NAME.c defines `const Command NAME_command`, and the table of
# commands is made from that folder.
file(GLOB commands CONFIGURE_DEPENDS commands/*.c)
foreach(file IN LISTS commands)
    cmake_path(GET file STEM name)
    string(APPEND declarations "extern const Command ${name}_command;\n")
    string(APPEND rows "    &${name}_command,\n")
endforeach()
configure_file(command_table.c.in command_table.c @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
get_property(libraries GLOBAL PROPERTY WILCO_LIBRARIES)
add_library(wilco_commands STATIC ${sources} "${CMAKE_CURRENT_BINARY_DIR}/command_table.c")
wilco_link(wilco_commands PACKAGES libedit LINKS ${libraries})

wilco_program(wilco_cli SOURCES main.c LINKS wilco_commands)
set_target_properties(wilco_cli PROPERTIES
    OUTPUT_NAME wilco RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
