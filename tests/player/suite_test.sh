#!/bin/sh
# wilco test: finding tests, diffs, --update and --junit.
. "$(dirname "$0")/../support/support.sh"
. "$(dirname "$0")/bell.sh"

write_stale_test() {
    write_bell
    cat >bell.play <<'TEST'
// The lift.
> choose 1
?

> raise Ring from Ida
Porter: One moment.
// He used to ask it differently.
Porter: Which <storey> & why?
  1. Third

// The top.
> choose 2
TEST
}

a_failure_shows_its_line_and_a_diff() {
    write_stale_test
    run 1 wilco test
    contains stdout "bell.play:8: "
    contains stdout "  - Porter: Which <storey> & why?"
    contains stdout "  + Porter: Which floor?"
    contains stdout "bell.play:13: "
    contains stdout "0 passed, 1 failed"
}

update_changes_only_what_differs() {
    write_stale_test
    run 0 wilco test --update
    equal "$(cat bell.play)" '// The lift.
> choose 1
?

> raise Ring from Ida
Porter: One moment.
// He used to ask it differently.
Porter: Which floor?
  1. Third
  2. Roof

// The top.
> choose 2
Porter: Mind the pigeons.'
    run 0 wilco test
}

update_keeps_the_encoding_and_line_ends() {
    write_bell
    printf '> raise Crash\r\n' | iconv -t UTF-16 >bell.play
    run 0 wilco test --update
    printf '> raise Crash\r\nPorter: The luggage!\r\n' | iconv -t UTF-16 | cmp - bell.play
}

accents_match_however_they_are_stored() {
    printf 'cast Zo\303\253\nevent Hail\non Hail\n    sender: Ol\303\251.\n' >zoe.wilco
    printf '> raise Hail from Zoe\314\210\nZoe\314\210: Ole\314\201.\n' >zoe.play
    run 0 wilco test
}

a_question_mark_is_exactly_one_problem() {
    write_bell
    for wrong in '> raise Crash\n?\n' '> choose 1\n' '> choose 1\n?\n?\n'; do
        printf '%b' "$wrong" >bell.play
        run 1 wilco test
    done
}

a_test_finds_the_story_around_it() {
    mkdir -p story/tests/deep
    write_bell
    mv bell.wilco story
    printf '> raise Crash\nPorter: The luggage!\n' >story/tests/deep/crash.play
    run 0 wilco test story/tests/deep/crash.play
    cd story/tests/deep
    run 0 wilco test
}

errors_fail_a_test_and_leave_it_alone() {
    write_stale_test
    cp bell.play before
    edit bell.wilco 's/Porter: Going/Potter: Going/'
    run 1 wilco test --update --junit report.xml
    contains stdout "bell.wilco:13:"
    contains report.xml 'errors="1"'
    cmp before bell.play
}

finding_no_tests_is_a_failure() {
    write_bell
    run 1 wilco test
    contains stderr "no .play tests"
    run 1 wilco test missing.play
    contains stderr missing.play
}

junit_holds_every_test_as_text() {
    write_stale_test
    printf '> get tips\n= 0\n' >'a&b.play'
    run 1 wilco test --junit report.xml
    contains report.xml 'tests="2" failures="1" errors="0"'
    contains report.xml 'name="a&#38;b.play"'
    contains report.xml 'Which &#60;storey&#62; &#38; why?'
}

run_tests a_failure_shows_its_line_and_a_diff update_changes_only_what_differs \
    update_keeps_the_encoding_and_line_ends a_question_mark_is_exactly_one_problem \
    a_test_finds_the_story_around_it errors_fail_a_test_and_leave_it_alone \
    finding_no_tests_is_a_failure junit_holds_every_test_as_text \
    accents_match_however_they_are_stored
