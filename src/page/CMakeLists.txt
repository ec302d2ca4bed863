# The page of `wilco build --html`. Only with WILCO_HTML is its player compiled and embedded.
wilco_library(USES project)

option(WILCO_HTML "Build the player of `wilco build --html`, which needs clang for WebAssembly" OFF)

set(top "${PROJECT_SOURCE_DIR}")
set(embed "${top}/cmake/EmbedPlayer.cmake")
set(strings "${CMAKE_CURRENT_BINARY_DIR}/embedded.c")
if(WILCO_HTML)
    set(player "${CMAKE_CURRENT_BINARY_DIR}/player.wasm")
    file(GLOB parts CONFIGURE_DEPENDS
        "${top}/bindings/page/*" "${top}/src/player/*" "${top}/src/runtime/*" "${top}/include/*")
    add_custom_command(OUTPUT "${player}"
        COMMAND sh scripts/wasm "${player}" bindings/page/host.c bindings/page/player_core.c
                -mexec-model=reactor -Wl,--export=malloc,--export=free
        WORKING_DIRECTORY "${top}" DEPENDS ${parts} "${top}/scripts/wasm" VERBATIM)
endif()
add_custom_command(OUTPUT "${strings}"
    COMMAND "${CMAKE_COMMAND}" "-DPLAYER=${player}" "-DOUTPUT=${strings}" -P "${embed}"
    DEPENDS ${player} "${embed}" VERBATIM)
target_sources(wilco_page PRIVATE "${strings}")
