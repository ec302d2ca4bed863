# What `cmake --install` and CPack lay out. docs/packages.md describes it.
include(CMakePackageConfigHelpers)

set(cmake_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Wilco")
set(libraries wilco)
if(TARGET wilco_shared)
    list(APPEND libraries wilco_shared)
endif()
install(TARGETS ${libraries} EXPORT Wilco)
install(EXPORT Wilco NAMESPACE Wilco:: FILE WilcoConfig.cmake DESTINATION "${cmake_folder}")
install(FILES "${PROJECT_SOURCE_DIR}/include/wilco.h" TYPE INCLUDE)
install(FILES "${WILCO_JOINED}/wilco.c" "${WILCO_JOINED}/wilco.h"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/wilco/runtime")

write_basic_package_version_file(WilcoConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/WilcoConfigVersion.cmake" DESTINATION "${cmake_folder}")

# Paths are relative to the .pc file, so that a tarball works wherever it is unpacked.
foreach(part LIBDIR INCLUDEDIR)
    file(RELATIVE_PATH pc_${part} "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
         "${CMAKE_INSTALL_FULL_${part}}")
    string(REGEX REPLACE "/$" "" pc_${part} "${pc_${part}}")
endforeach()
if(BUILD_SHARED_LIBS)
    set(pc_library "-L\${libdir} -lwilco")
else()
    set(pc_library "\${libdir}/${CMAKE_STATIC_LIBRARY_PREFIX}wilco${CMAKE_STATIC_LIBRARY_SUFFIX} -lm")
endif()
configure_file(wilco.pc.in wilco.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/wilco.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

set(doc_folder "${CMAKE_INSTALL_DATADIR}/doc/wilco")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${doc_folder}" RENAME copyright)

if(WILCO_TOOLS)
    install(TARGETS wilco_cli)
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs/" DESTINATION "${doc_folder}")

    wilco_program(wilco_describe SOURCES describe.c manual.c completion.c LINKS wilco_commands)
    set(pages wilco.1 wilco.bash wilco.fish _wilco)
    add_custom_command(OUTPUT ${pages} COMMAND wilco_describe DEPENDS wilco_describe)
    add_custom_target(wilco_manual ALL DEPENDS ${pages})
    set(built "${CMAKE_CURRENT_BINARY_DIR}")
    set(share "${CMAKE_INSTALL_DATADIR}")
    install(FILES "${built}/wilco.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    install(FILES "${built}/wilco.bash" DESTINATION "${share}/bash-completion/completions"
            RENAME wilco)
    install(FILES "${built}/wilco.fish" DESTINATION "${share}/fish/vendor_completions.d")
    install(FILES "${built}/_wilco" DESTINATION "${share}/zsh/vendor-completions")
endif()

set(CPACK_PACKAGE_NAME wilco)
set(CPACK_PACKAGE_VENDOR "The Wilco project")
set(CPACK_PACKAGE_CONTACT "The Wilco project")
set(CPACK_PACKAGE_DESCRIPTION
    "Tools to write, test, translate and record a game's dialogue,\nand the C runtime that plays it.")
string(TOLOWER "wilco-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS espeak-ng)
include(CPack)
