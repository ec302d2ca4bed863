#!/bin/sh
# The terminal player, played through tmux.
. "$(dirname "$0")/../support/support.sh"
. "$(dirname "$0")/bell.sh"

command -v tmux >/dev/null || exit 77

term() {
    tmux -u -f /dev/null -S "$PWD/socket" "$@"
}

start() {
    trap 'term kill-server 2>/dev/null || true' EXIT
    term new-session -d -x 80 -y 30 "'$WILCO' play $*; echo \"status \$?\"; sleep 60"
}

shows() {
    term capture-pane -p >screen
    contains screen "$1"
}

# press TEXT KEY...: waits for the text, then presses the keys.
press() {
    eventually shows "$1"
    shift
    term send-keys "$@"
}

keys_play_a_story_and_record_it() {
    write_bell
    start bell.wilco --record bell.play
    press "1. Ring the bell" "step on" Enter
    press "> step on" 1
    press "Porter: One moment." Tab
    press "1. Crash" 1
    press "Porter: The luggage!" Space
    press "1. Ring the bell" 1
    press "Space skips the line" Space
    press "Which floor?" Space
    press "2. Roof" 2
    press "Mind the pigeons." Space
    press "1. Ring the bell" C-d
    eventually shows "status 0"
    equal "$(cat bell.play)" '> step on
> raise Ring from Ida
Porter: One moment.
> raise Crash from Ida
- Porter is cut off
Porter: The luggage!
> step off
> raise Ring from Ida
Porter: One moment.
Porter: Which floor?
  1. Third
  2. Roof
> choose 2
Porter: Mind the pigeons.'
}

commands_complete_and_come_back() {
    write_bell
    start bell.wilco
    press "Ring the bell" "se" Tab
    press "seed  set" "t ti" Tab "= tips + 2" Enter
    press "> set tips = tips + 2" Up Enter "get tips" Enter
    press "= 4" quit Enter
    eventually shows "status 0"
}

an_edit_is_heard_at_once() {
    write_bell
    start bell.wilco --watch --speed 20
    press "Ring the bell" 1
    eventually shows "2. Roof"
    edit bell.wilco 's/Porter: Going/Potter: Going/'
    eventually shows "bell.wilco:13:"
    edit bell.wilco 's/Potter/Porter/; s/Roof/Cellar/'
    press "2. Cellar" C-c
    eventually shows "status 0"
}

delays_and_timed_cues_follow_the_clock() {
    cat >late.wilco <<'STORY'
cast Ida [player]
event Ring
command wave()
on Ring
    Ida [delay 900s]: Coming, coming, just as soon as I can find my slippers and my glasses.
        at 0s
            do wave()
STORY
    start late.wilco --record late.play --speed 0.1
    press "1. Ring" 1
    press "Space skips ahead" "get 1" Enter
    eventually shows "= 1"
    lacks screen Coming
    press "= 1" Space
    press "! wave()" C-d
    eventually shows "status 0"
    contains late.play "> begin game"
    contains late.play "! wave()"
    run 0 wilco test late.play
}

it_stands_in_for_the_game() {
    start "'$SOURCE/examples/apartment'" --speed 30
    eventually shows "Bea: Sit. Eat."
}

run_tests keys_play_a_story_and_record_it commands_complete_and_come_back an_edit_is_heard_at_once \
    delays_and_timed_cues_follow_the_clock it_stands_in_for_the_game
