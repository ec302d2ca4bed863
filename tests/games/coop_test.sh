#!/bin/sh
# The co-op example, as real processes on the loopback address.
. "$(dirname "$0")/../support/support.sh"
programs=${WILCO_BUILD:-$(dirname "$WILCO")}/examples/coop

# At one character a second, a line lasts until it is skipped.
serve() {
    run 0 wilco build "$SOURCE/examples/coop/story" -o lock.pack
    background "$programs/coop_server" lock 127.0.0.1 0 1 >server.log
    eventually contains server.log listening
    port=$(sed -n 's/^listening on port //p' server.log)
}

# enter NAME [LANGUAGE]: starts a client, whose process is $!.
enter() {
    rm -f "$1.in"
    mkfifo "$1.in"
    # shellcheck disable=SC2016 # The inner shell expands these.
    background sh -c 'exec "$0" lock 127.0.0.1 "$@" <>"$2.in" >"$2.log" 2>&1' \
        "$programs/coop_client" "$port" "$@"
    eventually contains "$1.log" "($1 has joined)"
}

# does NAME COMMAND SEES: types the command, and waits for the client to show that.
does() {
    echo "$2" >"$1.in"
    eventually contains "$1.log" "$3"
}

only_the_one_who_is_asked_chooses_and_is_held_still() {
    serve
    enter Ada
    enter Ben de
    does Ada "use Keeper" "The lock-keeper: One coin to go down, Ada."
    eventually contains Ben.log "Die Schleusenwärterin: Eine Münze für die Talfahrt, Ada."
    does Ada skip "Ada? 1. Here you are."
    does Ben "choose 1" "only Ada may choose"
    does Ada move "held still"
    does Ben move "Ben takes step 1"
    does Ben "use Baker" "Du hast 3 Münzen."
    eventually contains Ada.log "The baker: Buns, Ben? You have 3 coins."
    enter Cal
    eventually contains Cal.log "The baker: Buns, Ben?"
    contains Cal.log "Ada? 2. We'll moor here."
    does Ada "choose 2" "Ada: We'll moor here."
    eventually contains Ben.log "Ada: Wir legen hier an."
    echo skip >Ada.in
    does Ada move "Ada takes step 1"
}

has_left_twice() {
    equal "$(grep -c "Ada has left" server.log)" 2
}

one_who_drops_out_frees_the_keeper_and_the_gate_opens_once() {
    serve
    enter Ben
    enter Ada
    ada=$!
    does Ada "use Keeper" "One coin"
    does Ada skip "1. Here you are."
    does Ada "choose 1" "Ada: Here you are."
    does Ada skip "Sluice opens"
    does Ben "use Keeper" "nobody is free"
    kill -9 "$ada"
    eventually contains Ben.log "Ada has left"
    enter Ada
    eventually contains Ada.log "Hold on to something."
    does Ada skip "Down you go."
    kill -9 $!
    eventually has_left_twice
    does Ben "use Keeper" "It's open. Go on through."
    equal "$(grep -c 'Sluice opens' server.log)" 1
}

a_fifth_player_and_a_taken_name_are_turned_away() {
    serve
    enter Ada
    mkfifo idle
    run 1 sh -c "exec '$programs/coop_client' lock 127.0.0.1 $port Ada <>idle"
    contains stdout "that name is taken"
    for name in Ben Cal Dee; do
        enter "$name"
    done
    run 1 sh -c "exec '$programs/coop_client' lock 127.0.0.1 $port Eve <>idle"
    contains stderr "is full"
}

run_tests only_the_one_who_is_asked_chooses_and_is_held_still \
    one_who_drops_out_frees_the_keeper_and_the_gate_opens_once \
    a_fifth_player_and_a_taken_name_are_turned_away
