# The language, warnings and sanitizers. They apply under this folder only, never to a game's code.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    find_program(WILCO_CCACHE ccache)
    if(WILCO_CCACHE AND NOT CMAKE_C_COMPILER_LAUNCHER)
        # With a base folder, several checkouts share one cache.
        set(CMAKE_C_COMPILER_LAUNCHER
            env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1 "${WILCO_CCACHE}")
    endif()
endif()

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                        -Wvla -Wno-missing-field-initializers -Wno-overlength-strings
                        -Werror=implicit-function-declaration)
    if(WILCO_WARNINGS_AS_ERRORS)
        add_compile_options(-Werror)
    endif()
    if(WILCO_SANITIZE)
        add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                            -fno-omit-frame-pointer)
        add_link_options(-fsanitize=address,undefined)
    endif()
endif()
