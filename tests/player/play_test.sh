#!/bin/sh
# wilco play away from a terminal, and wilco check --saves.
. "$(dirname "$0")/../support/support.sh"
. "$(dirname "$0")/bell.sh"

RUNG='> raise Ring from Ida
Porter: One moment.
Porter: Which floor?
  1. Third
  2. Roof
> choose 1
Porter: Going up.'

batch_output_is_a_test() {
    write_bell
    printf '// a comment\nraise Ring from Ida\n\n> choose 1' >commands
    run 0 wilco play bell.wilco --batch --record recorded.play <commands
    equal "$(cat stdout)" "$RUNG"
    equal "$(cat recorded.play)" "$RUNG"
    run 0 wilco test recorded.play
}

commands_are_read_however_they_were_saved() {
    write_bell
    printf '\357\273\277raise  Ring\302\240from Ida \r\nchoose 1\r\n' >windows
    run 0 wilco play bell.wilco <windows
    contains stdout "Going up."
    printf 'raise Ring from Ida\r\nchoose 1\r\n' | iconv -t UTF-16 >wide
    run 0 wilco play bell.wilco <wide
    equal "$(cat stdout)" "$RUNG"
}

a_built_pack_plays_without_its_source() {
    write_bell
    run 0 wilco build bell.wilco -o out/bell.pack
    rm bell.wilco
    printf 'raise Ring from Ida\nchoose 1\n' >commands
    run 0 wilco play out/bell.pack <commands
    equal "$(cat stdout)" "$RUNG"
    head -c 100 out/bell.pack >out/cut.pack
    run 1 wilco play out/cut.pack </dev/null
    contains stderr unplayable-pack
}

a_story_with_errors_is_not_played() {
    printf 'on Ring\n    Nobody: Hello.\n' >bad.wilco
    run 1 wilco play bad.wilco </dev/null
    contains stderr bad.wilco:2:
    equal "$(cat stdout)" ""
}

languages_are_found_or_listed() {
    write_bell
    mkdir locale
    printf 'msgctxt "luggage"\nmsgid "The luggage!"\nmsgstr "Das Gepäck!"\n' >locale/de.po
    printf 'step on\nraise Crash\nlang en\n' >commands
    run 0 wilco play . --lang de <commands
    equal "$(grep Porter stdout)" "Porter: Das Gepäck!
Porter: The luggage!"
    run 1 wilco play . --lang fr </dev/null
    contains stderr "no language fr; it has en, de"
}

a_recording_keeps_its_seed() {
    printf 'cast Die\nevent Roll\non Roll\n    Die: {random(1, 1000000)}\n' >die.wilco
    echo 'raise Roll' >commands
    run 0 wilco play die.wilco <commands
    unseeded=$(grep Die stdout)
    run 0 wilco play die.wilco --seed 7 --record die.play <commands
    lacks stdout "$unseeded"
    contains die.play "$(grep Die stdout)"
    run 0 wilco test die.play
}

recording_never_overwrites_a_script() {
    write_bell
    run 2 wilco play bell.wilco --record bell.wilco </dev/null
    contains bell.wilco "on Ring"
}

watching_reloads_and_survives_errors() {
    write_bell
    mkfifo commands
    "$WILCO" play bell.wilco --watch <commands >out 2>errors &
    exec 3>commands
    printf 'step on\nraise Ring from Ida\n' >&3
    eventually contains out "One moment."
    edit bell.wilco 's/Porter: Which/Potter: Which/'
    echo 'get tips' >&3
    eventually contains out "= 0"
    contains errors "bell.wilco:10:"
    edit bell.wilco 's/Potter: Which floor/Porter: Where to/'
    echo next >&3
    exec 3>&-
    wait
    contains out "Porter: Where to?"
}

a_loss_says_where_the_line_was() {
    write_bell
    run 0 wilco stamp bell.wilco
    printf 'step on\nraise Ring from Ida\nsave file saves/ringing\n' | wilco play bell.wilco >played
    edit bell.wilco '/One moment/d'
    run 0 wilco check bell.wilco --saves saves
    contains stderr "(it was Porter's \`line\` in Ring)"
}

part_of_a_story_points_to_the_whole() {
    run 0 wilco new gate
    mkdir gate/more
    printf 'on Knock if false\n    Keeper: Again?\n' >gate/more/again.wilco
    for part in gate/more gate/more/again.wilco; do
        run 1 wilco play "$part" </dev/null
        contains stderr "name its whole folder, \`gate\`"
    done
    edit gate/more/again.wilco 's/Keeper/Keper/'
    run 1 wilco play gate/more </dev/null
    lacks stderr "whole folder"
}

bad_times_are_wrong_usage() {
    write_bell
    run 2 wilco play bell.wilco --actions soon </dev/null
    run 2 wilco play bell.wilco --actions 0s </dev/null
    run 2 wilco play bell.wilco --speed 0 </dev/null
    run 0 wilco play bell.wilco --actions 500ms </dev/null
}

saves_are_checked_against_todays_story() {
    write_bell
    printf 'save file saves/new\nraise Ring from Ida\nchoose 1\nsave file saves/tipped\n' >commands
    run 0 wilco play bell.wilco <commands
    run 0 wilco check bell.wilco --saves saves --strict
    contains stdout "2 would load whole"
    edit bell.wilco 's/tips/coins/'
    run 0 wilco check bell.wilco --saves saves
    contains stderr "saves/tipped"
    contains stderr "tips"
    lacks stderr "saves/new"
    run 1 wilco check bell.wilco --saves saves --strict --json
    contains stdout save-loses
    head -c 30 saves/new >saves/cut
    run 1 wilco check bell.wilco --saves saves
    contains stderr save-refused
    run 1 wilco check bell.wilco --saves nowhere
}

other_files_are_not_replayed() {
    write_bell
    run 1 wilco play bell.wilco --replay bell.wilco --lang de
    contains stderr "--lang is ignored"
    run 1 wilco play bell.wilco --replay bell.wilco
    contains stderr "not a recording"
    printf 'WILCOREC\177' >future.rec
    run 1 wilco play bell.wilco --replay future.rec
    contains stderr "newer format"
}

endless_stories_hand_back_control() {
    printf 'cast Bore\nevent Go\nevent Tick\non Go\n    while true\n        Bore: And.\n' >bore.wilco
    printf 'on Tick\n    raise Tick after 1s\n' >>bore.wilco
    printf 'raise Go\nraise Tick\nwait 99999s\nget time\nwait 100001s\n' >commands
    run 0 wilco play bore.wilco <commands
    equal "$(grep -c '^Bore' stdout)" 1000
    equal "$(grep -c '^? ' stdout)" 2
    contains stdout "= 99999"
    contains stdout "ends early"
}

run_tests part_of_a_story_points_to_the_whole \
    a_loss_says_where_the_line_was bad_times_are_wrong_usage \
    batch_output_is_a_test commands_are_read_however_they_were_saved \
    a_built_pack_plays_without_its_source a_story_with_errors_is_not_played \
    languages_are_found_or_listed a_recording_keeps_its_seed recording_never_overwrites_a_script \
    watching_reloads_and_survives_errors saves_are_checked_against_todays_story \
    other_files_are_not_replayed endless_stories_hand_back_control
