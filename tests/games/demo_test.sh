#!/bin/sh
# Plays the demo with no screen or speakers, by pressing its keys.
. "$(dirname "$0")/../support/support.sh"
demo=${WILCO_BUILD:-$(dirname "$WILCO")}/examples/demo/demo
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy

build() {
    [ -d story ] || cp -R "$SOURCE/examples/demo/story" story
    run 0 wilco build story -o station.pack
}

# play COMMAND...
play() {
    printf '%s\n' "$@" >keys
    run 0 sh -c "exec '$demo' station story/voice --pilot <keys"
}

# said TEXT: what the demo printed, apart from Oda's round and the recordings.
said() {
    equal "$(grep -v '^[@~]\|millimetres\|Millimeter' stdout)" "$1"
}

a_call_is_interrupted_and_resumes() {
    build
    play "tap R" "down Right" "frames 90" "up Right" "frames 20" "tap Space" "tap Space" "tap Space" \
        "screenshot menu.bmp" "tap 2" "tap X" "screenshot quiet.bmp"
    said "Valley office: Valley office. How does the sky look up there?
- Valley office is cut off
Ines: Whoa! Loose stones!
Valley office: We lost you there. Again, please.
Valley office: Valley office. How does the sky look up there?
1. Clear to the west.
2. Black, and coming your way.
Ines: Black, and coming your way.
- Ines is cut off"
    run 1 cmp -s menu.bmp quiet.bmp
}

oda_goes_about_her_round_and_answers_the_bell() {
    build
    play "down Left" "down Down" "frames 20" "up Left" "up Down" "frames 420" "tap E" "frames 800"
    equal "$(grep -v '^~' stdout | head -n 8)" "@ Walk(Gauge)
@ Tend(Gauge)
Oda: Four millimetres.
- Oda is cut off
Oda: Who's ringing that?
@ Walk(Bell)
Oda: It's for fog. Do you see any fog?
Oda: Four millimetres."
}

a_save_in_one_language_loads_in_the_other() {
    build
    play "tap R" "tap F5" "tap X" "tap L" "tap F9"
    said "Valley office: Valley office. How does the sky look up there?
[Saved]
- Valley office is cut off
[Deutsch]
[Loaded]
Talstation: Talstation. Wie sieht der Himmel da oben aus?"
}

an_edit_appears_without_a_restart() {
    build
    mkfifo keys
    background sh -c "exec '$demo' station story/voice --pilot <>keys >log"
    echo "tap R" >keys
    eventually contains log "How does the sky look"
    sed -i 's/How does the sky look/Any snow/' story/station.wilco
    build
    echo "frames 20" >keys
    eventually contains log "Valley office: Valley office. Any snow up there?"
}

scratch_voices_are_played() {
    build
    run 0 wilco voice synth story
    build
    play "tap R"
    contains stdout "~ en/Valley/sky.flac"
}

run_tests a_call_is_interrupted_and_resumes oda_goes_about_her_round_and_answers_the_bell \
    a_save_in_one_language_loads_in_the_other an_edit_appears_without_a_restart \
    scratch_voices_are_played
