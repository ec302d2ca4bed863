#!/bin/sh
# `wilco studio` and its subcommands, as they are typed.
# shellcheck source=tests/support/support.sh
. "$(dirname "$0")/../support/support.sh"

write_story() {
    mkdir story
    printf 'cast Abel\nevent Hail\non Hail\n    Abel: Hello.\n' >story/story.wilco
}

it_prints_its_address_backs_up_while_running_and_stops_cleanly() {
    write_story
    export XDG_DATA_HOME="$PWD/home"
    run 1 wilco studio backup copy.db story
    contains stderr "there is no database"
    background "$WILCO" studio story --port 0 >log
    server=$!
    eventually contains log "Ctrl-C"
    contains log "The studio is at http://localhost:"
    contains log "$PWD/home/wilco/studio/story-"
    run 0 wilco studio backup copy.db story
    equal "$(head -c 6 copy.db)" SQLite
    run 1 wilco studio story --data other --port "$(sed -n 's/.*localhost://p' log)"
    contains stderr "try another --port"
    kill "$server"
    wait "$server"
    equal "$(ls -A story)" story.wilco
}

accounts_are_made_from_the_command_line() {
    write_story
    run 1 wilco studio story --data data --accounts
    contains stderr "wilco studio account NAME story --role admin --data data"
    run 1 wilco studio account ada story --data data
    contains stderr "the role must be"
    run 1 wilco studio account jo story --data data --role translator
    contains stderr "at least one language"
    echo short | run 1 wilco studio account ada story --data data --role admin --password-stdin
    contains stderr "at least 10 characters"
    run 0 wilco studio account ada story --data data --role admin
    contains stdout "ada can sign in with the password "
    equal "$(stat -c %a data/studio.db)" 600
}

mistakes_are_named() {
    write_story
    run 1 wilco studio story/story.wilco --data data
    contains stderr "needs the story's folder"
    run 2 wilco studio story --data data --port 70000
}

run_tests it_prints_its_address_backs_up_while_running_and_stops_cleanly \
    accounts_are_made_from_the_command_line mistakes_are_named
