#!/bin/sh
# `wilco explore`: its settings, limits and outputs, and how it owns up to what it has not shown.
. "$(dirname "$0")/../support/support.sh"

# settings JSON
settings() {
    echo "{\"explore\": $1}" >wilco.json
}

write_radio() {
    cp "$SOURCE/tests/explore/planted/radio-locked.wilco" story.wilco
}

# A coarser game keeps this quick. The benchmark proves them with the story's own settings.
the_lookout_keeps_its_promises() {
    cp "$SOURCE"/examples/lookout/*.wilco .
    settings '{"tick": 10, "copies": 1, "repeatable": ["sound"]}'
    run 0 wilco explore --strict --seconds 280
    equal "$(grep -c '^holds' stdout)" "$(cat ./*.wilco | grep -c '^promise')"
}

a_line_heard_through_reuse_is_heard() {
    printf '%s\n' 'cast Abel' 'event Radio' 'on Radio' '    reuse kept' 'conversation Spares' \
        '    Abel: Go ahead. #id:kept' >story.wilco
    run 0 wilco explore --strict
}

# There are enough rules for the index to put those that fail to sleep.
a_rule_that_failed_in_one_state_is_tried_in_another() {
    printf '%s\n' 'cast Abel' 'fact step = 0' 'event Climb' 'event Ask' 'on Climb if step < 6' \
        '    set step += 1' >story.wilco
    for step in 0 1 2 3 4 5; do
        printf '%s\n' "on Ask if step > $step [pad $step]" "    Abel: Past $step." >>story.wilco
    done
    run 0 wilco explore --strict
    contains stdout "Searched all"
}

settings_narrow_the_game_and_are_printed() {
    write_radio
    settings '{"interrupts": false}'
    run 1 wilco explore
    contains stdout "> leave Abel"
    settings '{"interrupts": false, "leave": []}'
    run 0 wilco explore --strict
    contains stdout "interrupts no talk"
    contains stdout "has nobody leave"
    contains stdout "holds"
    settings '{"events": {"Radio": false}}'
    run 0 wilco explore
    contains stdout "never raises Radio"
    contains stderr "[never-heard]"
}

bad_settings_are_named() {
    write_radio
    settings '{"events": {"Radoi": false}, "leave": ["Able"], "tick": 0, "interupts": true}'
    run 1 wilco explore
    contains stderr 'did you mean `Radio`'
    contains stderr 'did you mean `Abel`'
    contains stderr 'did you mean `interrupts`'
    contains stderr '`tick` must be'
    equal "$(cat stdout)" ""
    for wrong in '[]' '{"events": 1}' '{"events": {"Radio": 1}}' '{"leave": "Abel"}' \
        '{"events": {"Radio": {"from": []}}}' '{"values": {"locked": [true]}}' '{"copies": 0}' \
        '{"copies": 17}' '{"repeatable": [1]}' '{"members": {"Guard": 1}}' '{"failures": 0}'; do
        settings "$wrong"
        run 1 wilco explore
        contains stderr "[bad-setting]"
    done
    run 2 wilco explore --seconds 0
}

json_has_results_and_transcripts() {
    write_radio
    run 1 wilco explore --json
    contains stdout '"result": "broken"'
    contains stdout '"transcript": "> step on\n> raise Radio\n'
    contains stdout '"exhausted": true'
    echo "Nobody: Hello." >>story.wilco
    run 1 wilco explore --json
    contains stdout '"severity": "error"'
    contains stdout '"exhausted": false'
}

a_saved_test_is_never_replaced() {
    write_radio
    run 1 wilco explore --save tests
    run 1 wilco explore --save tests
    equal "$(ls tests)" story-6-broken-promise.play
    echo "// Mine." >>tests/story-6-broken-promise.play
    run 1 wilco explore --save tests
    contains tests/story-6-broken-promise.play "// Mine."
    run 0 wilco test tests/story-6-broken-promise-2.play
}

a_number_that_is_calculated_with_must_be_listed() {
    cat >story.wilco <<'END'
fact health = 10
event Hurt(amount: number)
promise always health > -100
on Hurt if health > 0
    set health = max(0, min(10, health - amount))
END
    run 1 wilco explore --strict
    contains stdout "unknown"
    contains stderr '`Hurt.amount` has endless values'
    settings '{"values": {"Hurt.amount": [1, 5]}}'
    run 0 wilco explore --strict
    contains stdout "makes Hurt.amount 1 or 5"
}

# story_with_roll HIGHEST
story_with_roll() {
    printf 'fact n = 1\nevent Go\npromise always n > 0\non Go\n    set n = random(1, %s)\n' "$1" >story.wilco
}

a_roll_with_too_many_outcomes_proves_nothing() {
    story_with_roll 256
    run 0 wilco explore --strict
    story_with_roll 257
    run 1 wilco explore --strict
    contains stderr "more outcomes"
}

a_promise_about_a_query_is_not_decided() {
    printf 'query dark(): bool\npromise always not dark()\n' >story.wilco
    run 1 wilco explore --strict
    contains stdout "unknown"
}

# Too wide to search: each of 16 switches doubles the states, and the bug is 30 inputs deep.
random_play_goes_on_past_the_budget() {
    for i in $(seq 16); do
        printf 'fact s%s = false\non Flip if which == %s\n    set s%s = not s%s\n' "$i" "$i" "$i" "$i"
        printf 'on Look if s%s [also]\n    do glance()\n' "$i"
    done >story.wilco
    cat >>story.wilco <<'END'
command glance()
event Flip(which: number)
event Look
fact looks = 0
promise always looks < 30
promise always looks >= 0
on Look
    set looks += 1
END
    settings '{"values": {"Flip.which": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]}}'
    run 1 wilco explore --memory 1 --seconds 4
    contains stdout "ran out of memory"
    contains stdout "broken  "
    contains stdout "unknown "
    lacks stdout "holds"
    lacks stdout "> raise Flip"
    equal "$(grep -c '> raise Look' stdout)" 30
}

a_finding_can_be_allowed() {
    sed 's|// expect: stuck.*|// allow: stuck|' "$SOURCE/tests/explore/planted/wait-too-late.wilco" >story.wilco
    run 0 wilco explore --strict
}

run_tests a_line_heard_through_reuse_is_heard a_rule_that_failed_in_one_state_is_tried_in_another \
    the_lookout_keeps_its_promises settings_narrow_the_game_and_are_printed \
    bad_settings_are_named json_has_results_and_transcripts a_saved_test_is_never_replaced \
    a_number_that_is_calculated_with_must_be_listed a_roll_with_too_many_outcomes_proves_nothing \
    a_promise_about_a_query_is_not_decided random_play_goes_on_past_the_budget \
    a_finding_can_be_allowed
