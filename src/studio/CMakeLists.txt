# The studio's server. With WILCO_PAGES, the pages in web/ are built with npm and embedded.
wilco_library(USES project lines locale voice analysis player
              PACKAGES libmicrohttpd sqlite3 libsodium)

option(WILCO_PAGES "Build the studio's pages into the program, which needs Node.js" OFF)

set(web "${PROJECT_SOURCE_DIR}/web")
set(embed "${PROJECT_SOURCE_DIR}/cmake/EmbedPages.cmake")
set(table "${CMAKE_CURRENT_BINARY_DIR}/page_files.c")
if(WILCO_PAGES AND EXISTS "${web}/package.json")
    find_program(WILCO_NPM npm REQUIRED)
    execute_process(COMMAND node --print process.versions.node OUTPUT_VARIABLE node_version
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT node_version VERSION_GREATER_EQUAL 20.19)
        message(FATAL_ERROR "The studio's pages need Node.js 20.19 or newer, and this is "
                            "'${node_version}'. Install a newer one, and try again.")
    endif()
    set(installed "${web}/node_modules/.package-lock.json")
    set(pages "${CMAKE_CURRENT_BINARY_DIR}/pages")
    file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS "${web}/src/*" "${web}/public/*")
    file(GLOB web_settings CONFIGURE_DEPENDS "${web}/*.html" "${web}/*.json" "${web}/vite.config.*")
    # Ninja would install again for each new build folder, so the script compares the times itself.
    add_custom_command(OUTPUT "${table}"
        COMMAND sh -c "[ \"$0\" -nt package-lock.json ] || \"$1\" ci --no-audit --no-fund"
                "${installed}" "${WILCO_NPM}"
        COMMAND "${WILCO_NPM}" exec --no -- vite build --logLevel warn --emptyOutDir --outDir "${pages}"
        COMMAND "${CMAKE_COMMAND}" "-DPAGES=${pages}" "-DOUTPUT=${table}" -P "${embed}"
        WORKING_DIRECTORY "${web}" DEPENDS ${web_sources} ${web_settings} "${embed}"
        COMMENT "Building the studio's pages" VERBATIM)
else()
    add_custom_command(OUTPUT "${table}"
        COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${table}" -P "${embed}" DEPENDS "${embed}" VERBATIM)
endif()
target_sources(wilco_studio PRIVATE "${table}")
