wilco_add_test(transcripts $<TARGET_FILE:wilco_cli> test tests/cases examples)
wilco_add_test(round-trip $<TARGET_FILE:wilco_cli> test tests/cases examples --round-trip)
