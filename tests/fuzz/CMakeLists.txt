set(uses player project lines locale compiler lsp)
add_library(fuzz_targets STATIC targets.c sources.c binaries.c exchanges.c framing.c driver.c
            ../runtime/game.c ../runtime/tales.c ../compiler/stories.c)
wilco_link(fuzz_targets USES ${uses} LINKS wilco_support)

wilco_program(fuzz_seeded_test SOURCES seeded_test.c LINKS fuzz_targets)
wilco_add_test(seeded fuzz_seeded_test)

# scripts/fuzz builds this with clang. Elsewhere it is only compiled, for the linter's sake.
add_library(fuzz_entry OBJECT entry.c)
wilco_link(fuzz_entry LINKS fuzz_targets)
if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
    wilco_program(fuzz SOURCES $<TARGET_OBJECTS:fuzz_entry> LINKS fuzz_targets)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
